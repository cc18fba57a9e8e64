import { singularize } from "inflection"
import { type Expr, instance, member } from "../../ir/expr"
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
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
  controller?: Term
}

export const laravel: Framework = {
  name: "laravel",
  languages: ["php"],
  hint: /\bRoute::|->withRouting\(/,
  read(file) {
    const { routers } = file
    const own = ROUTES_FILE.exec(file.path)?.[0]
    const router = own ? routers.shared(own) : NO_ROUTER
    const mount = (routes: Term | undefined, prefix: Text): void => {
      const name = ROUTES_FILE.exec(String((routes?.call?.args[0] ?? routes)?.text?.at(-1)))?.[0]
      if (name) routers.tie("under", routers.shared(name), router, prefix)
    }
    for (const { options } of file.calls(/^withRouting$/))
      mount(options.get("api"), options.get("apiPrefix")?.text ?? ["api"])
    for (const call of file.calls(/^group$/)) mount(call.args.at(-1), groupOf(call).prefix)
    // A group's function may `require` the file.
    for (const { args, around } of file.calls(/^base_path$/))
      if (around?.name === "group") mount(args[0], groupOf(around).prefix)
    for (const call of file.calls(ROUTE_CALL)) if (isOnRouter(call)) readRoute(file, call, router)
    for (const call of file.calls(/^(resource|apiResource)s?$/)) {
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
  const group = call.around ? groupOf(call.around) : { prefix: [], namespace: CONTROLLERS }
  for (const { name, args } of chainOf(call)) {
    const [first] = args
    const settings = name === "group" ? first?.entries : new Map(first ? [[name, first]] : [])
    const namespace = settings?.get("namespace")?.string
    if (settings?.has("prefix")) group.prefix = [...group.prefix, "/", ...trimmed(pathIn(settings.get("prefix")))]
    if (namespace) group.namespace = classPath(group.namespace, namespace)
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
  if (path)
    file.route(call, {
      router,
      methods: isMatch ? wordsIn(call.args[0]) : [own],
      path: under(group, pathIn(path)),
      handler,
    })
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
  const limits = new Map<string, string[]>()
  for (const [key, value] of call.args[2]?.entries ?? []) limits.set(key, wordsIn(value))
  for (let link = call.next; link; link = link.next) limits.set(link.name, link.args.flatMap(wordsIn))
  const parameterOf = (part: string): string => `{${singularize(part.split("/").at(-1) ?? "").replaceAll("-", "_")}}`
  // `photos.comments` is nested.
  const parts = name.split(".")
  const own = parts.pop() ?? ""
  const base = [...parts.map((part) => `${part}/${parameterOf(part)}`), own].join("/")
  for (const action of ACTIONS) {
    const isKept = (limits.get("only")?.includes(action.name) ?? true) && !limits.get("except")?.includes(action.name)
    if (!isKept || (action.isPage && call.name.startsWith("api"))) continue
    const path = under(group, [base + action.path.replace("{}", parameterOf(own))])
    const handler = actionOf(classIn(controller, group), action.name).slice(0, 1)
    file.route(call, { router, methods: action.methods, path, handler })
  }
}
