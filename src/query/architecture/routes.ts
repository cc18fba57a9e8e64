import { isCallableKind } from "../../ir/facts"
import { fileText } from "../../store/chunks"
import type { EdgeRow } from "../../store/edges"
import { edgesOfFile } from "../../store/edges"
import { filesUnder } from "../../store/files"
import { Confidence, EdgeKind, FileRole, type StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolByKey, symbolsInFile } from "../../store/symbols"
import { filesNamed } from "../files"
import { matchingLines } from "../search/matching-lines"
import { byPlace, type PublicSymbol, toPublic } from "../symbols"
import { type Argument, literals } from "./call-text"
import { FRAMEWORKS, type Framework, joinRoute, type Mount } from "./frameworks"

export interface Route {
  method: string
  path: string
  framework: string
  file: string
  line: number
  /** Null where it is written in place, or is not the project's. */
  handler: PublicSymbol | null
}

/** A router by the variable that holds it. Without one, it stands for every router of its file. */
interface RouterName {
  file: string
  router?: string
}

type PlacedMount = Mount & { file: string; target: RouterName }

/** The HTTP routes of production code, read from its text, with the prefixes under which their routers are mounted. */
export function findRoutes(snapshot: Snapshot): Route[] {
  const files = routeFiles(snapshot)
  const mounts = files.flatMap((file) =>
    file.framework
      .mounts(file.text)
      .map((mount) => ({ ...mount, file: file.path, target: file.routerOf(mount.child) })),
  )
  return files
    .flatMap((file) =>
      file.framework.routes(file.text).flatMap(({ router, methods, path, start, handler }) => {
        const line = file.lineAt(start)
        const symbol = handler ? file.symbolOf(handler) : file.functionAfter(line)
        const place = {
          framework: file.framework.name,
          file: file.path,
          line,
          handler: symbol ? toPublic(symbol) : null,
        }
        // Only Python's frameworks tell `/users` from `/users/`.
        const own = path === "/" && !file.path.endsWith(".py") ? "" : path
        return prefixesOf({ file: file.path, router }, mounts).flatMap((prefix) =>
          methods.map((method) => ({ method, path: joinRoute(prefix, own), ...place })),
        )
      }),
    )
    .sort(byPlace)
}

function prefixesOf({ file, router }: RouterName, mounts: PlacedMount[]): string[] {
  const own = mounts.filter(({ target }) => target.file === file && (target.router ?? router) === router)
  const inner = own.find(({ parent }) => parent === undefined)?.prefix ?? ""
  const others = mounts.filter((mount) => !own.includes(mount))
  const mounted = own
    .filter(({ parent }) => parent !== undefined)
    .flatMap((mount) =>
      prefixesOf({ file: mount.file, router: mount.parent }, others).map((outer) =>
        [mount.prefix, mount.replaces ? "" : inner].reduce(joinRoute, outer),
      ),
    )
  return mounted.length > 0 ? [...new Set(mounted)] : [inner]
}

/** A file belongs to a framework that it imports, or else to one that the project does. */
function routeFiles(snapshot: Snapshot): RouteFile[] {
  const sources = new Map(
    filesUnder(snapshot, "").flatMap((file) => (file.role === FileRole.source ? [[file.path, file]] : [])),
  )
  const chosen = new Map<string, Framework>()
  for (const framework of FRAMEWORKS) {
    const filesWith = (line: RegExp): Set<string> =>
      new Set(
        matchingLines(snapshot, line, (path) => framework.files.test(path) && sources.has(path)).map(
          ({ file }) => file,
        ),
      )
    const importing = filesWith(framework.imported)
    if (importing.size === 0) continue
    for (const path of filesWith(framework.marker))
      if (importing.has(path) || !chosen.has(path)) chosen.set(path, framework)
  }
  return [...chosen].map(([path, framework]) => new RouteFile(snapshot, sources.get(path)!, framework))
}

/** Turns the expressions of a file into symbols, by the edges on their lines. */
class RouteFile {
  readonly path: string
  readonly text: string
  private readonly edges: EdgeRow[]
  private readonly symbols: SymbolRow[]

  constructor(
    private readonly snapshot: Snapshot,
    file: StoredFile,
    readonly framework: Framework,
  ) {
    this.path = file.path
    this.text = fileText(snapshot, file.id)
    this.edges = edgesOfFile(snapshot, file.id).filter(({ confidence }) => confidence <= Confidence.guess)
    this.symbols = symbolsInFile(snapshot, file.id)
  }

  lineAt(offset: number): number {
    return this.text.slice(0, offset).split("\n").length
  }

  functionAfter(line: number): SymbolRow | undefined {
    return this.symbols.find((symbol) => symbol.line >= line && isCallableKind(symbol.kind))
  }

  /** In `guard(views.Page.as_view())` it is `Page`: the last name that is the project's. */
  symbolOf({ text, start }: Argument): SymbolRow | undefined {
    if (/=>|^(async\s+)?(function|func|lambda)\b/.test(text)) return undefined
    const [first, last] = [this.lineAt(start), this.lineAt(start + text.length)]
    const edges = this.edges.filter(({ line, kind }) => first <= line && line <= last && kind <= EdgeKind.reference)
    const used = edges.flatMap(({ target }) => symbolByKey(this.snapshot, target) ?? [])
    const names = text.replace(/\.(as_view|bind)\(.*/s, "").match(/[\w$]+/g) ?? []
    const written = this.text
      .split("\n")
      .slice(first - 1, last)
      .join()
      .match(/[\w$]+/g)
    return (
      names.flatMap((name) => used.find((symbol) => symbol.name === name) ?? []).at(-1) ??
      this.symbols.find(({ name }) => name === text) ??
      used.findLast(({ name }) => !written?.includes(name)) // imported under another name
    )
  }

  routerOf(child: Argument): RouterName {
    const module = child.text.match(/^include\(\(?\s*["']([\w.]+)["']/)?.[1]
    if (module) return { file: filesNamed(this.snapshot, `${module.replaceAll(".", "/")}.py`)[0]?.path ?? "" }
    const symbol = this.symbolOf(child)
    if (symbol && symbol.file !== this.path) return { file: symbol.file, router: this.importedRouter(symbol) }
    const name = literals(child)[0] ?? child.text.split(".")[0]!
    const lines = this.text.split("\n")
    const mention = new RegExp(`(?<![\\w$/])${RegExp.escape(name)}(?![\\w$])`)
    const imported = this.edges.find(
      ({ kind, line }) => kind === EdgeKind.import && mention.test(lines[line - 1] ?? ""),
    )
    return imported ? { file: imported.name! } : { file: this.path, router: child.text }
  }

  private importedRouter({ name, kind }: SymbolRow): string | undefined {
    return isCallableKind(kind) || name === "default" ? undefined : name
  }
}
