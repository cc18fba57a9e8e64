import { declared, member } from "../../ir/expr"
import { type Framework, SCRIPTS } from "../framework"
import { pathOfParts } from "../http/paths"
import { dependsOn, exportedRoute, pageRoute, readBasePath, urlOfFolder, verbExports } from "./file-routes"

const ROUTE_FILE = /(?:^|\/)src\/routes\/((?:.*\/)?)\+(server\.[jt]s|page(?:@[^/]*)?\.svelte|page(?:\.server)?\.[jt]s)$/
/** `[x+2e]well-known` is `.well-known`. */
const ESCAPE = /\[[xu]\+([\da-f]{2,4})\]/gi
const CONFIG = /(?:^|\/)svelte\.config\.\w+$/
const BASE_PATH = "sveltekit base path"

export const sveltekit: Framework = {
  name: "sveltekit",
  languages: SCRIPTS,
  paths: new RegExp(`${ROUTE_FILE.source}|${CONFIG.source}`),
  read(file) {
    if (CONFIG.test(file.path)) return readBasePath(file, BASE_PATH, "kit", "paths", "base")
    const [, folder = "", name = ""] = ROUTE_FILE.exec(file.path) ?? []
    const path = urlOfFolder(folder).replace(ESCAPE, (_, code: string) =>
      String.fromCharCode(Number.parseInt(code, 16)),
    )
    if (name.startsWith("server")) {
      exportedRoute(file, "fallback", "any", path)
      return verbExports(file, path)
    }
    if (name.endsWith(".svelte")) return pageRoute(file, path)
    exportedRoute(file, "load", "get", path)
    const actions = file.decls.find((decl) => decl.name === "actions" && decl.parent < 0)
    const written = file.assignments.find((assignment) => assignment.name === "actions")?.value.entries ?? []
    for (const [action, at] of actions ? written : []) {
      if (action.startsWith("...")) continue
      const handler = actions && [member(declared(actions.index), action)]
      const start = { start: at.start, line: at.line, end: at.start, endLine: at.line }
      file.routeOver(start, start, -1, {
        methods: ["post"],
        path: [action === "default" ? path : `${path}?/${action}`],
        handler,
      })
    }
  },
  settle(route) {
    const [base = ""] = route.prefixesOf(BASE_PATH)
    return dependsOn(route, "@sveltejs/kit") ? [pathOfParts(base, route.path)] : []
  },
}
