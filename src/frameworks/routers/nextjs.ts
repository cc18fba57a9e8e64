import { type Framework, SCRIPTS } from "../framework"
import { pathOfParts } from "../http/paths"
import {
  dependsOn,
  exportedRoute,
  pageRoute,
  pathInPackage,
  readBasePath,
  urlOfFolder,
  verbExports,
} from "./file-routes"

const CONFIG = /(?:^|\/)next\.config\.\w+$/
const BASE_PATH = "nextjs base path"
const IN_APP = /(?:^|\/)app\/((?:.*\/)?)(route|page)\.[jt]sx?$/
const IN_PAGES = /(?:^|\/)pages\/(.*?)(?:\/?\bindex)?\.[jt]sx?$/
/** What is private, and what only stands in for another route during navigation, as `(.)photo` does. */
const UNSERVED = /^(src\/)?(app(\/.*)?\/(_|\(\.+\))|pages\/_)/

export const nextjs: Framework = {
  name: "nextjs",
  languages: SCRIPTS,
  paths: new RegExp(`${IN_APP.source}|${IN_PAGES.source}|${CONFIG.source}`),
  read(file) {
    if (CONFIG.test(file.path)) return readBasePath(file, BASE_PATH, "basePath")
    const path = urlOf(file.path)
    const role = IN_APP.exec(file.path)?.[2]
    if (role === "route") verbExports(file, path)
    else if (role === "page") pageRoute(file, path)
    else exportedRoute(file, "default", /^\/api(\/|$)/.test(path) ? "any" : "get", path)
  },
  // Only now is it known where the package starts, which may itself be in a folder named `app`.
  settle(route) {
    const own = pathInPackage(route)
    const isServed = /^(src\/)?(app|pages)\//.test(own) && nextjs.paths?.test(own) && !UNSERVED.test(own)
    const [base = ""] = route.prefixesOf(BASE_PATH)
    return isServed && dependsOn(route, "next") ? [pathOfParts(base, urlOf(own).replaceAll("%5F", "_"))] : []
  },
}

const urlOf = (path: string): string => urlOfFolder((IN_APP.exec(path) ?? IN_PAGES.exec(path))?.[1] ?? "")
