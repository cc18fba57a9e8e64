import type { Log } from "../platform/log"
import type { Settings } from "../platform/settings"
import type { ParsableFile, StoredFile } from "../store/model"
import type { Project } from "../store/registry"
import type { GenerationWriter } from "../store/writer"
import { type Analysis, unparsed } from "./analyze"
import type { Discovery, Entry } from "./discover"
import { joinReasons, type ReadFile, skippedFile } from "./read-file"
import type { Sweeper } from "./sweeper"
import type { ThreadPool } from "./thread-pool"

export interface Progress {
  phase: "waiting" | "scanning" | "reading" | "parsing" | "resolving" | "publishing" | "downloading" | "uploading"
  /** Files, or in a transfer, bytes. */
  done: number
  total: number
}

/** What builds and updates of one project work with. */
export interface IndexContext {
  project: Project
  settings: Settings
  discovery: Discovery
  /** Set where the project is not watched. */
  sweeper?: Sweeper
  pool: ThreadPool
  log: Log
  report(progress: Progress): void
}

/** Time for a grammar to load and for a busy machine, on top of what parsing may take. */
const HANG_GRACE_MS = 5000
/** After this many crashes or hangs in one build, an added grammar is not tried again. */
const MAX_GRAMMAR_FAILURES = 2

export async function readEntries<E extends Entry & { knownHash?: number }>(
  { project, settings, pool, report }: IndexContext,
  entries: E[],
  take: (entry: E, read: ReadFile | undefined) => void,
): Promise<void> {
  for (const entry of entries) if (entry.skip) take(entry, { file: skippedFile(entry.path, entry.skip), chunks: [] })
  const items = entries.filter((entry) => !entry.skip)
  let done = 0
  await pool.run({
    items,
    bytes: (entry) => entry.stats?.size ?? 0,
    run: (thread, batch) =>
      thread.call("read", {
        root: project.root,
        settings,
        jobs: batch.map(({ path, knownHash }) => ({ path, knownHash })),
      }),
    take(entry, read) {
      take(entry, read)
      report({ phase: "reading", done: ++done, total: items.length })
    },
  })
}

/** Returns the milliseconds that the threads spent inside the parser. */
export async function parseFiles<F extends ParsableFile>(
  { settings, pool, report }: IndexContext,
  files: F[],
  packedText: (file: F) => Uint8Array[],
  take: (file: F, analysis: Analysis) => void,
  meanwhile?: () => void,
): Promise<number> {
  const { parseTimeoutMs: timeoutMs, languages } = settings
  let done = 0
  let inParser = 0
  // An added grammar's files are parsed apart, so that its failures cost no others.
  const added = new Set(languages?.map(({ name }) => name))
  const groups = Map.groupBy(files, ({ language }) => (added.has(language) ? language : undefined))
  for (const [grammar, items] of groups) {
    let failures = 0
    await pool.run(
      {
        items,
        bytes: (file) => file.size,
        async run(thread, batch) {
          if (failures >= MAX_GRAMMAR_FAILURES)
            return batch.map(() => unparsed(`the added grammar ${grammar} keeps failing`))
          const jobs = batch.map((file) => ({ path: file.path, language: file.language, packed: packedText(file) }))
          const { results, parserMs } = await thread.call("parse", { timeoutMs, jobs, languages })
          inParser += parserMs
          return results
        },
        take(file, analysis) {
          take(file, analysis)
          report({ phase: "parsing", done: ++done, total: files.length })
        },
        isolate: {
          timeoutMs: 2 * timeoutMs + HANG_GRACE_MS,
          failed(reason) {
            if (grammar) failures++
            return unparsed(`${grammar ? `the added grammar ${grammar}` : "the parser"} failed (${reason})`)
          },
        },
      },
      meanwhile,
    )
  }
  return inParser
}

export function writeAnalysis(writer: GenerationWriter, file: StoredFile, { graph, problem }: Analysis): void {
  if (graph) writer.addGraph(file.id, graph)
  if (problem) writer.setState(file.id, problem.state, joinReasons(file.reason, problem.reason))
}
