// The templates that are files of their own and have no host language. An `.html` file that holds only `{{ name }}`
// may be Angular's or Django's, so both look for whoever owns the file.
import { nearestTo, onlyItem, preferring } from "../../platform/lists"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import { external, type Sym, UNKNOWN_VALUE, unionOf, type Value } from "../../resolve/values"
import type { Language } from "../language"
import { typescriptRules } from "../typescript/rules"
import { readTemplate } from "./angular"
import { LIBRARY, loading, readJinja } from "./jinja"
import { ASKS, answer, Key, MAX_CONTEXTS, meaningOf, offersOf } from "./offers"

const ANGULAR_SYNTAX = /\{\{|\s(?:\[\(?[\w.-]+\)?\]|\([\w.]+\)|\*\w+)="|@(?:if|for|switch) \(|<[a-z]+-[a-z]/
const TAG_LIBRARY = /(?:^|\/)templatetags\/(.+)\.py$/
const MAX_LENGTH = 262_144
const MAX_MEAN_LINE = 400

const rules: Rules = { prelude: typescriptRules.prelude, findName, resolveModule }

/** Generated pages are plain text. */
const ignores = (_name: string, source: string): boolean =>
  source.length > MAX_LENGTH || source.length / source.split("\n").length > MAX_MEAN_LINE

export const html: Language = {
  name: "html",
  extensions: [".html"],
  claims: (source) => ANGULAR_SYNTAX.test(source),
  ignores,
  rules,
  lower(_root, facts) {
    const whole = { start: 0, end: facts.source.length }
    readTemplate(facts, whole, (name) => ({ k: "name", name, scope: -1 })).markText()
  },
}

export const jinja: Language = {
  name: "jinja",
  extensions: [".html", ".jinja", ".jinja2", ".j2", ".djhtml"],
  claims: (source) => /\{%[-+]?\s*\w|\{#\s/.test(source),
  ignores,
  rules,
  lower: (_root, facts) => readJinja(facts),
}

/** A macro, a member of the component, what the views pass, or a global of the environment. */
function findName(name: string, site: Site): Value {
  const { from, resolver, role } = site
  const own = resolver.inSight(name, site)
  if (own) return own
  const membersOf = (offers: Sym[]): Value[] =>
    offers.flatMap(({ file, decl }) => resolver.member(resolver.evaluate(file, decl.type), name, role) ?? [])
  const components = offersOf(Key.owner(from.path), resolver)
  // A view's `user=self.current_user` gives the template a value. Its `user` is no use of that property.
  const values =
    components.length > 0
      ? membersOf(components)
      : membersOf(contextsOf(from.path, resolver).slice(0, MAX_CONTEXTS)).map((found) => resolver.valueOf(found))
  if (values.length > 0) return unionOf(values)
  const globals = components.length > 0 ? [] : offersOf(Key.global(name), resolver)
  if (globals.length === 0) return UNKNOWN_VALUE
  return meaningOf(globals, resolver, role, !isHandedDown(name, site)) ?? UNKNOWN_VALUE
}

/** Whether a template that includes or extends this one, at any remove, is passed the name. */
function isHandedDown(name: string, { from, resolver }: Site): boolean {
  const paths = new Set([from.path])
  for (const path of paths) {
    for (const { file, decl } of contextsOf(path, resolver)) {
      if (decl.type?.k === "record" && decl.type.names.includes(name)) return true
      if (file.surface.language === "jinja") paths.add(file.path)
    }
  }
  return false
}

/** What is passed by the views that get this file, and not a namesake, for the name that they render. */
function contextsOf(path: string, resolver: Resolver): Sym[] {
  return resolver.workspace.memo(`contexts of ${path}`, () => {
    return namesOf(path).flatMap((name) =>
      offersOf(Key.context(name), resolver).filter(({ file }) => templateNamed(name, file.path, resolver) === path),
    )
  })
}

/** What a loader may know a file as: its path below each folder of templates. */
function namesOf(path: string): string[] {
  return Array.from(path.matchAll(/(?:^|\/)(?:templates|jinja2)(?=\/)/g), ({ 0: root, index }) =>
    path.slice(index + root.length + 1),
  )
}

function templateNamed(name: string, from: string, { workspace }: Resolver): string | undefined {
  if (name.startsWith(".")) return joinPath(folderOf(from), name)
  const ending = workspace.named(baseName(name)).filter((path) => path !== from && `/${path}`.endsWith(`/${name}`))
  const isBeside = (path: string): boolean => from.startsWith(path.slice(0, -name.length))
  const loadable = ending.filter((path) => namesOf(path).includes(name) || isBeside(path))
  return onlyItem(
    nearestTo(
      from,
      loadable.map((path) => ({ file: { path } })),
    ),
  )?.file.path
}

function resolveModule(specifier: string, site: Site): Value | undefined {
  const { from, resolver } = site
  if (specifier.startsWith(ASKS)) return offered(specifier, site)
  if (specifier.startsWith(LIBRARY)) {
    const library = specifier.slice(LIBRARY.length)
    const paths = resolver.workspace
      .named(`${library.replace(/.*\./, "")}.py`)
      .filter((path) => libraryAt(path) === library)
    const path = onlyItem(paths)
    return (path && resolver.moduleAt(path)) || UNKNOWN_VALUE
  }
  const path = templateNamed(specifier, from.path, resolver)
  return (path && resolver.moduleAt(path)) || UNKNOWN_VALUE
}

const libraryAt = (path: string): string | undefined => TAG_LIBRARY.exec(path)?.[1]?.replaceAll("/", ".")

/** A tag or filter of a Django library counts if the template loads it. If not, only the settings can, so it is a guess. */
function offered(specifier: string, site: Site): Value {
  const { from, resolver, role } = site
  const key = specifier.slice(ASKS.length)
  const name = /[\w-]+(?=\W*$)/.exec(key)?.[0] ?? ""
  if (from.surface.language === "html" && offersOf(Key.owner(from.path), resolver).length > 0)
    return answer(specifier, site)
  const isLoaded = ({ file }: Sym): boolean => {
    const library = libraryAt(file.path)
    if (library === undefined) return resolver.declaredIn(file, -1, "register").length === 0
    return [loading(library), loading(library, name)].some((binding) => resolver.boundIn(from, -1, binding).length > 0)
  }
  const offers = preferring(offersOf(key === Key.pipe(name) ? Key.filter(name) : key, resolver), isLoaded)
  const isSure = offers.every(isLoaded) && from.surface.language !== "html"
  return meaningOf(offers, resolver, role, isSure) ?? external(name)
}
