// ASP.NET Core: controllers with attributes, and the `Map` calls of minimal APIs.
import { declared } from "../../ir/expr"
import { type Declared, isTypeKind } from "../../ir/facts"
import type { Invocation } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { mayBeHandler } from "../http/handlers"
import { pathIn, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import type { RouteSite } from "../sites"
import { inheritPrefixes } from "./controllers"

const ATTRIBUTE = /^(Route|Http(Get|Post|Put|Patch|Delete|Head|Options))(Attribute)?$/

export const aspnet: Framework = {
  name: "aspnet",
  languages: ["csharp"],
  hint: /[[,] ?(?:Route\(|Http(?:Get|Post|Put|Patch|Delete))|\.Map(?:Get|Post|Put|Patch|Delete|Methods|Group)\(/,
  read(file) {
    readControllers(file)
    for (const call of file.calls(/^MapGroup$/)) file.routers.group(call, pathIn(call.args[0]))
    for (const call of file.calls(/^Map(Get|Post|Put|Patch|Delete|Methods)$/)) {
      const { name, args, receiver } = call
      const handler = args.at(-1)
      const methods = name === "MapMethods" ? wordsIn(args[1]) : [name.slice("Map".length)]
      if (mayBeHandler(handler))
        file.route(call, { router: file.routers.of(receiver), methods, path: pathIn(args[0]), handler })
    }
  },
  settle: replaceTokens,
}

function readControllers(file: FrameworkFile): void {
  const { routers } = file
  const byDecl = Map.groupBy(file.annotations(ATTRIBUTE), ([, decl]) => decl)
  const prefixed = new Set<Declared>()
  for (const [decl, annotated] of byDecl) {
    const attributes = annotated.map(([attribute]) => attribute)
    if (!isTypeKind(decl.kind)) readAction(file, decl, attributes)
    else
      for (const { args } of attributes)
        routers.tie("own", routers.named(declared(decl.index)), NO_ROUTER, pathIn(args[0]))
    if (isTypeKind(decl.kind)) prefixed.add(decl)
  }
  inheritPrefixes(file, [...byDecl.keys()], prefixed)
}

/** `[HttpGet]` without a path only limits the methods of the `[Route]` beside it. */
function readAction(file: FrameworkFile, action: Declared, attributes: Invocation[]): void {
  const methodOf = ({ name }: Invocation): string[] => /^Http([A-Z][a-z]+)/.exec(name)?.slice(1) ?? []
  const hasRoute = attributes.some(({ name }) => name.startsWith("Route"))
  const limits = attributes.filter(({ args }) => args.length === 0).flatMap(methodOf)
  for (const attribute of attributes) {
    const [template] = attribute.args
    if (!template && hasRoute) continue
    const methods = [methodOf(attribute), limits, ["any"]].find(({ length }) => length > 0) ?? []
    const [first, ...rest] = pathIn(template)
    const isAbsolute = typeof first === "string" && /^~?\//.test(first)
    const router = isAbsolute ? NO_ROUTER : file.routers.named(declared(action.parent))
    const path = isAbsolute ? [first.replace(/^~/, ""), ...rest] : pathIn(template)
    file.route(attribute, { router, methods, path, handler: [declared(action.index)] })
  }
}

/** An action that has no template at all is reached by the conventional route. */
function replaceTokens({ context, symbol, route, path }: RouteSite): string {
  const action = context.parentOf(symbol)
  const controller = action && context.parentOf(action)?.decl.name
  if (!action || !controller?.endsWith("Controller")) return path
  const isConventional = path === "/" && route.path.length === 0
  return (isConventional ? "/[controller]/[action]" : path)
    .replace(/\[controller\]/gi, controller.replace(/Controller$/, ""))
    .replace(/\[action\]/gi, action.decl.name.replace(/Async$/, ""))
}
