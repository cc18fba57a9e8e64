// ASP.NET Core: controllers, by their attributes or by convention, and the `Map` calls of minimal APIs.
import { declared, type Expr, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, has, isTypeKind } from "../../ir/facts"
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { mayBeHandler } from "../http/handlers"
import { ANY, pathIn, pathOfParts, UNKNOWN_PART, wordsIn } from "../http/paths"
import { lastName, NO_ROUTER } from "../http/router-book"
import type { RouteSite } from "../sites"

const ROUTING = /^(Route|AcceptVerbs|Http(Get|Post|Put|Patch|Delete|Head|Options))(Attribute)?$/
/**
 * The shared router whose prefixes are the patterns of conventional routes. One that serves only one area starts with
 * `{area=Name!}`, which is no part of its paths.
 */
const CONVENTIONS = "aspnet conventions"
/** And the one whose prefix is the name of the class that respells tokens. */
const TRANSFORMER = "aspnet transformer"
const MAKES_SLUGS = /slug|kebab|dash|hyphen/i
const DEFAULT_CONVENTION = "{controller=Home}/{action=Index}/{id?}"

/** That of an action which takes an `id`. */
const idKey = (path: string, action: number): string => `aspnet id ${path} ${action}`
const areaKey = (path: string, controller: number): string => `aspnet area ${path} ${controller}`

export const aspnet: Framework = {
  name: "aspnet",
  languages: ["csharp"],
  hint: /[[,] ?(?:Route\(|Http(?:Get|Post|Put|Patch|Delete))|Controller\b[^:;{]{0,400}:\s*\w*Controller|\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group|Hub|\w*Route)[(<]|RouteTokenTransformer/,
  read(file) {
    readControllers(file)
    readMaps(file)
  },
  settle,
}

function readMaps(file: FrameworkFile): void {
  const { routers } = file
  for (const call of file.calls(/^MapGroup$/)) routers.group(call, pathIn(call.args[0] ?? call.options.get("prefix")))
  for (const call of file.calls(/^Map(Get|Post|Put|Patch|Delete|Methods|Hub|)$/)) {
    const { name, args, options, receiver, callee } = call
    const pattern = options.get("pattern") ?? args[0]
    const route = { router: routers.of(receiver), path: pathIn(pattern) }
    const handler = options.get("handler") ?? args.at(-1)
    const methods = name === "MapMethods" ? wordsIn(args[1]) : [name.slice("Map".length) || ANY]
    if (name === "MapHub") file.route(call, { ...route, methods: [ANY], handler: typeArgumentsOf(callee) })
    else if (mayBeHandler(handler) && (name !== "Map" || pattern?.string?.startsWith("/")))
      file.route(call, { ...route, methods, handler })
  }
  for (const { args } of file.calls(/^RouteTokenTransformerConvention$/))
    routers.tie("own", routers.shared(TRANSFORMER), NO_ROUTER, [lastName(args[0]?.value ?? UNKNOWN)])
  for (const { name, args, options } of file.calls(/^Map(Area|Default)?(Controller)?Route$/)) {
    const isArea = name.includes("Area")
    const pattern = pathIn(options.get("pattern") ?? options.get("template") ?? args[isArea ? 2 : 1])
    const area = isArea ? ["{area=", ...pathIn(options.get("areaName") ?? args[1]), "!}/"] : []
    routers.tie(
      "own",
      routers.shared(CONVENTIONS),
      NO_ROUTER,
      name.includes("Default") ? [DEFAULT_CONVENTION] : [...area, ...pattern],
    )
  }
}

const typeArgumentsOf = (callee: Expr): Expr[] =>
  callee.k === "applied" ? callee.items.map((type) => (type.k === "instance" ? type.of : type)) : []

function readControllers(file: FrameworkFile): void {
  const { routers, decls } = file
  const attributes = new Map<Declared, Invocation[]>()
  for (const [attribute, decl] of file.annotations(/./)) attributes.getOrInsert(decl, []).push(attribute)
  const prefixed = new Set<Declared>()
  const actions: Declared[] = []
  for (const decl of [...decls]) {
    const own = attributes.get(decl) ?? []
    const routing = own.filter(({ name }) => ROUTING.test(name))
    const argumentOf = (wanted: string): Term | undefined => own.find(({ name }) => name === wanted)?.args[0]
    if (isTypeKind(decl.kind)) {
      const part = /\bpartial\b/.test(decl.signature) && `aspnet partial ${decl.space} ${decl.name}`
      if (part) routers.tie("same", routers.named(declared(decl.index)), routers.shared(part))
      const area = argumentOf("Area")
      if (area) routers.tie("own", routers.shared(areaKey(file.path, decl.index)), NO_ROUTER, pathIn(area))
      for (const each of routing) routers.tie("own", routers.named(declared(decl.index)), NO_ROUTER, templateOf(each))
      if (routing.length > 0) prefixed.add(decl)
    } else if (
      routing.length > 0 ||
      (isAction(decl, decls[decl.parent]) && !own.some(({ name }) => name === "NonAction"))
    ) {
      actions.push(decl)
      readAction(file, decl, routing, argumentOf("ActionName")?.string ?? decl.name.replace(/Async$/, ""))
    }
  }
  inheritPrefixes(file, actions, prefixed)
  for (const { index, signature } of actions) {
    if (/\bid\b/i.test(signature)) routers.tie("own", routers.shared(idKey(file.path, index)), NO_ROUTER)
  }
}

/** A controller that states no prefix has its base's. `actions` are the methods that have routes. */
function inheritPrefixes({ decls, routers }: FrameworkFile, actions: Declared[], prefixed: Set<Declared>): void {
  for (const controller of new Set(actions.flatMap(({ parent }) => decls[parent] ?? []))) {
    const [base] = controller.bases ?? []
    if (base && !prefixed.has(controller))
      routers.tie("under", routers.named(declared(controller.index)), routers.named(base))
  }
}

/** Every public method of a controller is one, with or without an attribute. */
function isAction(method: Declared, controller: Declared | undefined): boolean {
  const isController =
    /^(?!Base)\w+(?<!Base)Controller$/.test(controller?.name ?? "") && !/\babstract\b/.test(controller?.signature ?? "")
  const hasBase = /Controller/.test(lastName(controller?.bases?.[0] ?? declared(-1)))
  const isOwn = /\bpublic\b/.test(method.signature) && !/\boverride\b/.test(method.signature)
  return method.kind === "method" && isController && hasBase && isOwn && !has(method, Flag.static)
}

function templateOf({ name, args, options }: Invocation): Text {
  return pathIn(name === "AcceptVerbs" ? options.get("Route") : (args[0] ?? options.get("template")))
}

function methodsOf({ name, args }: Invocation): string[] {
  return name === "AcceptVerbs" ? args.flatMap(wordsIn) : (/^Http([A-Z][a-z]+)/.exec(name)?.slice(1) ?? [])
}

/** `[HttpGet]` without a path only limits the methods of the `[Route]` beside it. */
function readAction(file: FrameworkFile, action: Declared, attributes: Invocation[], name: string): void {
  const controller = file.routers.named(declared(action.parent))
  const handler = [declared(action.index)]
  if (attributes.length === 0) {
    const at = { start: action.start, end: action.start, line: action.line, endLine: action.line }
    file.routeOver(at, at, action.index, { router: controller, methods: [ANY], path: [], handler, name })
  }
  const hasRoute = attributes.some((attribute) => attribute.name.startsWith("Route"))
  const limits = attributes.filter((attribute) => templateOf(attribute).length === 0).flatMap(methodsOf)
  for (const attribute of attributes) {
    const template = templateOf(attribute)
    if (template.length === 0 && hasRoute && !attribute.name.startsWith("Route")) continue
    const methods = [methodsOf(attribute), limits, [ANY]].find(({ length }) => length > 0) ?? []
    const [first, ...rest] = template
    const isAbsolute = typeof first === "string" && /^~?\//.test(first)
    const path = isAbsolute ? [first.replace(/^~/, ""), ...rest] : template
    file.route(attribute, { router: isAbsolute ? NO_ROUTER : controller, methods, path, handler, name })
  }
}

const slugOf = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase()

/** What a template's tokens stand for. */
type Tokens = Map<string, string | undefined>

function settle({ context, symbol, route, path, prefixesOf }: RouteSite): string[] {
  const action = route.name ? context.parentOf(symbol) : undefined
  const controller = action && context.parentOf(action)
  if (!action || !controller) return [path]
  const [area] = prefixesOf(areaKey(context.file.path, controller.index))
  const tokens: Tokens = new Map([
    ["area", area],
    ["controller", controller.decl.name.replace(/Controller$/, "")],
    ["action", route.name],
  ])
  const [transformer] = prefixesOf(TRANSFORMER)
  const fill = (_: string, token: string): string => {
    const value = tokens.get(token.toLowerCase()) ?? UNKNOWN_PART
    if (transformer === undefined) return value
    return MAKES_SLUGS.test(transformer) ? slugOf(value) : UNKNOWN_PART
  }
  if (path !== "/" || route.path.length > 0) return [path.replace(/\[(area|controller|action)\]/gi, fill)]
  // An attribute that names a method shows that some convention is in force, even if it was not seen.
  const seen = prefixesOf(CONVENTIONS)
  const patterns = seen.length === 0 && route.method !== ANY ? ["{controller}/{action}"] : seen
  const hasId = prefixesOf(idKey(context.file.path, action.index)).length > 0
  return patterns.flatMap((pattern) => byConvention(hasId ? pattern : pattern.replace("{id?}", ""), tokens))
}

/** `{controller=Home}/{action=Index}/{id?}` serves `Home.Index` at `/Home/Index`, `/Home` and `/`. */
function byConvention(pattern: string, tokens: Tokens): string[] {
  const segments = pattern.split("/").filter(Boolean)
  const parts = segments.map((segment) => {
    const [, token = "", fallback, isFixed] =
      /^\{(area|controller|action)(?::\w+)*(?:=(\w+)(!)?)?\}$/.exec(segment) ?? []
    const value = tokens.get(token)
    const spelled = value && MAKES_SLUGS.test(segment) ? slugOf(value) : value
    return {
      token,
      text: token ? spelled : segment,
      isFixed,
      isDefault: segment.endsWith("?}") || (value && value === fallback),
    }
  })
  const fits = [...tokens].every(
    ([token, value]) => (value !== undefined) === parts.some((part) => part.token === token),
  )
  if (!fits || parts.some(({ isFixed, isDefault }) => isFixed && !isDefault)) return []
  const shown = parts.filter(({ isFixed }) => !isFixed)
  const required = shown.findLastIndex(({ isDefault }) => !isDefault) + 1
  // A path without an optional parameter is already meant by the one with it.
  const ends = shown.keys().filter((end) => end >= required && shown[end]?.token)
  return [shown.length, ...ends].map((end) => pathOfParts(...shown.slice(0, end).map(({ text }) => text ?? "")))
}
