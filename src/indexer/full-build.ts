import { constants, copyFileSync } from "node:fs"
import { headCommit } from "../platform/git"
import { packedText } from "../store/chunks"
import {
  begin,
  commit,
  createDatabase,
  createEdgeIndexes,
  createSymbolIndexes,
  enableWal,
  openForWriting,
  removeDatabase,
  writeMeta,
} from "../store/database"
import type { ParsableFile, StoredFile } from "../store/model"
import { indexPath } from "../store/registry"
import { GenerationWriter } from "../store/writer"
import type { Entry } from "./discover"
import { writeLinks } from "./linker"
import { type IndexContext, parseFiles, readEntries, writeAnalysis } from "./pipeline"
import { newBuildId, publish, recipeOf, soundPointer } from "./publish"
import { isParsable } from "./read-file"

/** Where a build's time went, for the benchmark and the log. */
export interface BuildCost {
  elapsedMs: number
  /** Until the text was stored, and on a large first build, published. */
  textMs: number
  /** While no thread had work, which more cores would not shorten. */
  serialMs: number
  /** Of the one thread that writes, which more cores would not shorten either. */
  writerMs: number
  cpuMs: number
  parserMs: number
  parsedBytes: number
  peakMemoryBytes: number
}

/** Builds a new index beside the published one, in three passes: text, facts, edges. A failure leaves no trace. */
export async function buildIndex(
  context: IndexContext,
  build: string,
  onTextPublished: () => void,
): Promise<BuildCost> {
  const { project, settings, discovery, pool, report } = context
  const [started, cpuBefore] = [performance.now(), process.cpuUsage()]
  report({ phase: "scanning", done: 0, total: 0 })
  const writingBefore = process.threadCpuUsage()
  const busyBefore = pool.busyMs
  pool.warm()
  const entries = discovery.scan("")
  const path = indexPath(project, build)
  const db = createDatabase(path)
  try {
    begin(db)
    const writer = new GenerationWriter(db)
    const endPass = (): void => {
      writer.writeSegments()
      writer.finish(headCommit(project.root))
      commit(db)
    }
    const files = await storeText(context, writer, entries)
    const parsedBytes = files.reduce((sum, file) => sum + file.size, 0)
    if (parsedBytes > settings.textFirstBytes && !soundPointer(project)) {
      endPass()
      publishTextOnly(context, path)
      onTextPublished()
      begin(db)
    }
    const textMs = performance.now() - started

    const parsed = new Set<number>()
    const parserMs = await parseFiles(
      context,
      files,
      (file) => packedText(db, file.id),
      (file, analysis) => {
        writeAnalysis(writer, file, analysis)
        if (analysis.graph) parsed.add(file.id)
      },
      () => writer.writeSegments(),
    )

    pool.close() // WebAssembly memory is returned only with its thread
    pool.warm()
    commit(db)
    enableWal(db) // the threads read facts while their edges are written
    begin(db)
    const withFacts = files.filter(({ id }) => parsed.has(id))
    await storeEdges(context, writer, path, withFacts, () => {
      writer.writeSegments()
      createSymbolIndexes(db)
    })
    pool.close()
    report({ phase: "publishing", done: 0, total: 0 })
    createEdgeIndexes(db)
    writeMeta(db, "graph", 1)
    writeMeta(db, "encodings", JSON.stringify(settings.encoding))
    writeMeta(db, "recipe", recipeOf(settings))
    endPass()
    publish(project, db, build, true)
    const { user, system } = process.cpuUsage(cpuBefore)
    const writing = process.threadCpuUsage(writingBefore)
    const peakMemoryBytes = process.resourceUsage().maxRSS * 1024
    return {
      elapsedMs: performance.now() - started,
      textMs,
      serialMs: performance.now() - started - (pool.busyMs - busyBefore),
      writerMs: (writing.user + writing.system) / 1000,
      cpuMs: (user + system) / 1000,
      parserMs,
      parsedBytes,
      peakMemoryBytes,
    }
  } catch (error) {
    pool.close()
    db.close()
    if (soundPointer(project)?.build !== build) removeDatabase(path)
    throw error
  }
}

/** Returns the files to parse, by path: neighbours share imports, which keeps the resolver's cache warm. */
async function storeText(
  context: IndexContext,
  writer: GenerationWriter,
  entries: Entry[],
): Promise<(StoredFile & ParsableFile)[]> {
  const files: (StoredFile & ParsableFile)[] = []
  await readEntries(context, entries, (_, read) => {
    if (!read?.chunks) return
    const id = writer.addFile(read.file, read.chunks)
    if (isParsable(read.file)) files.push({ ...read.file, id })
  })
  return files.sort((one, other) => (one.path < other.path ? -1 : 1))
}

function storeEdges(
  { pool, report, log }: IndexContext,
  writer: GenerationWriter,
  database: string,
  files: StoredFile[],
  meanwhile: () => void,
): Promise<void> {
  let done = 0
  return pool.run(
    {
      items: files,
      bytes: (file) => file.size,
      run: (thread, batch) => thread.call("link", { database, fileIds: batch.map(({ id }) => id) }),
      take(file, linked) {
        writeLinks(writer, file.id, linked, log)
        report({ phase: "resolving", done: ++done, total: files.length })
      },
    },
    meanwhile,
  )
}

/** Publishes a copy, so that the build goes on without a journal. */
function publishTextOnly({ project }: IndexContext, unfinished: string): void {
  const build = `${newBuildId()}t`
  const path = indexPath(project, build)
  try {
    copyFileSync(unfinished, path, constants.COPYFILE_FICLONE)
    publish(project, openForWriting(path), build, false)
  } catch (error) {
    removeDatabase(path)
    throw error
  }
}
