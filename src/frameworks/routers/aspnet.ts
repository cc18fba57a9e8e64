// ASP.NET Core: controllers, by their attributes or by convention, and the `Map` calls of minimal APIs.
import { type Expr, UNKNOWN } from "../../ir/expr"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { mayBeHandler } from "../http/handlers"
import { ANY, pathIn, wordsIn } from "../http/paths"
import { lastName, NO_ROUTER } from "../http/router-book"
import { readControllers } from "./aspnet-controllers"
import { CONVENTIONS, settle, TRANSFORMER } from "./aspnet-paths"

const DEFAULT_CONVENTION = "{controller=Home}/{action=Index}/{id?}"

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
