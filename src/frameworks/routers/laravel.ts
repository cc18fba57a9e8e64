import { singularize } from "inflection"
import { type Expr, instance, member, UNKNOWN } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import { folderOf, joinPath } from "../../platform/paths"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, VERBS, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

const ROUTE_CALL = new RegExp(`^(${VERBS}|any|match|view|redirect|permanentRedirect)$`)
const CONTROLLERS = "App\\Http\\Controllers"
const ROUTES_FILE = /routes\/[\w/-]+\.php$/

/** The actions of a resource. Those with `isPage` show a form, and an API has none. */
const ACTIONS = [
  { name: "index", methods: ["get"], path: "" },
  { name: "create", methods: ["get"], path: "/create", isPage: true },
  { name: "store", methods: ["post"], path: "" },
  { name: "show", methods: ["get"], path: "/{}" },
  { name: "edit", methods: ["get"], path: "/{}/edit", isPage: true },
  { name: "update", methods: ["put", "patch"], path: "/{}" },
  { name: "destroy", methods: ["delete"], path: "/{}" },
]

/** What the groups around a route, and the calls chained to it, give it. */
interface Group {
  prefix: Text
  namespace: string
  /** What its routes' names start with. */
  name: string
  controller?: Term
}

export const laravel: Framework = {
  name: "laravel",
  languages: ["php"],
  hint: /\bRoute::|->withRouting\(/,
  paths: /(^|\/)routes\/(web|api)\.php$/,
  read(file) {
    const { routers } = file
    const own = ROUTES_FILE.exec(file.path)?.[0]
    const router = own ? routers.shared(own) : NO_ROUTER
    if (own === "routes/api.php") routers.tie("otherwise", router, NO_ROUTER, ["api"])
    // Laravel itself loads only those two, so some code that may not be understood loads any other.
    else if (own && own !== "routes/web.php") routers.tie("otherwise", router, NO_ROUTER, [UNKNOWN])
    const mount = (routes: Term | undefined, prefix: Text): void => {
      const name = ROUTES_FILE.exec(String((routes?.call?.args[0] ?? routes)?.text?.at(-1)))?.[0]
      if (name) routers.tie("under", routers.shared(name), router, prefix)
    }
    for (const { options } of file.calls(/^withRouting$/)) {
      const filesOf = (kind: string): (Term | undefined)[] => options.get(kind)?.items ?? [options.get(kind)]
      for (const routes of filesOf("web")) mount(routes, [])
      for (const routes of filesOf("api")) mount(routes, options.get("apiPrefix")?.text ?? ["api"])
    }
    const groups = [...file.calls(/^group$/)]
    for (const call of groups) mount(call.args.at(-1), groupOf(call).prefix)
    const loaded = new Set(groups.map(({ args }) => args.at(-1)?.call))
    // A file of routes, or a group's function, may `require` another.
    for (const call of file.calls(/^base_path$/)) {
      if (!loaded.has(call) && (own || call.around?.name === "group")) mount(call.args[0], groupOf(call).prefix)
    }
    for (const { line, target } of file.imports) {
      const name = target.k === "module" && ROUTES_FILE.exec(joinPath(folderOf(file.path), target.name))?.[0]
      const around = groups.find((group) => group.at.line <= line && line <= group.endLine)
      if (name) routers.tie("under", routers.shared(name), router, around ? groupOf(around).prefix : [])
    }
    for (const call of file.calls(ROUTE_CALL)) if (isOnRouter(call)) readRoute(file, call, router)
    for (const call of file.calls(/^(resource|apiResource|singleton|apiSingleton)s?$/)) {
      const [name, controller] = call.args
      const resources = name?.entries ?? (name?.string && controller ? [[name.string, controller] as const] : [])
      for (const [path, holder] of isOnRouter(call) ? resources : []) readResource(file, call, router, path, holder)
    }
  },
}

function chainOf(call: Invocation): Invocation[] {
  const chain: Invocation[] = []
  for (let link: Invocation | undefined = call; link; link = link.receiver?.call) chain.unshift(link)
  return chain
}

const isOnRouter = (call: Invocation): boolean => /^(Route|\$router)$/.test(chainOf(call)[0]?.receiver?.name ?? "")

function groupOf(call: Invocation): Group {
  const group = call.around ? groupOf(call.around) : { prefix: [], namespace: CONTROLLERS, name: "" }
  for (const { name, args } of chainOf(call)) {
    const [first] = args
    const settings = name === "group" ? first?.entries : new Map(first ? [[name, first]] : [])
    const namespace = settings?.get("namespace")?.string
    if (settings?.has("prefix")) group.prefix = [...group.prefix, "/", ...trimmed(pathIn(settings.get("prefix")))]
    if (namespace) group.namespace = classPath(group.namespace, namespace)
    group.name += (settings?.get("name") ?? settings?.get("as"))?.string ?? ""
    group.controller = settings?.get("controller") ?? group.controller
  }
  return group
}

const trimmed = (path: Text): Text =>
  path.map((part) => (typeof part === "string" ? part.replace(/^\/|\/$/g, "") : part))

function classPath(namespace: string, written: string): string {
  const name = written.replaceAll("\\\\", "\\")
  return /^\\|^App\\/.test(name) ? name.replace(/^\\/, "") : `${namespace}\\${name}`
}

function under({ prefix }: Group, path: Text): Text {
  const own = path.length === 1 ? trimmed(path) : path
  return own.some(Boolean) ? [...prefix, "/", ...own] : prefix
}

function readRoute(file: FrameworkFile, call: Invocation, router: number): void {
  const group = groupOf(call)
  const isMatch = call.name === "match"
  const [path, action] = isMatch ? call.args.slice(1) : call.args
  const hasHandler = !/view|edirect/.test(call.name)
  const own = hasHandler ? call.name : "get"
  const handler = hasHandler && action ? handlerOf(action, group) : []
  const name = (chainedTo(call).get("name")?.[0] ?? action?.entries?.get("as"))?.string
  if (path)
    file.route(call, {
      router,
      methods: isMatch ? wordsIn(call.args[0]) : [own],
      path: under(group, pathIn(path)),
      handler,
      name: name && group.name + name,
    })
}

/** What each call that is chained to it is given. */
function chainedTo(call: Invocation): Map<string, Term[]> {
  const chained = new Map<string, Term[]>()
  for (let link = call.next; link; link = link.next) chained.set(link.name, link.args)
  return chained
}

/** `[Controller::class, "show"]`, `"Controller@show"`, a method of the group's controller, or a class that is invoked. */
function handlerOf(written: Term, group: Group): Term | Expr[] {
  const action = written.entries?.get("uses") ?? written
  if (action.function) return action
  const [holder, method] = action.items ?? []
  if (holder) return actionOf(classIn(holder, group), method?.string ?? "__invoke")
  const [first = "", second] = action.string?.split("@") ?? []
  if (second) return actionOf(classNamed(first, group), second)
  return first && group.controller
    ? actionOf(classIn(group.controller, group), first)
    : actionOf(classIn(action, group), "__invoke")
}

const classNamed = (name: string, { namespace }: Group): Expr => ({
  k: "module",
  name: classPath(namespace, name),
  scope: -1,
})
const classIn = (term: Term, group: Group): Expr => term.mentions[0]?.target ?? classNamed(term.string ?? "", group)
const actionOf = (controller: Expr, name: string): Expr[] => [member(instance(controller), name), controller]

function readResource(file: FrameworkFile, call: Invocation, router: number, name: string, controller: Term): void {
  const group = groupOf(call)
  const settings = chainedTo(call)
  for (const [key, value] of call.args[2]?.entries ?? []) settings.set(key, [value])
  const listed = (key: string): string[] | undefined => settings.get(key)?.flatMap(wordsIn)
  const parameterOf = (part: string): string => {
    const last = part.split("/").at(-1) ?? ""
    const renamed = settings.get("parameters")?.[0]?.entries?.get(last)?.string
    return `{${renamed ?? singularize(last).replaceAll("-", "_")}}`
  }
  // `photos.comments` is nested.
  const parts = name.split(".")
  const own = parts.pop() ?? ""
  const nested = [...parts.map((part) => `${part}/${parameterOf(part)}`), own].join("/")
  const isSingleton = /singleton/i.test(call.name)
  const left = [...(listed("except") ?? []), ...(isSingleton ? notOfSingleton(settings) : [])]
  for (const action of ACTIONS) {
    const isKept = (listed("only")?.includes(action.name) ?? true) && !left.includes(action.name)
    if (!isKept || (action.isPage && call.name.startsWith("api"))) continue
    const isShallow = settings.has("shallow") && action.path.includes("{}")
    const path = (isShallow ? own : nested) + action.path.replace("/{}", isSingleton ? "" : `/${parameterOf(own)}`)
    file.route(call, {
      router,
      methods: action.methods,
      path: under(group, [path]),
      handler: actionOf(classIn(controller, group), action.name).slice(0, 1),
      name: `${group.name}${isShallow ? own : name.replace(/.*\//, "")}.${action.name}`,
    })
  }
}

function notOfSingleton(settings: Map<string, Term[]>): string[] {
  if (settings.has("creatable")) return ["index"]
  return ["index", "create", "store", ...(settings.has("destroyable") ? [] : ["destroy"])]
}
