// The actions of ASP.NET Core's controllers, with the templates that their attributes give them.
import { declared } from "../../ir/expr"
import { type Declared, Flag, has, isTypeKind } from "../../ir/facts"
import type { Invocation, Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import { ANY, pathIn, wordsIn } from "../http/paths"
import { lastName, NO_ROUTER } from "../http/router-book"
import { areaKey, idKey } from "./aspnet-paths"

const ROUTING = /^(Route|AcceptVerbs|Http(Get|Post|Put|Patch|Delete|Head|Options))(Attribute)?$/

export function readControllers(file: FrameworkFile): void {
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
