// Finds what can be deleted: a function or type that has no use, no line with its name that is unexplained, and no way
// of being run unnamed. Whatever is in doubt is left out, since a false finding costs more than a missed one.

import { isTypeKind, TYPE_KINDS } from "../../ir/facts"
import { conventionsOf } from "../../languages/registry"
import { heritageFrom, referencesTo } from "../../store/edges"
import { SymbolFlag, UseRole, UseStatus } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { parentSymbol, type SymbolRow, symbolsNamed, uncalledSymbols } from "../../store/symbols"
import type { StoredUse } from "../../store/use-list"
import { usesInFile } from "../../store/uses"
import { isManual } from "../files"
import { ancestorsOf } from "../inherited"
import { SiteFilter } from "../site-filter"
import { linesNaming, type NamingLine, subjectOf } from "../uses/standing"
import { Offers } from "./offers"
import { mayBePieced } from "./pieced-names"

const KINDS = ["function", "method", ...TYPE_KINDS]
const { decorated, abstract, implicit, test, inactive, local } = SymbolFlag
const REACHABLE = decorated | abstract | implicit | test | inactive | local
/** Anything else is an operator or the like, which no search could find. */
const PLAIN_NAME = /^[\p{L}_$#][\p{L}\p{N}_$]+$/u

/** By place. Each costs a text search, so they are found as they are asked for. */
export function* findUnused(snapshot: Snapshot, fileIds: number[]): Generator<SymbolRow> {
  const offers = new Offers(snapshot)
  for (const fileId of fileIds) {
    for (const symbol of uncalledSymbols(snapshot, fileId, { kinds: KINDS, withoutFlags: REACHABLE })) {
      if (!PLAIN_NAME.test(symbol.name) || isOpenToOthers(snapshot, symbol, offers)) continue
      if (isReferenced(snapshot, symbol) || isInPlace(snapshot, symbol) || standsIn(snapshot, symbol)) continue
      if (!mayBePieced(snapshot, symbol) && !mayBeNamed(snapshot, symbol)) yield symbol
    }
  }
}

function isInside({ fileId, line }: { fileId: number; line: number }, symbol: SymbolRow): boolean {
  return fileId === symbol.fileId && symbol.startLine <= line && line <= symbol.endLine
}

function isReferenced(snapshot: Snapshot, symbol: SymbolRow): boolean {
  return referencesTo(snapshot, symbol.key).some((edge) => !isInside(edge, symbol))
}

/** Whether code that the index does not hold could reach it: another project's, or that of a base class. */
function isOpenToOthers(snapshot: Snapshot, symbol: SymbolRow, offers: Offers): boolean {
  const isExported = (symbol.flags & SymbolFlag.exported) !== 0
  const holder = parentSymbol(snapshot, symbol)
  const isHook = conventionsOf(symbol.language).hooks?.test(symbol.file) === true
  if (symbol.kind !== "method" && !holder) return isHook || (isExported && offers.offers(symbol))
  if (isExported || !holder) return isExported
  if (holder.kind === "module") return false
  // A member of an object is there for whoever is handed the object.
  if (!isTypeKind(holder.kind) && holder.kind !== "impl") return true
  if (symbol.flags & SymbolFlag.private) return false
  const types = [holder, ...ancestorsOf(snapshot, holder).map(({ type }) => type)]
  return types.some((type) => hasOutsideBase(snapshot, type))
}

function hasOutsideBase(snapshot: Snapshot, { fileId, startLine, endLine }: SymbolRow): boolean {
  const isOutside = ({ role, status }: StoredUse): boolean => role === UseRole.inherit && status > UseStatus.guess
  return usesBetween(snapshot, fileId, startLine, endLine).some(isOutside)
}

/** A function that is a value where it stands, as in `listen(function ready() {})`, follows another name on its line. */
function isInPlace(snapshot: Snapshot, { fileId, line, key }: SymbolRow): boolean {
  const uses = usesBetween(snapshot, fileId, line, line)
  const own = uses.findIndex((use) => use.key === key)
  return uses.slice(0, Math.max(own, 0)).some(({ role }) => role === UseRole.call || role === UseRole.write)
}

/** An override, what may satisfy an interface, or one of several versions of which the calls reach only one. */
function standsIn(snapshot: Snapshot, symbol: SymbolRow): boolean {
  if (symbol.kind === "method" && heritageFrom(snapshot, symbol).length > 0) return true
  return symbolsNamed(snapshot, symbol.name).some(({ key, flags, fileId, container }) => {
    const isTwin = fileId === symbol.fileId && container === symbol.container
    return key !== symbol.key && (isTwin || (symbol.kind === "method" && flags & SymbolFlag.abstract))
  })
}

/** Strings, templates and configuration name code too. Comments and manuals keep nothing alive. */
function mayBeNamed(snapshot: Snapshot, symbol: SymbolRow): boolean {
  const { directive } = conventionsOf(symbol.language)
  const isEvidence = (hit: NamingLine): boolean => {
    switch (hit.standing) {
      case "elsewhere":
      case "external":
        return false
      case "comment":
        return directive?.test(hit.text) ?? false
      case "document":
        return !isManual(hit.file)
      default:
        return !isInside(hit, symbol)
    }
  }
  return linesNaming(snapshot, subjectOf(symbol.name, [symbol]), new SiteFilter(snapshot)).some(isEvidence)
}

function usesBetween(snapshot: Snapshot, fileId: number, first: number, last: number): StoredUse[] {
  return usesInFile(snapshot, fileId)?.list.between(first, last) ?? []
}
