import { CairnError, type ErrorBody, errorBody } from "../../platform/errors"
import { dieWithParent } from "../../platform/libc"
import type { Project } from "../../store/registry"
import { SnapshotReader } from "../../store/snapshot"
import type { Selection, Table } from "../../store/user-query"
import { runUserQuery } from "../../store/user-query"

export interface SqlRequest extends Selection {
  project: Project
  snapshot: string
  snapshotTtlMs: number
  parent: number
}

export type SqlReply = Table | { error: ErrorBody }

const MAX_MEMORY_MB = 300

/** Answers the one request on its standard input. */
export async function runSqlWorker(): Promise<void> {
  dieWithParent()
  const request: SqlRequest = await Bun.stdin.json()
  startWatchdog(request.parent)
  await Bun.write(Bun.stdout, JSON.stringify(answer(request)))
  process.exit()
}

function answer(request: SqlRequest): SqlReply {
  try {
    const reader = new SnapshotReader(request.snapshotTtlMs)
    return reader.read(request.project, request.snapshot, (snapshot) => runUserQuery(snapshot, request))
  } catch (error) {
    return { error: errorBody(error) }
  }
}

/**
 * A thread that ends this process when it grows too large, or its parent is gone. The main thread is stuck in SQLite
 * meanwhile, and Bun builds SQLite without the accounting that `hard_heap_limit` needs.
 */
function startWatchdog(parent: number): void {
  const message = `the query needs over ${MAX_MEMORY_MB} MB of memory; sort or group fewer rows`
  const reply: SqlReply = { error: errorBody(new CairnError("invalid_argument", message)) }
  const watch = `setInterval(() => {
    const tooLarge = process.memoryUsage.rss() > ${MAX_MEMORY_MB * 1e6}
    if (tooLarge) require("node:fs").writeSync(1, ${JSON.stringify(JSON.stringify(reply))})
    if (tooLarge || process.ppid !== ${parent}) process.kill(process.pid, "SIGKILL")
  }, 10)`
  new Worker(URL.createObjectURL(new Blob([watch], { type: "text/javascript" })))
}
