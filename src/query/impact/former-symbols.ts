import { ThreadPool } from "../../indexer/thread-pool"
import { detectLanguage } from "../../languages/registry"
import type { Settings } from "../../platform/settings"
import { compress } from "../../store/bytes"
import type { SymbolRecord } from "../../store/model"
import { sum } from "../tally"
import type { Edit } from "./edits"

const HANG_GRACE_MS = 5000

/** Parses the base's versions, which no index holds, in threads that end with the work and return its memory. */
export async function withFormerSymbols(
  edits: Edit[],
  { extensions, parseTimeoutMs }: Settings,
  signal: AbortSignal,
): Promise<Edit[]> {
  const jobs = edits.flatMap(({ path, before }) => {
    const language = before && detectLanguage(path, before, extensions)
    return language ? { path, language: language.name, packed: [compress(Buffer.from(before))] } : []
  })
  const found = new Map<string, SymbolRecord[] | undefined>()
  const pool = new ThreadPool()
  try {
    await pool.run({
      items: jobs,
      bytes: ({ packed }) => sum(packed, ({ length }) => length),
      async run(thread, batch) {
        const { results } = await thread.call("parse", { timeoutMs: parseTimeoutMs, jobs: batch })
        return results.map(({ graph }) => graph?.symbols)
      },
      take({ path }, symbols) {
        signal.throwIfAborted()
        found.set(path, symbols)
      },
      isolate: { timeoutMs: 2 * parseTimeoutMs + HANG_GRACE_MS, failed: () => undefined },
    })
  } finally {
    pool.close()
  }
  return edits.map((edit) => ({ ...edit, before: undefined, formerSymbols: found.get(edit.path) }))
}
