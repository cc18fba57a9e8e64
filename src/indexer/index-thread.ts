import type { Settings } from "../platform/settings"
import { serveThread } from "../platform/thread"
import { openForLinking } from "../store/database"
import { timeInParser } from "../syntax/parser"
import { type Analysis, analyze, type ParseJob } from "./analyze"
import { type Linked, Linker } from "./linker"
import { type ReadFile, readFile, stampAt } from "./read-file"

export interface ReadJob {
  path: string
  knownHash?: number
}

let linker: Linker | undefined

const service = {
  read: ({ root, settings, jobs }: { root: string; settings: Settings; jobs: ReadJob[] }): (ReadFile | undefined)[] =>
    jobs.map(({ path, knownHash }) => readFile(root, path, settings, knownHash)),

  /** Each job is paths with NUL between them. */
  stamps: ({ root, jobs }: { root: string; jobs: string[] }): Float64Array[] =>
    jobs.map((job) => new Float64Array(job.split("\0").map((path) => stampAt(`${root}/${path}`)))),

  async parse({
    timeoutMs,
    jobs,
    languages,
  }: {
    timeoutMs: number
    jobs: ParseJob[]
    languages?: Settings["languages"]
  }): Promise<{ results: Analysis[]; parserMs: number }> {
    const before = timeInParser()
    const results: Analysis[] = []
    for (const job of jobs) results.push(await analyze(job, timeoutMs, languages))
    return { results, parserMs: timeInParser() - before }
  },

  /** For full builds, after which the thread is ended: what it has cached would not follow edits. */
  link({ database, fileIds }: { database: string; fileIds: number[] }): Linked[] {
    linker ??= new Linker(openForLinking(database))
    return fileIds.map(linker.link, linker)
  },
}

export type IndexService = typeof service

export function runIndexThread(): void {
  serveThread(service)
}
