// Turns what the resolver found in a file into what the store keeps: one packed list of all its uses, and a row for
// each call that has a target, each base and each import.
import type { PlacedRoute } from "../frameworks/http/table"
import type { WiredLinks } from "../frameworks/link"
import { has } from "../ir/facts"
import { OccurrenceFlag, RULE_SHIFT } from "../ir/occurrence"
import { hash53 } from "../platform/hash"
import type { ImportedFile, Links } from "../resolve/link"
import type { Use } from "../resolve/occurrences"
import { scopesOf } from "../resolve/scopes"
import type { Sym } from "../resolve/values"
import {
  Confidence,
  EDGE_NUMBERS,
  EdgeKind,
  type EdgeRecord,
  fileKey,
  type LinkRecord,
  type ListRecord,
  nameKey,
  type PackageImportRecord,
  type RouteRecord,
  symbolKey,
  USE_RULE_SHIFT,
  UseFlag,
  UseRole,
  UseStatus,
  type WireRecord,
} from "../store/model"
import { UseListWriter } from "../store/use-list"

const symbolKeys = new WeakMap<Sym, number>()

export function recordOf(links: WiredLinks): Omit<LinkRecord, "lookups"> {
  const rows = rowsOf(links)
  const list = listOf(links)
  // A name follows from its key, so the numbers say it all.
  const edges = new Float64Array(rows.length * EDGE_NUMBERS)
  for (const [at, { numbers }] of rows.entries()) edges.set(numbers, at * EDGE_NUMBERS)
  const routes = links.routes.map(routeRecordOf)
  const wires = links.wires.map(
    ({ kind, line, scope, key, isSure }): WireRecord => [kind, line, scope, key, Number(isSure)],
  )
  const packageImports = distinct(links.imports)
    .filter(({ of }) => of === "package")
    .map(({ line, source, path }): PackageImportRecord => [line, source, path])
  const parts = [hash53(new Uint8Array(edges.buffer)), hash53(list.packed), routes, wires, packageImports]
  const edgesHash = hash53(parts.join(" "))
  return { edges, names: rows.map(({ name }) => name), list, routes, wires, packageImports, edgesHash }
}

function distinct(imports: ImportedFile[]): ImportedFile[] {
  return [...new Map(imports.map((found) => [`${found.line} ${found.path}`, found])).values()]
}

function routeRecordOf({ symbol, method, path, framework, handler }: PlacedRoute): RouteRecord {
  return [symbol.index, method, path, framework, handler ? keyOf(handler) : null]
}

/** In the order of their lines. */
function rowsOf({ uses, heritage, imports }: Links): { numbers: EdgeRecord; name: string | null }[] {
  const rows: ReturnType<typeof rowsOf> = []
  for (const { line, source, kind, target } of heritage) {
    rows.push({ numbers: [line, source, EdgeKind[kind], 0, Confidence.certain, keyOf(target)], name: null })
  }
  for (const { line, source, of, path } of distinct(imports)) {
    if (of === "package") continue
    const isExternal = of === "external"
    const confidence = isExternal ? Confidence.external : Confidence.certain
    const target = isExternal ? nameKey(path) : fileKey(path)
    rows.push({ numbers: [line, source, EdgeKind.import, 0, confidence, target], name: path })
  }
  for (const use of uses) {
    const { occurrence, role, outcome } = use
    if (role !== "call" || !("target" in outcome)) continue
    const { line, source } = occurrence
    const target = keyOf(outcome.target)
    rows.push({ numbers: [line, source, EdgeKind.call, flagsOf(use), Confidence[outcome.status], target], name: null })
  }
  return rows.sort((one, other) => one.numbers[0] - other.numbers[0])
}

function listOf({ uses, heritage }: Links): ListRecord {
  const writer = new UseListWriter()
  const places = new Map<Sym | string, number>()
  const inherited = Map.groupBy(heritage, ({ line }) => line)
  /** By target and role: the last line that has such a use for certain. */
  const lastLines: number[] = []
  for (const use of uses) {
    const { occurrence, role, outcome } = use
    const { line, column, name, source } = occurrence
    const place = placeOf(use, places, writer)
    let flags = flagsOf(use)
    if ("target" in outcome && role !== "call") {
      const kindOfUse = place * ROLE_COUNT + UseRole[role]
      const isBase = role !== "declare" && inherited.get(line)?.some(({ target }) => target === outcome.target)
      if (isBase || lastLines[kindOfUse] === line) flags |= UseFlag.repeat
      if (outcome.status === "certain") lastLines[kindOfUse] = line
    }
    const status = UseStatus[outcome.status]
    writer.add({ line, column, length: name.length, role: UseRole[role], status, flags, source }, place)
  }
  return writer.finish()
}

const ROLE_COUNT = Object.keys(UseRole).length

/** Where a use's target is in the list's table, to which it is added when it is first met. */
function placeOf({ occurrence, outcome }: Use, places: Map<Sym | string, number>, writer: UseListWriter): number {
  const { name } = occurrence
  if ("target" in outcome) {
    const { target } = outcome
    return places.get(target) ?? places.getOrInsert(target, writer.addTarget({ key: keyOf(target), name: null }))
  }
  const found = outcome.status === "external" ? outcome.library : undefined
  const library = found?.from === undefined ? undefined : { name: found.name, from: found.from }
  const identity = library ? `${name}\0${library.name}\0${library.from}` : name
  return places.get(identity) ?? places.getOrInsert(identity, writer.addTarget({ key: nameKey(name), name, library }))
}

function flagsOf({ occurrence }: Use): number {
  return (
    (has(occurrence, OccurrenceFlag.super) ? UseFlag.super : 0) |
    (has(occurrence, OccurrenceFlag.qualified) ? UseFlag.qualified : 0) |
    (has(occurrence, OccurrenceFlag.implicit) ? UseFlag.implicit : 0) |
    (has(occurrence, OccurrenceFlag.local) ? UseFlag.local : 0) |
    (has(occurrence, OccurrenceFlag.annotation) ? UseFlag.annotation : 0) |
    ((occurrence.flags >> RULE_SHIFT) << USE_RULE_SHIFT)
  )
}

function keyOf(symbol: Sym): number {
  return symbolKeys.getOrInsertComputed(symbol, computeKey)
}

function computeKey({ file, index }: Sym): number {
  const { qualifiedName, duplicate } = scopesOf(file).identity(index)
  return symbolKey(file.path, qualifiedName, duplicate)
}
