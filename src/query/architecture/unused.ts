import { isTypeKind, TYPE_KINDS } from "../../ir/facts"
import { folderOf } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { edgesFrom, edgesTo, referencesTo, unresolvedEdges } from "../../store/edges"
import { Confidence, EdgeKind, SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsInFile, symbolsNamed, unreferencedSymbols } from "../../store/symbols"
import { isCommentLine } from "../comments"
import { matchingLines } from "../search/matching-lines"

const KINDS = ["function", "method", ...TYPE_KINDS]
const REACHABLE = SymbolFlag.exported | SymbolFlag.decorated | SymbolFlag.abstract
/** Called by a runtime or by what a compiler emits, or not named at all. */
const IMPLICIT =
  /^(main|init|_|default|__\w+|_\w+_|finalize|(read|write)(Object|Resolve|Replace|ObjectNoData))$|[^\w$#]/i
const HAS_BASE = /\b(extends|implements|for)\b|\w\s*\(\s*\w|\w\s*:\s*\w|\w\s+<\s+\w/
const PROSE = /\.(md|markdown|rst|txt|po)$/
const MAX_MENTIONS = 200

/**
 * Functions and types of production code that nothing can be seen to reach, by place. Whatever might be reached in a way
 * that the graph does not hold is left out. Each costs a text search, so they are found as they are asked for.
 */
export function* findUnused(snapshot: Snapshot, fileIds: number[]): Generator<SymbolRow> {
  for (const fileId of fileIds) {
    const candidates = unreferencedSymbols(snapshot, fileId, { kinds: KINDS, withoutFlags: REACHABLE })
    for (const symbol of candidates) {
      if (IMPLICIT.test(symbol.name) || isInPlace(symbol) || isOpenToOthers(snapshot, symbol)) continue
      if (referencesTo(snapshot, symbol.key).some(({ source }) => source !== symbol.id)) continue
      // Most are named nearby, which is much quicker to learn.
      const isNear = (path: string): boolean => folderOf(path) === folderOf(symbol.file)
      if (mayBeCalled(snapshot, symbol) || isMentioned(snapshot, symbol, isNear)) continue
      if (!isMentioned(snapshot, symbol, (path) => !isNear(path))) yield symbol
    }
  }
}

/** A function that is a value where it stands: a named callback, or a member of an object literal. */
function isInPlace({ signature, name, kind }: SymbolRow): boolean {
  const before = signature.slice(0, Math.max(0, signature.lastIndexOf(`${name}(`)))
  return (
    kind === "function" && (signature.startsWith(`${name}:`) || /(=|\(|,|\breturn)\s*(async )?function\b/.test(before))
  )
}

/** An override, or a member of an exported type. A base outside the project has no symbols, so it might have any method. */
function isOpenToOthers(snapshot: Snapshot, symbol: SymbolRow): boolean {
  if (edgesFrom(snapshot, symbol).some(({ kind }) => kind === EdgeKind.overrides)) return true
  if (symbol.depth === 0 || /\bprivate\b/.test(symbol.signature) || symbol.name.startsWith("#")) return false
  const holder = symbolsInFile(snapshot, symbol.fileId).findLast(
    ({ depth, startLine }) => depth === symbol.depth - 1 && startLine <= symbol.startLine,
  )
  const inType = holder !== undefined && (isTypeKind(holder.kind) || holder.kind === "impl")
  if (!inType) return symbol.kind === "method"
  const isPublished = holder.flags & SymbolFlag.exported && !symbol.name.startsWith("_")
  return !!isPublished || HAS_BASE.test(holder.signature)
}

function mayBeCalled(snapshot: Snapshot, { name, fileId }: SymbolRow): boolean {
  if (unresolvedEdges(snapshot, name).length > 0) return true
  const text = fileText(snapshot, fileId)
  // A name that is put together, as in getattr(self, "_handle_" + kind).
  const prefixes = [...name.matchAll(/(?<=[a-z])_/g)].map(({ index }) => RegExp.escape(name.slice(0, index + 1)))
  return prefixes.length > 0 && new RegExp(`["'\`](${prefixes.join("|")})["'%{$]`).test(text)
}

/** Whether its name stands anywhere, be it in a string or a template, that a namesake does not account for. */
function isMentioned(snapshot: Snapshot, symbol: SymbolRow, where: (path: string) => boolean): boolean {
  const hits = matchingLines(snapshot, { word: symbol.name }, (path) => where(path) && !PROSE.test(path), MAX_MENTIONS)
  if (hits.length === MAX_MENTIONS) return true
  const explained = new Set<string>()
  for (const namesake of symbolsNamed(snapshot, symbol.name)) {
    // A method may be there to satisfy an interface, or to stand in for another of its name.
    const isApart = symbol.kind !== "method" && !(namesake.flags & SymbolFlag.abstract)
    if (isApart) explained.add(`${namesake.file}:${namesake.line}`)
    // A namesake beside it may be its variant for another platform, of which calls resolve to only one.
    const isBeside = folderOf(namesake.file) === folderOf(symbol.file)
    for (const { file, line, confidence } of edgesTo(snapshot, namesake.key)) {
      const isOwn = file === namesake.file && file !== symbol.file
      if (confidence === Confidence.certain && (isOwn || !isBeside)) explained.add(`${file}:${line}`)
    }
  }
  return hits.some(({ file, line, text }) => {
    const isInside = file === symbol.file && symbol.startLine <= line && line <= symbol.endLine
    const isRemark = isCommentLine(text) && !/^\/\/(go:|export )/.test(text)
    return !isInside && !isRemark && !explained.has(`${file}:${line}`)
  })
}
