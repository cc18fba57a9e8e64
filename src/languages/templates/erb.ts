// ERB is the Ruby between its tags. In a Rails view, a call without a receiver goes to the helpers, and an instance
// variable is the controller's.
import { type Send, UNKNOWN } from "../../ir/expr"
import { firstOf } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import { filterSymbols, type Sym, symbolsOf, type Value } from "../../resolve/values"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { Translation } from "../../syntax/translation"
import { defineLanguage } from "../language"
import { RUBY } from "../ruby"
import { methodCall } from "../ruby/calls"
import { ancestryOf, dispatch, findMethod, HELPER_METHOD, spaceIn, TOP } from "../ruby/methods"
import { rubyRules } from "../ruby/rules"
import { RubyWalk } from "../ruby/walk"
import { pascalCase } from "./scan"

const TAG = /<%(?!%)(#|==|[=-])?([\s\S]*?)(?:-?%>|$)/dg
const STRICT_LOCALS = /<%#\s*locals:\s*\(([^)]*)\)/
const VIEW = /^((?:.*\/)?app)\/views\/(.+)$/
const PARTIAL = "partial "

const rules: Rules = {
  ...rubyRules,
  dispatch(send, site) {
    const isOwn = send.via === "implicit" || send.name.startsWith("@")
    return (isOwn ? inView(send, site) : undefined) ?? dispatch(send, site)
  },
  resolveModule: (specifier, site) =>
    specifier.startsWith(PARTIAL)
      ? partialNamed(specifier.slice(PARTIAL.length), site)
      : rubyRules.resolveModule?.(specifier, site),
}

export const erb = defineLanguage<RubyWalk>(
  {
    name: "erb",
    extensions: [".erb", ".rhtml"],
    grammar: RUBY.grammar,
    rules,
    translate,
    file(cx, root) {
      const { path, source } = cx.facts
      const declared = STRICT_LOCALS.exec(source)?.[1]?.match(/\w+(?=:)/g) ?? []
      for (const name of declared) cx.locals.bind(name, UNKNOWN)
      const own = declared.length === 0 ? /^_(\w+)/.exec(baseName(path))?.[1] : undefined
      if (own) cx.locals.bind(own, UNKNOWN)
      cx.visit(root)
    },
    nodes: {
      ...RUBY.nodes,
      call(cx, node) {
        if (node.field("method")?.text === "render") importPartial(cx, node)
        return methodCall(cx, node)
      },
    },
    patterns: RUBY.patterns,
    conditions: RUBY.conditions,
  },
  RubyWalk,
)

function translate(source: string): Translation {
  const out = new Translation(source)
  for (const { 0: whole, 1: kind, index, indices } of source.matchAll(TAG)) {
    const [start = 0, end = 0] = indices?.[2] ?? []
    if (kind === "#") out.comments.push({ start: index, end: index + whole.length })
    else out.write({ start, end }, "\n")
  }
  return out
}

/** `render "form"`, or `render partial: "users/form"`. */
function importPartial(cx: RubyWalk, node: SyntaxNode): void {
  const args = node.field("arguments")?.children ?? []
  const labelled = args.find((argument) => /^:?(partial|layout)$/.test(argument.field("key")?.text ?? ""))
  const name = stringValue(labelled?.field("value") ?? args[0])
  if (name) cx.facts.import(node, cx.module(PARTIAL + name))
}

function partialNamed(name: string, { from, resolver }: Site): Value {
  const views = joinPath(VIEW.exec(from.path)?.[1] ?? "app", "views")
  const folders = name.includes("/")
    ? [joinPath(views, folderOf(name))]
    : [folderOf(from.path), joinPath(views, "application")]
  const format = baseName(from.path).replace(/^[^.]*/, "")
  const paths = [format, ".html.erb", ".erb"].flatMap((ending) =>
    folders.map((folder) => `${folder}/_${baseName(name)}${ending}`),
  )
  return firstOf(paths, (path) => resolver.moduleAt(path)) ?? { k: "unknown" }
}

/** The instances whose methods a template may call. */
interface View {
  /** A ViewComponent's class, which lies beside its template. */
  component?: Value
  controller?: Value
  helpers: Helper[]
}

interface Helper {
  instance: Value
  /** The names of its methods, and of those that it includes. */
  names: Set<string>
}

const views = new WeakMap<Resolver, View>()

function inView({ name }: Send, site: Site): Value | undefined {
  const { from, resolver } = site
  const { component, controller, helpers } = views.getOrInsertComputed(resolver, () => viewOf(from.path, resolver))
  const methodOf = (receiver: Value | undefined): Value | undefined =>
    receiver && findMethod(receiver, name, "explicit", site)
  const declaredOn = (receiver: Value | undefined): Sym[] =>
    filterSymbols(methodOf(receiver), ({ decl }) => decl.space !== undefined)?.symbols ?? []
  if (component) return symbolsOf(declaredOn(component), component)
  if (name.startsWith("@")) {
    // Any controller may render a partial or a layout.
    const found = symbolsOf(declaredOn(controller), controller)
    return found && { ...found, isGuess: /\/_[^/]*$|\/layouts\//.test(from.path) }
  }
  const offering = helpers.filter(({ names }) => names.has(name))
  const isLent = ({ file, decl }: Sym): boolean => resolver.boundIn(file, decl.parent, HELPER_METHOD + name).length > 0
  return (
    symbolsOf(declaredOn(controller).filter(isLent), controller) ??
    symbolsOf([...new Set(offering.flatMap(({ instance }) => declaredOn(instance)))])
  )
}

function viewOf(path: string, resolver: Resolver): View {
  const instanceOf = (type: Sym | undefined): Value | undefined => type && { k: "instance", type, items: [] }
  const [, app, inViews = ""] = VIEW.exec(path) ?? []
  const sidecar = /(?:^|\/)app\/components\/([^.]+)/.exec(path)?.[1]
  if (sidecar)
    return {
      component: instanceOf(constantAt(sidecar, resolver) ?? constantAt(folderOf(sidecar), resolver)),
      helpers: [],
    }
  if (app === undefined) return { helpers: [] }
  const folders = [...foldersUp(folderOf(inViews))]
  const owners = [
    `${folders[0]}_controller`,
    /mailer$/.test(folders[0] ?? "") ? folders[0] : undefined,
    "application_controller",
  ]
  const helpers = folders.flatMap((folder) => helpersIn(app, folder, resolver))
  return {
    controller: instanceOf(firstOf(owners, (owner) => (owner ? constantAt(owner, resolver) : undefined))),
    helpers,
  }
}

/** An application has many helpers, and asking each for every name would cost more than all else in a view. */
function helpersIn(app: string, folder: string, asking: Resolver): Helper[] {
  const home = joinPath(app, "helpers", folder)
  return asking.workspace.memo(`helpers in ${home}`, () => {
    const resolver = asking.detached(asking.file) ?? asking
    const space = spaceOf(folder)
    const names = resolver.namesIn(space, home).filter((name) => name.endsWith("Helper"))
    return names
      .flatMap((name) => resolver.inSpace(space, name).slice(0, 1))
      .map((type) => ({
        instance: { k: "instance", type, items: [] },
        names: new Set(
          ancestryOf(type, false, resolver).ancestors.flatMap(({ space }) => namesInModule(space, resolver)),
        ),
      }))
  })
}

function namesInModule(space: string, resolver: Resolver): string[] {
  const path = space.slice(TOP.length).split("::")
  const parts = resolver.providers(path.slice(0, -1).reduce(spaceIn, TOP), path.at(-1) ?? "")
  return [...new Set(parts.map(folderOf))].flatMap((folder) => resolver.namesIn(space, folder))
}

/** `admin/users_controller` is `Admin::UsersController`. */
function constantAt(path: string, resolver: Resolver): Sym | undefined {
  return resolver.inSpace(spaceOf(folderOf(path)), pascalCase(baseName(path))).find(({ decl }) => decl.kind === "class")
}

const spaceOf = (folder: string): string => folder.split("/").filter(Boolean).map(pascalCase).reduce(spaceIn, TOP)
