// A single-file component is its scripts, followed by its markup as one labelled block. The component itself is a
// function that is named after the file: its default export, and the symbol to which the markup's uses belong.
import { call, declared, type Expr, elementOf, instance, member } from "../../ir/expr"
import { type Declared, Flag, has, isValueKind } from "../../ir/facts"
import { baseName, folderOf } from "../../platform/paths"
import type { Rules, Site } from "../../resolve/rules"
import { filterSymbols, optionsOf, type Sym, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import type { SyntaxNode } from "../../syntax/node"
import { Translation } from "../../syntax/translation"
import { defineLanguage, type Language } from "../language"
import { SCRIPT } from "../typescript"
import { statements } from "../typescript/declarations"
import { separateSignatures } from "../typescript/prepare"
import { program } from "../typescript/program"
import { typescriptRules } from "../typescript/rules"
import { ScriptWalk } from "../typescript/walk"
import { registeredComponent, VUE_COMPONENTS } from "./registered"
import { nodeAt, pascalCase } from "./scan"
import { translateSvelte } from "./svelte"
import { hasScriptSetup, translateVue } from "./vue"

const COMMENT_OR_SCRIPT =
  /<!--[\s\S]*?(?:-->|$)|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|`[^`]*`|[^>"'`]){0,500}(?<!\/)>)([\s\S]*?)(?:<\/script\s*>|$)/gi
const FRONT_MATTER = /^(\s*---[ \t]*\n)([\s\S]*?\n)---/
const HOLDS_DATA = /\btype=["']?(?!module|(?:text|application)\/(?:java|type)script)\w/

const MARKUP_LABEL = "$markup"
/** It is declared before all else. */
const COMPONENT = 0
/** Bindings of the options whose keys the markup spells in another way. */
const [COMPONENTS_OPTION, DIRECTIVES] = ["#components", "#directives"]

const vueRules: Rules = {
  ...typescriptRules,
  findName: (name, site) => (site.scope === COMPONENT ? inVueTemplate(name, site) : site.resolver.inSight(name, site)),
}

const svelteRules: Rules = {
  ...typescriptRules,
  /** `$cart` reads the store `cart`. */
  findName: (name, site) =>
    site.resolver.inSight(name, site) ??
    (/^\$\w/.test(name) && !RUNE.test(name) ? site.resolver.inSight(name.slice(1), site) : undefined),
}
const RUNE = /^\$(state|derived|effect|props|bindable|inspect|host)$/

export const COMPONENTS: Language[] = [
  component("vue", vueRules, translateVue),
  component("svelte", svelteRules, translateSvelte),
  component("astro", typescriptRules, (out) => out.unread.push({ start: 0, end: out.source.length })),
]

function component(name: string, rules: Rules, translateMarkup: (out: Translation) => void): Language {
  const isVue = name === "vue"
  return defineLanguage<ScriptWalk>(
    {
      ...SCRIPT,
      name,
      extensions: [`.${name}`],
      interpreters: [],
      rules,
      prepare: undefined,
      translate(source) {
        const out = new Translation(source)
        writeScripts(out, name === "astro")
        out.write(`;${MARKUP_LABEL}: {\n`)
        translateMarkup(out)
        out.write("}\n")
        return out
      },
      file(cx, root) {
        declareComponent(cx, isVue)
        program(cx, root)
        if (isVue) bindVueInstance(cx)
        cx.facts.bindings.unshift({ name: "default", value: declared(COMPONENT), scope: -1, visible: "outside" })
      },
      nodes: { ...SCRIPT.nodes, labeled_statement: labelled },
    },
    ScriptWalk,
  )
}

function writeScripts(out: Translation, hasFrontMatter: boolean): void {
  const write = (start: number, code: string): void => {
    out.rewrite({ start, end: start + code.length }, separateSignatures(code))
    out.write("\n")
  }
  const [, fence = "", front = ""] = (hasFrontMatter && FRONT_MATTER.exec(out.source)) || []
  write(fence.length, front)
  const offset = fence.length + front.length
  for (const { 1: tag, 2: code = "", index } of out.source.slice(offset).matchAll(COMMENT_OR_SCRIPT)) {
    if (tag && !HOLDS_DATA.test(tag)) write(offset + index + tag.length, code)
  }
}

function declareComponent({ facts }: ScriptWalk, isVue: boolean): Declared {
  const { path, source } = facts
  const stem = baseName(path).replace(/(\.(client|server|global))*\.\w+$/, "")
  const written = (stem === "index" && baseName(folderOf(path))) || stem
  const name = /^[\w-]+$/.test(written) ? pascalCase(written) : written
  // A router or a build tool may find it by its path. Without `<script setup>`, Vue's markup sees only the options.
  const flags = Flag.exported | Flag.anonymous | Flag.implicit | (isVue && !hasScriptSetup(source) ? Flag.sealed : 0)
  const whole = nodeAt(facts, { start: 0, end: source.trimEnd().length })
  const space = isVue ? VUE_COMPONENTS : undefined
  return facts.declare(whole, whole, "function", { name, flags, space, signature: `<${name}>`, isUnnamed: true })
}

function labelled(cx: ScriptWalk, node: SyntaxNode): void {
  const markup = node.field("label")?.text === MARKUP_LABEL ? node.field("body") : undefined
  if (!markup) {
    cx.visitAll(node.children)
    return
  }
  cx.attributeTo(cx.facts.decls[COMPONENT], () => {
    cx.seeEnclosing()
    cx.inFunction(() => statements(cx, markup.children))
  })
}

/** Brings the props, and the members that the options give, into the markup's scope. */
function bindVueInstance({ facts }: ScriptWalk): void {
  const exported = facts.bindings.find(({ name, visible }) => name === "default" && visible === "outside")?.value
  const options = exported?.k === "call" ? exported.items[0] : exported
  const props = facts.occurrences.flatMap(({ name, target }) =>
    name === "defineProps" && target.k === "call" && target.of.k === "applied" ? target.of.items : [],
  )
  const own = options
    ? [
        ...partsOf(options),
        ...(options.k === "decl" ? [instance(options)] : []),
        ...partsOf(elementOf(member(options, "mixins"))),
      ]
    : []
  const bind = (name: string, value: Expr): void =>
    void facts.bindings.push({ name, value, scope: COMPONENT, visible: "inside" })
  for (const value of [...props, ...own]) bind("*", value)
  if (options) for (const name of [COMPONENTS_OPTION, DIRECTIVES]) bind(name, member(options, name.slice("#".length)))
}

function partsOf(options: Expr): Expr[] {
  const made = ["setup", "data"].map((name) => call(member(options, name), []))
  return [...made, ...["methods", "computed", "components", "filters"].map((name) => member(options, name))]
}

/** A name that nothing declares may come from a plugin or a mixin, so it is not known to be a library's. */
function inVueTemplate(name: string, site: Site): Value {
  const { resolver, from } = site
  const isSetup = !has(resolver.symbolAt(from, COMPONENT).decl, Flag.sealed)
  const found = (isSetup ? resolver.inSight(name, { ...site, scope: -1 }) : undefined) ?? resolver.inSight(name, site)
  // `data()` may start a field with a constant's value, which does not make the field that constant.
  const isCopy = ({ decl }: Sym): boolean => isValueKind(decl.kind) && decl.name !== name && /^[a-z]/.test(name)
  const holdsCopy = !isSetup && found && optionsOf(found).some((option) => filterSymbols(option, isCopy))
  if (found) return holdsCopy ? resolver.valueOf(found) : found
  return resolver.inPrelude(from, name) ?? inOptions(name, site) ?? registeredComponent(name, site) ?? UNKNOWN_VALUE
}

/** A component that the options list as `"seed-packet"` or `seedPacket`, or a directive of theirs. */
function inOptions(name: string, site: Site): Value | undefined {
  const { resolver, from, role } = site
  const [, directive, own = ""] = /^(v)?([A-Z]\w*)$/.exec(name) ?? []
  const [listed] = own ? resolver.boundIn(from, COMPONENT, directive ? DIRECTIVES : COMPONENTS_OPTION) : []
  const holder = listed && resolver.evaluate(from, listed.value)
  const camel = own.charAt(0).toLowerCase() + own.slice(1)
  const kebab = camel.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)
  const found = holder ? [camel, kebab].map((spelling) => resolver.member(holder, spelling, role)) : []
  return found.find((value) => value?.k === "symbols")
}
