import type { Database, Statement } from "bun:sqlite"
import { fromBlob, toBlob } from "./bytes"
import { readMeta, writeMeta } from "./database"
import { type Cell, insertAll } from "./insert"
import { Family, lookupKey } from "./keys"
import {
  type ChunkRecord,
  EDGE_NUMBERS,
  type FileRecord,
  type FileState,
  fileKey,
  type GraphRecord,
  type LinkRecord,
  type ListRecord,
} from "./model"
import { PostingsWriter } from "./postings-writer"
import { selectValue } from "./select"
import { packSymbolLines } from "./symbol-lines"

const STATEMENTS = {
  file: "INSERT INTO files VALUES (?, ?, ?, NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
  restamp: "UPDATE files SET stamp = ?, mtime = ? WHERE id = ?",
  state: "UPDATE files SET state = ?, reason = ? WHERE id = ?",
  chunk: "INSERT INTO chunks VALUES (?, ?, ?, ?)",
  facts: "INSERT INTO facts VALUES (?, ?, ?)",
  layout: "INSERT INTO layouts VALUES (?, ?)",
  symbolLines: "INSERT INTO symbol_lines VALUES (?, ?, ?)",
  uses: "INSERT INTO uses VALUES (?, ?, ?, NULL, ?, ?, ?, ?, ?)",
  route: "INSERT INTO routes VALUES (?, ?, ?, ?, ?, ?)",
  packageImport: "INSERT INTO package_imports VALUES (?, ?, ?, ?)",
  wire: "INSERT INTO wires VALUES (?, ?, ?, ?, ?, ?)",
  endUses: "UPDATE uses SET died = ? WHERE file_id = ? AND died IS NULL",
  lastLinks: "SELECT edges_hash, keys FROM lookups WHERE file_id = ?",
  lookups: "INSERT OR REPLACE INTO lookups VALUES (?, ?, ?, ?)",
  endEdges: "UPDATE edges SET died = ? WHERE file_id = ? AND died IS NULL",
  endFile: "UPDATE files SET died = ? WHERE id = ?",
  dropProvider: "DELETE FROM providers WHERE key = ? AND file_id = ?",
  dropFacts: "DELETE FROM facts WHERE file_id = ?",
  dropLookups: "DELETE FROM lookups WHERE file_id = ?",
}

const EDGE_COLUMNS = 11
const PROVIDER_COLUMNS = 2
const SYMBOL_COLUMNS = 13

/** Writes one generation of an index. The caller holds the transaction. */
export class GenerationWriter {
  readonly generation: number
  private readonly sql: Record<keyof typeof STATEMENTS, Statement>
  private readonly postings: Record<keyof typeof Family, PostingsWriter>
  private readonly lastIds: { file: number; chunk: number; symbol: number; lookups: number; uses: number }

  constructor(private readonly db: Database) {
    const prepared = Object.entries(STATEMENTS).map(([name, sql]) => [name, db.query(sql)])
    this.sql = Object.fromEntries(prepared)
    this.generation = (readMeta<number>(db, "generation") ?? 0) + 1
    this.lastIds = {
      file: 0,
      chunk: 0,
      symbol: 0,
      lookups: 0,
      uses: 0,
      ...JSON.parse(readMeta<string>(db, "lastIds") ?? "{}"),
    }
    const writerOf = (family: Family): PostingsWriter => new PostingsWriter(db, family)
    this.postings = {
      text: writerOf(Family.text),
      words: writerOf(Family.words),
      lookups: writerOf(Family.lookups),
      targets: writerOf(Family.targets),
    }
  }

  addFile(file: FileRecord, chunks: ChunkRecord[]): number {
    const id = ++this.lastIds.file
    const { path, size, mtime, stamp, hash, language, lines, role, state, reason } = file
    const keys = [fileKey(path), file.package === undefined ? null : fileKey(file.package)]
    this.sql.file.run(
      id,
      path,
      this.generation,
      size,
      mtime,
      stamp,
      hash,
      language,
      lines,
      role,
      state,
      reason,
      ...keys,
    )
    for (const chunk of chunks) {
      this.sql.chunk.run(++this.lastIds.chunk, id, chunk.firstLine, chunk.compressed)
      this.postings.text.add(this.lastIds.chunk, chunk.keys)
    }
    return id
  }

  /** For a file whose `stat` data changed while its bytes did not. */
  restamp(fileId: number, { stamp, mtime }: FileRecord): void {
    this.sql.restamp.run(stamp, mtime, fileId)
  }

  setState(fileId: number, state: FileState, reason: string): void {
    this.sql.state.run(state, reason, fileId)
  }

  addGraph(fileId: number, { surface, body, layout, provides, symbols, words }: GraphRecord): void {
    this.sql.facts.run(fileId, surface, body)
    this.sql.layout.run(fileId, layout)
    if (symbols.length > 0) this.sql.symbolLines.run(fileId, this.lastIds.symbol + 1, packSymbolLines(symbols))
    const providers = [...new Set(provides)].flatMap((key) => [key, fileId])
    insertAll(this.db, "providers", PROVIDER_COLUMNS, providers)
    const cells: Cell[] = []
    let at = 0
    for (const symbol of symbols) {
      cells.push(++this.lastIds.symbol, fileId, ...symbol)
      const count = words[at++]!
      this.postings.words.add(this.lastIds.symbol, words.subarray(at, at + count))
      at += count
    }
    insertAll(this.db, "symbols", SYMBOL_COLUMNS, cells)
  }

  /** Replaces a file's uses and edges, unless they came out the same. */
  setLinks(fileId: number, links: LinkRecord): void {
    const { list, routes, wires, packageImports, edges, names, edgesHash, lookups } = links
    const [previous, asked] = this.sql.lastLinks.values(fileId)[0] ?? []
    if (previous === edgesHash && Bun.deepEquals(fromBlob(asked as Uint8Array), lookups)) return
    this.sql.lookups.run(++this.lastIds.lookups, fileId, edgesHash, toBlob(lookups))
    this.postings.lookups.add(this.lastIds.lookups, lookups.map(lookupKey))
    if (previous === edgesHash) return
    if (previous !== undefined) this.endLinks(fileId)
    const firstSymbol = selectValue(this.db, "SELECT min(id) FROM symbols WHERE file_id = ?", fileId)
    const listId = this.addList(fileId, firstSymbol ?? 0, list)
    for (const [symbol, ...route] of routes) this.sql.route.run(listId, (firstSymbol ?? 0) + symbol, ...route)
    for (const wire of wires) this.sql.wire.run(listId, ...wire)
    const rowOf = (symbol: number): number | null =>
      firstSymbol === undefined || symbol < 0 ? null : firstSymbol + symbol
    for (const [line, source, folder] of packageImports)
      this.sql.packageImport.run(listId, line, rowOf(source), fileKey(folder))
    const values: Cell[] = []
    for (const [seq, name] of names.entries()) {
      const number = (column: number): number => edges[seq * EDGE_NUMBERS + column]!
      const source = rowOf(number(1))
      values.push(
        fileId,
        this.generation,
        seq,
        null,
        number(0),
        source,
        number(2),
        number(3),
        number(4),
        number(5),
        name,
      )
    }
    insertAll(this.db, "edges", EDGE_COLUMNS, values)
  }

  /** Ends a file version. Pinned readers keep its text, symbols and edges; only resolution needed the rest. */
  endFile(fileId: number, provides: number[]): void {
    this.sql.endFile.run(this.generation, fileId)
    this.endLinks(fileId)
    for (const key of provides) this.sql.dropProvider.run(key, fileId)
    this.sql.dropFacts.run(fileId)
    this.sql.dropLookups.run(fileId)
  }

  /** Frees the memory of the postings gathered so far. */
  writeSegments(): void {
    for (const postings of Object.values(this.postings)) postings.writeSegment()
  }

  finish(gitCommit: string | undefined): void {
    for (const postings of Object.values(this.postings)) postings.flush()
    this.db
      .query("INSERT OR REPLACE INTO generations VALUES (?, ?, ?)")
      .run(this.generation, Date.now(), gitCommit ?? null)
    writeMeta(this.db, "generation", this.generation)
    writeMeta(this.db, "lastIds", JSON.stringify(this.lastIds))
  }

  private addList(fileId: number, firstSymbol: number, list: ListRecord): number {
    const id = ++this.lastIds.uses
    const { references, unresolvedCalls, externalCalls, packed } = list
    this.sql.uses.run(id, fileId, this.generation, firstSymbol, references, unresolvedCalls, externalCalls, packed)
    this.postings.targets.add(id, list.postings)
    return id
  }

  private endLinks(fileId: number): void {
    this.sql.endEdges.run(this.generation, fileId)
    this.sql.endUses.run(this.generation, fileId)
  }
}
