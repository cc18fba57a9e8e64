// Django REST framework. A router gives a view set a route for each standard action that it has, and for each `@action`.
import { declared, instance, member } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { Invocation } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import { symbolIn, typeName, type Value } from "../../resolve/values"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, pathOfParts, regexPath, wordsIn } from "../http/paths"
import { lastName } from "../http/router-book"
import { VERB_CALLS } from "../http/verb-routes"
import type { RouteSite } from "../sites"
import { inNamespace } from "./django"

const DETAIL = "<pk>/"
/** Marks the prefix of a router whose paths do not end in a slash. */
const NO_SLASH = "\uE002"
const MAX_NESTING = 8
/** Each action with its method and path, and the library's classes that bring it. */
const ACTIONS: [action: string, method: string, path: string, providers: RegExp][] = [
  ["list", "get", "", /ModelViewSet$|^ListModelMixin$/],
  ["create", "post", "", /^ModelViewSet$|^CreateModelMixin$/],
  ["retrieve", "get", DETAIL, /ModelViewSet$|^RetrieveModelMixin$/],
  ["update", "put", DETAIL, /^ModelViewSet$|^UpdateModelMixin$/],
  ["partial_update", "patch", DETAIL, /^ModelViewSet$|^UpdateModelMixin$/],
  ["destroy", "delete", DETAIL, /^ModelViewSet$|^DestroyModelMixin$/],
]

export const restFramework: Framework = {
  name: "rest_framework",
  languages: ["python"],
  hint: /rest_framework|ViewSet/,
  read(file) {
    const { routers } = file
    for (const call of file.calls(/\wRouter$/)) {
      const mark = call.options.get("trailing_slash")?.truth === false ? [NO_SLASH] : []
      routers.make(call, "rest_framework", { prefix: [...mark, ...nestedPrefix(call)] })
    }
    for (const call of file.calls(/^register$/)) register(file, call)
    readActions(file)
    // The actions of a base are served wherever its subclasses are.
    for (const { index, bases = [] } of file.decls) {
      const viewSets = bases.filter((base) => /ViewSet|Mixin/.test(lastName(base)))
      for (const base of viewSets) routers.tie("under", routers.named(base), routers.named(declared(index)))
    }
  },
  settle: (route) => (isServed(route) ? [withSettings(route)] : []),
}

/** `NestedSimpleRouter(parent, "books", lookup="book")`, of drf-nested-routers. */
function nestedPrefix({ name, args: [parent, prefix], options }: Invocation, depth = 0): Text {
  if (!name.startsWith("Nested") || depth > MAX_NESTING) return []
  const outer = parent?.call ? nestedPrefix(parent.call, depth + 1) : []
  return [...outer, ...regexPath(pathIn(prefix)), `/<${options.get("lookup")?.string ?? "nested"}_pk>/`]
}

function readActions(file: FrameworkFile): void {
  const paths = new Map<string, Text>()
  const declare = (call: Invocation, decl: Declared, methods: string[], path: Text): void => {
    const name = `-${call.options.get("url_name")?.string ?? decl.name.replaceAll("_", "-")}`
    const router = file.routers.named(declared(decl.parent))
    file.route(call, { router, methods, path, name, handler: [declared(decl.index)] })
  }
  for (const [call, decl] of file.annotations(/^action$/)) {
    const isDetail = call.options.get("detail")?.truth === true
    const path: Text = [isDetail ? DETAIL : "", ...regexPath(call.options.get("url_path")?.text ?? [decl.name]), "/"]
    const listed = wordsIn(call.options.get("methods") ?? call.args[0])
    paths.set(`${decl.parent} ${decl.name}`, path)
    declare(call, decl, listed.length > 0 ? listed : ["get"], path)
  }
  // `@publish.mapping.delete` gives another method of that action a handler of its own.
  for (const [call, decl] of file.annotations(VERB_CALLS)) {
    const path = call.receiver?.name === "mapping" && paths.get(`${decl.parent} ${call.receiver.holder?.name}`)
    if (path) declare(call, decl, [call.name], path)
  }
}

function withSettings({ context, symbol, path, handlers: [, named] }: RouteSite): string {
  const action = context.parentOf(symbol)
  const viewSet = symbolIn(named) ?? (action && context.parentOf(action))
  const setting = (name: string): Text | undefined =>
    viewSet && symbolIn(context.member(context.selfOf(context.dependOn(viewSet)), name, "value"))?.decl.text
  const [lookup = "pk"] = setting("lookup_url_kwarg") ?? setting("lookup_field") ?? []
  const spelled = typeof lookup === "string" ? path.replace(DETAIL, `<${lookup}>/`) : path
  return path.includes(NO_SLASH) ? pathOfParts(spelled.replaceAll(NO_SLASH, "")) : spelled
}

function register(file: FrameworkFile, call: Invocation): void {
  const { routers } = file
  const [prefix = call.options.get("prefix"), viewSet = call.options.get("viewset")] = call.args
  if (!prefix?.text || !viewSet?.occurrence) return
  if (!routers.isKnown(call.receiver) && !/router/i.test(call.receiver?.name ?? "")) return
  const path = regexPath(pathIn(prefix))
  const router = routers.group(call, path.length > 0 ? [...path, "/"] : path)
  routers.tie("under", routers.named(viewSet.value), router)
  // By default it is the name of the view set's model, after which most are named.
  const basename =
    (call.options.get("basename") ?? call.args[2])?.string ?? viewSet.name.replace(/ViewSet$/, "").toLowerCase()
  for (const [action, method, path] of ACTIONS) {
    const name = inNamespace(file, `${basename}-${path ? "detail" : "list"}`)
    const handler = [member(instance(viewSet.value), action), viewSet.value]
    file.route(call, { router, methods: [method], path: [path], handler, name })
  }
}

function isServed({ context, symbol, isMounted, handlers: [action, viewSet] }: RouteSite): boolean {
  if (!viewSet) return isMounted
  if (symbolIn(action)) return true
  const [, , , providers] =
    ACTIONS.find(([, method, path]) => symbol.decl.name === `${method.toUpperCase()} /${path}`) ?? []
  const provides = (base: Value): boolean => base.k === "external" && Boolean(providers?.test(typeName(base) ?? ""))
  return context.lineage(viewSet).some(provides)
}
