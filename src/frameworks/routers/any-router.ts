// A file that is handed a router need not import its framework. Its routes are known by their shape, and are named
// after the framework of the router that they turn out to be under.
import { type Framework, SCRIPTS } from "../framework"
import { anyOf, sequence } from "../hints"
import { pathOf } from "../http/constants"
import { pathIn, VERBS } from "../http/paths"
import { ANY_ROUTER } from "../http/verb-routes"
import { readChiStyle } from "./chi"
import { readExpressStyle } from "./express"
import { underAutoload } from "./fastify"
import { readGinStyle } from "./gin"
import { readDecoratedRoutes, readPythonMounts } from "./python-routes"

const RECEIVER = /(?:[aA]pp|[rR]outer|[rR]outes|server|bp|blueprint|mux|engine|\br)\s*/
const ROUTING_CALL = new RegExp(
  `\\.(?:${VERBS}|all|use|route|GET|POST|Get|Post|Group|Route|Mount|include_router|register_blueprint)\\(`,
)
const DECORATOR = new RegExp(`@[\\w.]+\\.(?:route\\(|(?:${VERBS})\\(\\s*["']/)`)

export const anyRouter: Framework = {
  name: ANY_ROUTER,
  languages: [...SCRIPTS, "python", "go"],
  hint: anyOf(sequence(RECEIVER, ROUTING_CALL), DECORATOR),
  read(file) {
    if (file.path.endsWith(".py")) {
      readPythonMounts(file)
      readDecoratedRoutes(file)
    } else if (file.path.endsWith(".go")) {
      readChiStyle(file)
      readGinStyle(file, -1)
    } else {
      for (const call of file.calls(/^(Koa)?Router$/)) {
        file.routers.make(call, ANY_ROUTER, { prefix: pathIn(call.args[0]?.entries?.get("prefix")) })
      }
      readExpressStyle(file)
    }
  },
  settle(site) {
    // Other libraries have such calls too, as in `@app.options(ACTION_ID)`. Only Go's routers take a path without a slash.
    const { context, route } = site
    const isWord = /^\w/.test(pathOf(context, context.file, route.path)) && context.file.surface.language !== "go"
    return isWord ? [] : underAutoload(site)
  },
}
