import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { compress } from "../../src/store/bytes"
import { createDatabase, createEdgeIndexes, createSymbolIndexes } from "../../src/store/database"
import { Confidence, EdgeKind, FileRole, FileState, UseRole } from "../../src/store/model"
import { Snapshot } from "../../src/store/snapshot"
import { chunkText } from "../../src/store/text"
import { UnpackedRows } from "../../src/store/unpacked"
import { UseListWriter } from "../../src/store/use-list"
import { GenerationWriter } from "../../src/store/writer"

/** An index on disk, written through the store's own writer from short descriptions of files. */
export class TestIndex {
  folder = mkdtempSync(join(tmpdir(), "cairn-store-"))
  db = createDatabase(join(this.folder, "index.db"))
  ids = new Map()
  unpacked = new UnpackedRows()

  constructor() {
    createSymbolIndexes(this.db)
    createEdgeIndexes(this.db)
    this.db.run("PRAGMA foreign_keys = ON")
  }

  /** Writes a generation and returns its snapshot. A file that is null is deleted. */
  write(files) {
    const writer = new GenerationWriter(this.db)
    for (const [path, file] of Object.entries(files)) {
      if (this.ids.has(path)) writer.endFile(this.ids.get(path), [])
      if (file) this.ids.set(path, addFile(writer, path, file))
    }
    writer.finish("abc123")
    return new Snapshot({}, this.db, "build", writer.generation, true, this.unpacked)
  }

  [Symbol.dispose]() {
    this.db.close()
    rmSync(this.folder, { recursive: true })
  }
}

function addFile(writer, path, { text = "", symbols = [], edges = [], provides = [], routes = [], ...columns }) {
  const { chunks, lines } = chunkText(text, 8)
  const usual = { mtime: 0, stamp: 0, hash: 0, language: "go", role: FileRole.source, state: FileState.indexed }
  const id = writer.addFile({ path, size: text.length, lines, reason: null, ...usual, ...columns }, chunks)
  writer.addGraph(id, {
    surface: compress(`surface of ${path}`),
    body: compress(`body of ${path}`),
    layout: compress(`layout of ${path}`),
    provides,
    symbols: symbols.map(symbolRecord),
    words: new Int32Array(symbols.length),
  })
  const rows = edges.filter(({ kind, confidence }) => kind !== "reference" && confidence !== "unresolved")
  writer.setLinks(id, {
    list: listOf(edges.filter(({ kind = "call" }) => kind === "call" || kind === "reference")),
    edges: new Float64Array(rows.flatMap(edgeNumbers)),
    names: rows.map(({ name = null }) => name),
    routes,
    wires: [],
    packageImports: [],
    edgesHash: id,
    lookups: new Int32Array(),
  })
  return id
}

function symbolRecord({ key, name, container = "", kind = "function", line, end = line, depth = 0, flags = 0 }) {
  return [key, name, container, kind, line, line, end, depth, flags, name, null]
}

function edgeNumbers({ line, source = -1, kind = "call", confidence = "certain", target }) {
  return [line, source, EdgeKind[kind], 0, Confidence[confidence], target]
}

function listOf(edges) {
  const writer = new UseListWriter()
  for (const { line, source = -1, kind, confidence = "certain", target, name = null } of edges) {
    const role = kind === "reference" ? UseRole.read : UseRole.call
    const use = { line, column: 0, length: 1, role, status: Confidence[confidence], flags: 0, source }
    writer.add(use, writer.addTarget({ key: target, name }))
  }
  return writer.finish()
}
