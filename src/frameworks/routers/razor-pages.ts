// A Blazor component's `@page` states its path. A Razor page's follows from its place under `Pages`, and its model has
// a method for each request: `OnGet`, or for `?handler=Update`, `OnPostUpdate`.
import { declared } from "../../ir/expr"
import type { Extent } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathOfParts } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

const PAGE_DIRECTIVE = /^[ \t]*@page\b[ \t]*(?:"([^"\n]*)")?[ \t]*$/gm
const PAGE_FILE = /(?:^|\/)(?:Areas\/(\w+)\/)?Pages\/(.*?)(?:\bIndex)?\.cshtml(\.cs)?$/
const HANDLER = /^On(Get|Post|Put|Patch|Delete|Head)(\w*?)(?:Async)?$/

const pageKey = (path: string): string => `razor page ${path.replace(/\.cs$/, "")}`
const modelKey = (path: string): string => `${pageKey(path)} has OnGet`

export const razorPages: Framework = {
  name: "razor",
  languages: ["razor", "csharp"],
  hint: /^[ \t]*@page\b/m,
  paths: /\.cshtml\.cs$/,
  read(file) {
    if (!file.path.endsWith(".cs")) readDirectives(file)
    for (const { index, name, kind, start, line } of PAGE_FILE.test(file.path) ? [...file.decls] : []) {
      const [, method, handler] = (kind === "method" && HANDLER.exec(name)) || []
      if (!method) continue
      const at = { start, end: start, line, endLine: line }
      const router = file.routers.shared(pageKey(file.path))
      if (method === "Get" && !handler) file.routers.tie("own", file.routers.shared(modelKey(file.path)), NO_ROUTER)
      file.routeOver(at, at, index, { router, methods: [method], path: [], name: handler, handler: [declared(index)] })
    }
  },
  settle({ context, symbol, route, path, prefixesOf }) {
    const isModel = symbol.decl.parent >= 0
    if (isModel) return [route.name ? `${path}?handler=${route.name}` : path]
    return prefixesOf(modelKey(context.file.path)).length > 0 ? [] : [path]
  },
}

function readDirectives(file: FrameworkFile): void {
  const [isPage, area = "", folder = ""] = PAGE_FILE.exec(file.path) ?? []
  const component = file.decls.find(({ kind }) => kind === "class")
  for (const { 0: written, 1: template = "", index } of file.source.matchAll(PAGE_DIRECTIVE)) {
    const isAbsolute = /^~?\//.test(template)
    if (!isAbsolute && !isPage) continue
    const path = isAbsolute ? template.replace(/^~/, "") : pathOfParts(area, folder, template)
    const line = file.lineOf(index)
    const at: Extent = { start: index, end: index + written.length, line, endLine: line }
    file.routers.tie("own", file.routers.shared(pageKey(file.path)), NO_ROUTER, [path])
    file.routeOver(at, at, -1, {
      methods: ["get"],
      path: [path],
      handler: component ? [declared(component.index)] : [],
    })
  }
}
