// Credits the code that a question points at outright: by a name, a message, a stack frame, a path or a route.

import { isCallableKind } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import { usesOf } from "../../store/edges"
import type { FileRange } from "../../store/files"
import { EdgeKind } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsByIds, symbolsByKeys, symbolsInFile } from "../../store/symbols"
import { routesServing } from "../routes"
import type { Hit } from "../search/text-search"
import { isTestSymbol } from "../site-filter"
import { enclosingSymbol } from "../symbols"
import { addTo, best } from "../tally"
import { findSymbols } from "../targets"
import { FileTable, symbolsIn } from "./file-table"
import { usersOf } from "./neighbours"
import type { Place } from "./places"
import type { Pool, Ranked } from "./pool"
import type { Question } from "./question"
import { linesQuoting, linesSpelling } from "./quotes"
import { WEIGHTS } from "./weights"

const MAX_NAMESAKES = 6
const MAX_FRAMES = 8
const MAX_PATHS = 8
const MAX_SETTINGS = 4
/** How many symbols stand for a file that is named. */
const PER_FILE = 4

/** Adds to the `exact` part of scores. It returns what the files that are pointed at have earned, by their ids. */
export function creditEvidence(pool: Pool, question: Question): Map<number, number> {
  const evidence = new Evidence(pool)
  const unknown = [...question.names].filter(([name, stress]) => !evidence.addName(name, stress, question))
  for (const [name, stress] of best(unknown, ([, stress]) => stress, MAX_SETTINGS)) evidence.addSetting(name, stress)
  for (const [quote, stress] of question.quotes) evidence.addQuote(quote, stress)
  for (const route of question.routes) evidence.addRoute(route)
  evidence.addFrames(question.frames)
  evidence.addPaths(question.paths)
  return evidence.files
}

/** What a name means. `cart.total` may be any `total`, since `cart` is the reporter's variable or a re-export. */
export function symbolsMeant(snapshot: Snapshot, name: string): SymbolRow[] {
  const whole = findSymbols(snapshot, name)
  const last = name.split(/\.|::|#|->/).at(-1) ?? name
  const found = whole.length > 0 || last === name ? whole : findSymbols(snapshot, last)
  return preferring(found, (symbol) => !isTestSymbol(symbol))
}

class Evidence {
  readonly files = new Map<number, number>()
  private readonly snapshot: Snapshot
  private readonly table: FileTable

  constructor(private readonly pool: Pool) {
    this.snapshot = pool.snapshot
    this.table = FileTable.of(pool.snapshot)
  }

  /** Whether the name is a symbol's or a module's. */
  addName(name: string, stress: number, { names, words }: Question): boolean {
    const modules = name.includes(".") ? this.table.meantBy(name.replaceAll(".", "/")) : []
    if (modules.length > 0) this.creditFiles(modules, WEIGHTS.exact.path * Math.sqrt(stress))
    if (modules.length > 0 || this.table.meantBy(name).some(({ path }) => path.endsWith(name))) return true
    const named = symbolsMeant(this.snapshot, name).filter(({ file }) => this.pool.accept(file))
    const { roughScores, fileScores } = this.pool.candidates
    const likeliest = best(
      named,
      ({ id, fileId }) => 1 + (roughScores[id] ?? 0) * (1 + (fileScores.get(fileId) ?? 0)),
      MAX_NAMESAKES,
    )
    // Among many words, a name is more often the scene of a fault than its cause.
    const isAll = words.length <= names.size * 3
    const amount = ((isAll ? WEIGHTS.exact.asked : WEIGHTS.exact.named) * stress) / Math.sqrt(named.length)
    for (const entry of this.pool.add(likeliest))
      entry.why.exact += amount * (entry.symbol.container && named.length > 1 ? WEIGHTS.exact.member : 1)
    return named.length > 0
  }

  /** A name that no symbol has may be a setting, a parameter or a key. */
  addSetting(name: string, stress: number): void {
    const hits = linesSpelling(this.snapshot, name.split(".").at(-1) ?? name, this.pool.accept)
    const files = new Set(hits.map(({ fileId }) => fileId)).size
    const entries = new Set(hits.flatMap((hit) => this.entryAt(hit) ?? []))
    for (const entry of entries) entry.why.exact += (WEIGHTS.exact.setting * stress) / files
  }

  addQuote(quote: string, stress: number): void {
    const hits = linesQuoting(this.snapshot, quote, this.pool.accept)
    const entries = hits.flatMap((hit) => {
      const entry = this.entryAt(hit)
      return entry ? [entry, ...this.pool.add(usersOfMessage(this.snapshot, entry.symbol, hit))] : []
    })
    const files = new Set(hits.map(({ fileId }) => fileId)).size
    for (const entry of new Set(entries))
      entry.why.exact += (WEIGHTS.exact.quoted * Math.min(1, stress)) / Math.sqrt(files)
  }

  addRoute(route: string): void {
    const routes = routesServing(this.snapshot, route).slice(0, MAX_NAMESAKES)
    const symbols = [
      ...symbolsByIds(
        this.snapshot,
        routes.map(({ id }) => id),
      ),
      ...symbolsByKeys(
        this.snapshot,
        routes.flatMap(({ handler }) => handler ?? []),
      ),
    ]
    for (const entry of this.pool.add(symbols)) entry.why.exact += WEIGHTS.exact.route / routes.length
  }

  /** The innermost frame in the project counts most. */
  addFrames(frames: Place[]): void {
    const seen = new Set<Ranked>()
    for (const frame of new Map(frames.map((place) => [`${place.path}:${place.line}`, place])).values()) {
      if (seen.size >= MAX_FRAMES) return
      const entry = this.entryOfPlace(frame)
      if (!entry || seen.has(entry)) continue
      entry.why.exact += WEIGHTS.exact.frame * WEIGHTS.exact.outerFrame ** seen.size
      seen.add(entry)
    }
  }

  addPaths(places: Place[]): void {
    const distinct = [...new Map(places.map((place) => [place.path, place])).values()]
    const known = distinct.filter(({ path }) => this.table.meantBy(path).length > 0)
    for (const place of known.slice(0, MAX_PATHS)) {
      this.creditFiles(this.table.meantBy(place.path), WEIGHTS.exact.path)
      const entry = place.line === undefined ? undefined : this.entryOfPlace(place)
      if (entry) entry.why.exact += WEIGHTS.exact.frame
    }
  }

  private creditFiles(files: FileRange[], amount: number): void {
    if (files.length > MAX_NAMESAKES) return
    for (const file of files) {
      addTo(this.files, file.id, amount / files.length)
      const rows = Array.from({ length: symbolsIn(file) }, (_, at) => file.firstSymbol + at)
      const likeliest = best(rows, (id) => 1 + (this.pool.candidates.roughScores[id] ?? 0), PER_FILE)
      if (likeliest.length > 0) this.pool.add(symbolsByIds(this.snapshot, likeliest))
      else this.pool.addOutside(file)
    }
  }

  /** The reporter may run another version, so the function's name is trusted before the line. */
  private entryOfPlace({ path, line = 1, words }: Place): Ranked | undefined {
    const files = this.table.meantBy(path).filter(({ path }) => this.pool.accept(path))
    const [file] = best(files, ({ path }) => 1 + path.split("/").filter((part) => words.includes(part)).length, 1)
    if (!file) return undefined
    const named = symbolsInFile(this.snapshot, file.id).filter(
      ({ name, kind }) => isCallableKind(kind) && words.includes(name),
    )
    const distance = ({ startLine, endLine }: SymbolRow): number => Math.max(0, startLine - line, line - endLine)
    const [nearest] = named.sort((one, other) => distance(one) - distance(other) || other.depth - one.depth)
    if (nearest && distance(nearest) > 0) return this.pool.add([nearest])[0]
    return this.entryAt({ fileId: file.id, file: file.path, role: file.role, language: file.language, line })
  }

  /** What holds a line, which is marked to be shown. */
  private entryAt({ fileId, file, role, language, line }: Omit<Hit, "text">): Ranked | undefined {
    const around = enclosingSymbol(symbolsInFile(this.snapshot, fileId), line)
    const entry = around
      ? this.pool.add([around])[0]
      : this.pool.addOutside({ id: fileId, path: file, role, language }, line)
    entry?.marked.push(line)
    return entry
  }
}

/** The users of what a message's line declares or names: a constant, or an error's kind. */
function usersOfMessage(snapshot: Snapshot, around: SymbolRow, { fileId, line }: Hit): SymbolRow[] {
  if (around.kind === "file") return []
  const labels = usesOf(snapshot, { fileId, startLine: line - 1, endLine: line }).filter(
    ({ kind }) => kind === EdgeKind.reference,
  )
  const keys = isCallableKind(around.kind) ? labels.map(({ key }) => key) : [around.key]
  const users = keys.map((key) => usersOf(snapshot, key)).filter(({ length }) => length <= MAX_NAMESAKES)
  return symbolsByIds(snapshot, users.flat())
}
