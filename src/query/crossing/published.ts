// The names under which other projects can reach a project's symbols: a package that they import, a route that they
// request, or a gRPC service that they call.
import { isCallableKind } from "../../ir/facts"
import { conventionsOf } from "../../languages/registry"
import { fileText } from "../../store/chunks"
import { fileAt } from "../../store/files"
import { FileRole, SymbolFlag } from "../../store/model"
import { allRoutes } from "../../store/routes"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsNamed } from "../../store/symbols"
import { wiresOf } from "../../store/wires"
import { isCodeSymbol, type PublicSymbol } from "../symbols"
import { findSymbols } from "../targets"

export interface Published {
  symbol: PublicSymbol
  /** What an import of it starts with. */
  specifier?: string
  /** Whether nothing else in that package has its name. */
  isSole: boolean
  services: string[]
}

export interface Publication {
  symbols: Published[]
  /** All of the project's, since a request goes to the one that fits it best. `ids` are of the symbols that it reaches. */
  routes: { method: string; path: string; ids: string[] }[]
}

export function publicationOf(snapshot: Snapshot, asked: PublicSymbol[]): Publication {
  const specifierOf = specifiers(snapshot)
  const served = wiresOf(snapshot, "service")
  const rows = new Map(asked.map(({ id, kind }) => [id, kind === "file" ? undefined : findSymbols(snapshot, id)[0]]))
  const symbols = asked.map((symbol): Published => {
    const row = rows.get(symbol.id)
    const specifier = !row || isImportable(row) ? specifierOf(symbol.file) : undefined
    const isNamesake = (other: SymbolRow): boolean => isImportable(other) && specifierOf(other.file) === specifier
    const namesakes = new Set(
      symbolsNamed(snapshot, symbol.name)
        .filter(isNamesake)
        .map(({ file, container }) => `${file} ${container}`),
    )
    const holder = row && isCallableKind(row.kind) ? row.container.replace(/.*\./, "") : undefined
    const isContract = holder && row?.language === "protobuf"
    const services = isContract ? [holder] : served.flatMap(({ scope, key }) => (key === holder ? scope : []))
    return { symbol, specifier, isSole: namesakes.size === 1, services }
  })
  const routes = allRoutes(snapshot).filter(({ role }) => role !== FileRole.test)
  const idsByRow = new Map([...rows].flatMap(([id, row]) => (row ? [[row.id, id] as const] : [])))
  const idsByKey = new Map([...rows].flatMap(([id, row]) => (row ? [[row.key, id] as const] : [])))
  return {
    symbols,
    routes: routes.map(({ id, method, path, handler }) => {
      const ids = [idsByRow.get(id), idsByKey.get(handler ?? -1)].filter((each) => each !== undefined)
      return { method, path, ids }
    }),
  }
}

function isImportable(symbol: SymbolRow): boolean {
  const isHidden = (symbol.flags & (SymbolFlag.local | SymbolFlag.private)) !== 0
  return isCodeSymbol(symbol) && symbol.kind !== "route" && symbol.role !== FileRole.test && !isHidden
}

function specifiers(snapshot: Snapshot): (path: string) => string | undefined {
  const texts = new Map<string, string | undefined>()
  const read = (path: string): string | undefined =>
    texts.getOrInsertComputed(path, () => {
      const file = fileAt(snapshot, path)
      return file && fileText(snapshot, file.id)
    })
  const known = new Map<string, string | undefined>()
  return (path) =>
    known.getOrInsertComputed(path, () => conventionsOf(fileAt(snapshot, path)?.language).publishedAs?.(path, read))
}
