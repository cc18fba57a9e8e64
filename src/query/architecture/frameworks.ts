import { type Argument, callsIn, keyword, literal, literals, type WrittenCall } from "./call-text"

/** A route as its own file states it. */
export interface Registration {
  /** The variable that it is registered on; "" where the whole file is the router. */
  router: string
  methods: string[]
  path: string
  start: number
  /** Absent for a decorator, whose handler is the function that follows. */
  handler?: Argument
}

/** Puts the routes of `child`, an expression, under a prefix, and under the prefixes of `parent`. */
export interface Mount {
  parent?: string
  prefix: string
  child: Argument
  /** The prefix takes the place of the child's own, as in Flask, and is not put before it. */
  replaces?: boolean
}

export interface Framework {
  name: string
  files: RegExp
  /** A line that shows that it is in use. */
  imported: RegExp
  /** A line that makes a file worth scanning. */
  marker: RegExp
  routes(text: string): Registration[]
  mounts(text: string): Mount[]
}

const ANY = "ANY"
const VERBS = "get|post|put|patch|delete|options|head"
/** A router that is handed in is known only by its name. Clients and maps have `get` too. */
const ROUTER_NAME = /^(server|r|)$|rout|app$/i
const MAKES_ROUTER =
  /(?<![\w$])([\w$]+)\s*[=:]\s*(?:new\s+)?(?:[\w$]+\.|require\(.express.\)\.)?(?:\w*Hono|Router|[eE]xpress)\b/g

const named = ({ groups, start }: WrittenCall): Argument => ({ text: groups.child!, start })
const methodOf = (verb: string): string => (/^(all|any|request)$/i.test(verb) ? ANY : verb.toUpperCase())

/** `app.get("/x", handler)`, also chained, and `app.route("/x").get(handler)`. */
function scriptRoutes(text: string): Registration[] {
  const opening = new RegExp(
    `(?<![\\w$])(?<router>[\\w$]+)\\s*\\.(?<verb>${VERBS}|all|on|route|use)\\(|\\)\\s*\\.(?<link>${VERBS}|all|on|route|use)\\(`,
    "g",
  )
  const made = new Set([...text.matchAll(MAKES_ROUTER)].map(([, name]) => name))
  const isRouter = (name: string): boolean => made.has(name) || ROUTER_NAME.test(name)
  let chain: { router: string; path?: string; end: number } | undefined
  return callsIn(text, opening).flatMap(({ groups, args, start, end }) => {
    const verb = (groups.verb ?? groups.link)!
    const previous = groups.link && chain?.end === start + 1 ? chain : undefined
    const router = groups.router ?? previous?.router ?? routerBefore(text, start)
    const written = literal(args[verb === "on" ? 1 : 0])
    const path = written ?? previous?.path
    if (router === undefined || !isRouter(router) || (path && !/^[/*]/.test(path))) return []
    chain = { router, path, end }
    const handler = args.at(-1)
    if (!path || !handler || verb === "route" || verb === "use" || /^["'`{\d]/.test(handler.text)) return []
    const methods = verb === "on" ? literals(args[0]) : [verb]
    return { router, methods: methods.map(methodOf), path, start: text.indexOf(".", start), handler }
  })
}

/** The variable for a router that is made just before `offset`; "" if it goes into none. */
function routerBefore(text: string, offset: number): string | undefined {
  const making =
    /(?:([\w$]+)\s*=\s*)?(?:new Hono(?:<.*>)?|(?:express\.)?Router|express)\([^()]*(?:\)\s*\.basePath\([^()]*)?$/
  const match = text.slice(Math.max(0, offset - 200), offset).match(making)
  return match ? (match[1] ?? "") : undefined
}

function scriptMounts(text: string): Mount[] {
  const mounted = callsIn(text, /(?<![\w$])(?<parent>[\w$]*)\.(?:use|route)\(/g).flatMap(({ groups, args }) =>
    args.length > 1 && literal(args[0])
      ? { parent: groups.parent, prefix: literal(args[0])!, child: args.at(-1)! }
      : [],
  )
  const based = callsIn(text, /(?<![\w$])(?<child>[\w$]+)\s*=\s*new Hono.*\.basePath\(/g)
  return [...mounted, ...based.map((call) => ({ prefix: literal(call.args[0]) ?? "", child: named(call) }))]
}

function pythonRoutes(text: string): Registration[] {
  const decorator = `@(?:\\w+\\.)*(?<router>\\w+)\\.(?<verb>${VERBS}|route|api_route|websocket)\\(`
  const calls = callsIn(text, new RegExp(`${decorator}|\\b(?<owner>\\w+)\\.add_(?:url_rule|api_route)\\(`, "g"))
  return calls.flatMap((call) => {
    const { router, owner, verb = "route" } = call.groups
    const path = literal(keyword(call, "path|rule") ?? call.args[0])
    if (path === undefined || !/^(\/|$)/.test(path)) return []
    const listed = literals(keyword(call, "methods"))
    const methods = listed.length > 0 ? listed : [verb.endsWith("route") ? "get" : verb]
    const handler = owner
      ? (keyword(call, "view_func") ?? call.args.findLast(({ text }) => !text.includes("=")))
      : undefined
    return { router: (router ?? owner)!, methods: methods.map(methodOf), path, start: call.start, handler }
  })
}

function pythonMounts(text: string): Mount[] {
  const opening =
    /\b(?<child>\w+)\s*=\s*(?:\w+\.)?(?:Blueprint|APIRouter)\(|\b(?<parent>\w+)\.(?:register_blueprint|include_router)\(/g
  return callsIn(text, opening).flatMap((call) => {
    const child = call.groups.child ? named(call) : call.args[0]
    const [replacing, added] = ["url_prefix", "prefix"].map((name) => literal(keyword(call, name)))
    return child ? { parent: call.groups.parent, prefix: replacing ?? added ?? "", child, replaces: !!replacing } : []
  })
}

/** Each `path(…)` with its whole path, which starts with those of the `include([…])` around it. */
function djangoPatterns(text: string): { path: string; start: number; view: Argument }[] {
  const calls = callsIn(text, /(?<![\w.])(?:path|re_path|url)\(/g).filter(
    ({ args }) => args.length > 1 && literal(args[0]) !== undefined,
  )
  return calls.map(({ start, args }) => ({
    path: calls
      .filter((outer) => outer.start <= start && start < outer.end)
      .map((outer) => literal(outer.args[0])!.replace(/^\^|\$$/g, ""))
      .join(""),
    start,
    view: args[1]!,
  }))
}

const isInclude = ({ view }: { view: Argument }): boolean => view.text.startsWith("include(")

function ginRoutes(text: string): Registration[] {
  const opening = new RegExp(`\\b(?<router>\\w+)\\.(?<verb>${VERBS.toUpperCase()}|Any|Handle)\\(`, "g")
  return callsIn(text, opening).flatMap(({ groups, args, start }) => {
    const general = groups.verb === "Handle"
    const [method, path] = general ? args.map(literal) : [groups.verb, literal(args[0])]
    if (!method || path === undefined || args.length < 2) return []
    return { router: groups.router!, methods: [methodOf(method)], path, start, handler: args.at(-1) }
  })
}

function springRoutes(text: string): Registration[] {
  let prefix = ""
  const opening = /@(?<verb>Get|Post|Put|Patch|Delete|Request)Mapping\b\(?/g
  return callsIn(text, opening).flatMap((call) => {
    const positional = call.args.find((argument) => /^["{[]/.test(argument.text))
    const [first = "", ...others] = literals(keyword(call, "value|path") ?? positional)
    const declaration = text.slice(call.end, call.end + 1000).replace(/@\w+(\((?:"[^"]*"|[^)"])*\))?/g, "")
    if (/^[^({]*\b(class|interface)\s/.test(declaration)) {
      prefix = first
      return []
    }
    const methods = keyword(call, "method")?.text.match(/\b[A-Z]{3,}\b/g) ?? [methodOf(call.groups.verb!)]
    return [first, ...others].map((path) => ({ router: "", methods, path: joinRoute(prefix, path), start: call.start }))
  })
}

export function joinRoute(prefix: string, path: string): string {
  const joined = prefix && path ? `${prefix.replace(/\/$/, "")}/${path.replace(/^\//, "")}` : prefix + path
  return /^[/*]/.test(joined) ? joined : `/${joined}`
}

const SCRIPT = {
  files: /\.[cm]?[jt]sx?$/,
  marker: new RegExp(`\\.(${VERBS}|all|on|route|use)\\(`),
  routes: scriptRoutes,
  mounts: scriptMounts,
}
const PYTHON = {
  files: /\.py$/,
  marker: /^\s*@\w+\.|\.(add_url_rule|add_api_route|register_blueprint|include_router)\(/,
  routes: pythonRoutes,
  mounts: pythonMounts,
}

export const FRAMEWORKS: Framework[] = [
  { name: "express", imported: /(from |require\()["']express["']/, ...SCRIPT },
  { name: "hono", imported: /(from |require\()["']hono["'/]/, ...SCRIPT },
  { name: "flask", imported: /^\s*(from|import) flask\b/, ...PYTHON },
  { name: "fastapi", imported: /^\s*(from|import) fastapi\b/, ...PYTHON },
  {
    name: "django",
    files: /\.py$/,
    imported: /from django\.(conf\.)?urls\b/,
    marker: /urlpatterns|from django\.(conf\.)?urls\b/,
    routes: (text) =>
      djangoPatterns(text)
        .filter((pattern) => !isInclude(pattern))
        .map(({ path, start, view }) => ({ router: "", methods: [ANY], path, start, handler: view })),
    mounts: (text) =>
      djangoPatterns(text)
        .filter(isInclude)
        .map(({ path, view }) => ({ parent: "", prefix: path, child: view })),
  },
  {
    name: "gin",
    files: /\.go$/,
    imported: /"github\.com\/gin-gonic\/gin"/,
    marker: /"github\.com\/gin-gonic\/gin"|\.(GET|POST|PUT|PATCH|DELETE)\("/,
    routes: ginRoutes,
    mounts: (text) =>
      callsIn(text, /\b(?<child>\w+)\s*:?=\s*(?<parent>\w+)\.Group\(/g).map((call) => ({
        parent: call.groups.parent,
        prefix: literal(call.args[0]) ?? "",
        child: named(call),
      })),
  },
  {
    name: "spring",
    files: /\.(java|kt)$/,
    imported: /import org\.springframework\./,
    marker: /@(Get|Post|Put|Patch|Delete|Request)Mapping\b/,
    routes: springRoutes,
    mounts: () => [],
  },
]
