// A file's IR beside what the index made of it, for finding out why an edge is missing. The row
// `12:7 call save  ?.save() → unresolved` says that the call was seen, and that its receiver's type was not known.

import { decodeBody, decodeSurface } from "../ir/codec"
import { type Decl, Flag } from "../ir/facts"
import { type Occurrence, OccurrenceFlag } from "../ir/occurrence"
import { printExpr } from "../ir/print"
import { CairnError } from "../platform/errors"
import { labelOf, type StoredFile, UseRole, UseStatus } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { symbolByKey } from "../store/symbols"
import type { StoredUse } from "../store/use-list"
import { factBytes, usesInFile } from "../store/uses"
import { qualifiedName } from "./symbols"

export interface Fact {
  /** A declaration's kind, `binding`, `loads` for a module that is loaded, or an occurrence's role. */
  kind: string
  name: string
  /** A binding has no place. */
  line?: number
  column?: number
  flags: string[]
  expression?: string
  outcomes?: string[]
}

/** Bindings first, then by line. With `line`, what stands on it, and the bindings that it names. */
export function inspectFile(snapshot: Snapshot, file: StoredFile, line: number | undefined): Fact[] {
  const bytes = factBytes(snapshot, file.id)
  if (!bytes) {
    const reason = file.reason ?? (file.language ? "it has changed since this snapshot" : "it is in no known language")
    throw new CairnError("not_found", `the index has no facts of ${file.path}: ${reason}`)
  }
  const { decls, bindings } = decodeSurface(bytes.surface)
  const { occurrences, imports, lines } = decodeBody(bytes.body)
  const list = usesInFile(snapshot, file.id)?.list
  const isWanted = (fact: { line?: number }): boolean => line === undefined || fact.line === line
  const occurrenceFact = (occurrence: Occurrence): Fact => {
    const { role, name, line, column, flags, target } = occurrence
    const uses = list?.between(line, line).filter((use) => use.column === column && use.length === name.length) ?? []
    const outcomes = uses.map((use) => outcomeOf(snapshot, use))
    return {
      kind: role,
      name,
      line,
      column,
      flags: namesOf(flags, OccurrenceFlag),
      expression: printExpr(target, decls),
      outcomes,
    }
  }
  const placed: Fact[] = [
    ...decls.map((decl, index) => ({ ...declarationFact(decl, decls), line: lines[index] })).filter(isWanted),
    ...imports
      .filter(isWanted)
      .map(({ line, target }) => ({ kind: "loads", name: "", line, flags: [], expression: printExpr(target, decls) })),
    ...occurrences.filter((occurrence) => occurrence.role !== "declare" && isWanted(occurrence)).map(occurrenceFact),
  ]
  const named = new Set(placed.map(({ name }) => name)).add("*")
  const bound = bindings
    .filter(({ name }) => line === undefined || named.has(name))
    .map(({ name, value, visible }) => ({
      kind: "binding",
      name,
      flags: [visible],
      expression: printExpr(value, decls),
    }))
  return [...bound, ...placed.sort((one, other) => Number(one.line) - Number(other.line))]
}

function declarationFact({ kind, name, flags, type, bases }: Decl, decls: Decl[]): Fact {
  const parts = [type && printExpr(type, decls), ...(bases ?? []).map((base) => `base ${printExpr(base, decls)}`)]
  return { kind, name, flags: namesOf(flags, Flag), expression: parts.filter(Boolean).join(", ") || undefined }
}

function outcomeOf(snapshot: Snapshot, { role, status, key, library }: StoredUse): string {
  const verdict = labelOf(UseStatus, status)
  if (library) return `${verdict} ${library.from}:${library.name}`
  const target = status <= UseStatus.guess && symbolByKey(snapshot, key)
  return target
    ? `${verdict} ${labelOf(UseRole, role)} of ${qualifiedName(target)} (${target.file}:${target.line})`
    : verdict
}

function namesOf(flags: number, table: Record<string, number>): string[] {
  return Object.entries(table).flatMap(([name, bit]) => (flags & bit ? name : []))
}
