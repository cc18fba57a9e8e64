// ERB is the Ruby between its tags. In a Rails view, a call without a receiver goes to the helpers, and an instance
// variable is the controller's.
import { type Send, send, UNKNOWN } from "../../ir/expr"
import { invoke, namedCallee } from "../../lower/calls"
import { firstOf } from "../../platform/lists"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Resolver, Rules, Site } from "../../resolve/rules"
import { type Sym, symbolsOf, type Value } from "../../resolve/values"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { Translation } from "../../syntax/translation"
import { defineLanguage } from "../language"
import { RUBY } from "../ruby"
import { methodCall } from "../ruby/calls"
import { declaredOn, findHelper } from "../ruby/helpers"
import { dispatch, spaceIn, TOP } from "../ruby/methods"
import { rubyRules } from "../ruby/rules"
import { ANY, namesOfItem } from "../ruby/views"
import { RubyWalk } from "../ruby/walk"
import { Key, offersOf } from "./offers"
import { pascalCase } from "./scan"

const TAG = /<%(?!%)(#|==|[=-])?([\s\S]*?)(?:-?%>|$)/dg
const STRICT_LOCALS = /<%#\s*locals:\s*\(([^)]*)\)/
const ASSIGNED_LOCAL = /(?<=\blocal_assigns(?:\[|\.\w+\??[( ]):)\w+/g
const VIEW = /^((?:.*\/)?app)\/views\/(.+)$/
const PARTIAL = "partial "

const rules: Rules = {
  ...rubyRules,
  dispatch(send, site) {
    if (send.via === "context") return localOrMethod({ ...send, via: "implicit" }, site)
    const isOwn = send.via === "implicit" || send.name.startsWith("@")
    return (isOwn ? inView(send, site) : undefined) ?? rubyRules.dispatch?.(send, site)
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
      for (const name of ownLocals(cx.facts.path, cx.facts.source)) cx.locals.bind(name, UNKNOWN)
      cx.visit(root)
    },
    nodes: {
      ...RUBY.nodes,
      identifier(cx, node) {
        if (cx.locals.find(node.text)) return cx.use(node)
        if (cx.method) return methodCall(cx, node)
        return invoke(cx, namedCallee(cx, node, send(node.text, "context", [cx.self]), false), [])
      },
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

/** The locals that a template's own name and text tell. */
function ownLocals(path: string, source: string): string[] {
  const strict = STRICT_LOCALS.exec(source)?.[1]
  if (strict !== undefined) return strict.match(/\w+(?=:)/g) ?? []
  const item = /^_(\w+)/.exec(baseName(path))?.[1]
  return [...(item ? namesOfItem(item) : []), ...(source.match(ASSIGNED_LOCAL) ?? [])]
}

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

/** A name without arguments is a local if a `render` passes it, whichever method has that name too. */
function localOrMethod(bare: Send, site: Site): Value {
  const method = inView(bare, site) ?? dispatch(bare, site)
  const [, , inViews] = VIEW.exec(site.from.path) ?? []
  if (method.k !== "symbols" || inViews === undefined) return method
  const folder = folderOf(inViews)
  const short = baseName(inViews).replace(/^_|\..*/g, "")
  const full = joinPath(folder, short)
  const passing = (template: string, name: string): Sym[] => offersOf(Key.local(template, name), site.resolver)
  // A name without a folder is sought in that of whichever controller is running.
  const byShortName = passing(short, bare.name)
  const isBeside = ({ file: { path } }: Sym): boolean =>
    folderOf(path) === folderOf(site.from.path) || path.endsWith(`/${folder}_controller.rb`)
  if (passing(full, bare.name).length > 0 || byShortName.some(isBeside)) return { k: "local" }
  const rivals = [byShortName, passing(ANY, bare.name), passing(full, ANY), passing(short, ANY).filter(isBeside)]
  return rivals.flat().length > 0 ? { ...method, isGuess: true } : method
}

/** The instances whose methods a template may call. */
interface View {
  /** A ViewComponent's class, which lies beside its template. */
  component?: Value
  controller?: Value
  /** The application's folder of that name. */
  app?: string
}

const views = new WeakMap<Resolver, View>()

function inView({ name }: Send, site: Site): Value | undefined {
  const { from, resolver } = site
  const { component, controller, app } = views.getOrInsertComputed(resolver, () => viewOf(from.path, resolver))
  if (component) return symbolsOf(declaredOn(component, name, site), component)
  if (!name.startsWith("@")) return app === undefined ? undefined : findHelper(name, app, controller, site)
  // Any controller may render a partial or a layout.
  const found = symbolsOf(declaredOn(controller, name, site), controller)
  return found && { ...found, isGuess: /\/_[^/]*$|\/layouts\//.test(from.path) }
}

function viewOf(path: string, resolver: Resolver): View {
  const instanceOf = (type: Sym | undefined): Value | undefined => type && { k: "instance", type, items: [] }
  const sidecar = /(?:^|\/)app\/components\/([^.]+)/.exec(path)?.[1]
  if (sidecar)
    return { component: instanceOf(constantAt(sidecar, resolver) ?? constantAt(folderOf(sidecar), resolver)) }
  const [, app, inViews = ""] = VIEW.exec(path) ?? []
  if (app === undefined) return {}
  const folder = folderOf(inViews)
  const owners = [`${folder}_controller`, ...(folder.endsWith("mailer") ? [folder] : []), "application_controller"]
  return { controller: instanceOf(firstOf(owners, (owner) => constantAt(owner, resolver))), app }
}

/** `admin/users_controller` is `Admin::UsersController`. */
function constantAt(path: string, resolver: Resolver): Sym | undefined {
  return resolver.inSpace(spaceOf(folderOf(path)), pascalCase(baseName(path))).find(({ decl }) => decl.kind === "class")
}

const spaceOf = (folder: string): string => folder.split("/").filter(Boolean).map(pascalCase).reduce(spaceIn, TOP)
