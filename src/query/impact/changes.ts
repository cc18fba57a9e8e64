import { importsOfFile } from "../../store/edges"
import { fileAt, filesUnder } from "../../store/files"
import { type StoredFile, SymbolFlag, type SymbolRecord } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { filesNamed, projectPath } from "../files"
import { enclosingSymbol, isCodeSymbol } from "../symbols"
import { findSymbols, missingSymbol } from "../targets"
import type { Edit } from "./edits"
import { isFile, topLevelAt, topLevelOf, type Unit, type Units } from "./units"

export interface Change {
  unit: Unit
  change: Edit["status"] | "named"
  /** For a file: any of its symbols may behave differently. */
  whole?: boolean
}

/** Symbols, files and folders that a caller names as changed. */
export function changesNamed(snapshot: Snapshot, units: Units, target: string): Change[] {
  const named = filesNamed(snapshot, target)
  const symbols = named.length > 0 ? [] : findSymbols(snapshot, target)
  const files = named.length + symbols.length > 0 ? named : filesUnder(snapshot, projectPath(snapshot, target))
  if (files.length + symbols.length === 0) throw missingSymbol(snapshot, target)
  const members = symbols.flatMap((type) => units.membersOf(type))
  return [...files.map(topLevelOf), ...symbols, ...members.filter(({ flags }) => !(flags & SymbolFlag.local))].map(
    (unit) => ({ unit, change: "named", whole: isFile(unit) }),
  )
}

/** The symbols whose lines an edit touches, those that it deletes, and its file if it touches lines outside all. */
export function changesOf(
  snapshot: Snapshot,
  units: Units,
  { path, status, added, removed, formerSymbols }: Edit,
): Change[] {
  const file = fileAt(snapshot, path)
  const top = topLevelAt(snapshot, path)
  const former = formerSymbols.map((record) => formerUnit(top, record)).filter(isCodeSymbol)
  const present = file ? units.inFile(file.id).filter(isCodeSymbol) : []
  const formerKeys = new Set(former.map(({ key }) => key))
  const byKey = new Map(present.map((one) => [one.key, one]))
  const touched = [
    ...added.map((line) => enclosingSymbol(present, line)),
    ...removed.map((line) => enclosingSymbol(former, line)).map((old) => old && (byKey.get(old.key) ?? old)),
    ...former.filter(({ key }) => !byKey.has(key)),
  ]
  const changeOf = (unit: Unit): Change["change"] => {
    if (!byKey.has(unit.key)) return "deleted"
    return formerKeys.has(unit.key) ? "modified" : "added"
  }
  const changes = [...new Set(touched.filter((unit) => unit !== undefined))]
    .map((unit): Change => ({ unit, change: changeOf(unit) }))
    .filter(({ unit, change }) => change === "modified" || !(unit.flags & SymbolFlag.local))
  const outside = added.filter((line) => !enclosingSymbol(present, line))
  const isTopChanged =
    status === "deleted" ||
    !file?.language ||
    (touched.includes(undefined) && (changes.length === 0 || !onlyImports(snapshot, file, outside)))
  return isTopChanged ? [{ unit: top, change: status, whole: true }, ...changes] : changes
}

/** Imports change along with the symbols that need them, and would otherwise make every edit one of the whole file. */
function onlyImports(snapshot: Snapshot, file: StoredFile, lines: number[]): boolean {
  const imports = importsOfFile(snapshot, file.id)
  if (lines.length === 0) return imports.length > 0
  const [first] = imports
  const last = imports.findLast(({ source }) => source === null)
  if (!first || !last) return false
  return lines.every((line) => first.line - 1 <= line && line <= last.line + 1)
}

function formerUnit(top: Unit, record: SymbolRecord): Unit {
  const [key, name, container, kind, line, startLine, endLine, depth, flags, signature, doc] = record
  return { ...top, key, name, container, kind, line, startLine, endLine, depth, flags, signature, doc }
}
