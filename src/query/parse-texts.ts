import type { ParseJob } from "../indexer/analyze"
import { ThreadPool } from "../indexer/thread-pool"
import { detectLanguage, languageNamed } from "../languages/registry"
import type { Settings } from "../platform/settings"
import { compress } from "../store/bytes"
import type { GraphRecord } from "../store/model"
import { sum } from "./tally"

const HANG_GRACE_MS = 5000

/** Parses texts that no index holds, in threads that end with the work and return its memory. The result is by path. */
export async function parseTexts(
  texts: { path: string; text: string }[],
  { extensions, languages, parseTimeoutMs }: Settings,
  signal: AbortSignal,
): Promise<Map<string, GraphRecord | undefined>> {
  const jobs = texts.flatMap(({ path, text }): ParseJob | [] => {
    const language = detectLanguage(path, text, extensions, languages)
    // A thread that loops in WebAssembly ends only with its process, so an added grammar never runs in the daemon.
    return language && languageNamed(language.name)
      ? { path, language: language.name, packed: [compress(Buffer.from(text))] }
      : []
  })
  const found = new Map<string, GraphRecord | undefined>()
  const pool = new ThreadPool()
  try {
    await pool.run({
      items: jobs,
      bytes: ({ packed }) => sum(packed, ({ length }) => length),
      async run(thread, batch) {
        const { results } = await thread.call("parse", { timeoutMs: parseTimeoutMs, jobs: batch })
        return results.map(({ graph }) => graph)
      },
      take({ path }, graph) {
        signal.throwIfAborted()
        found.set(path, graph)
      },
      isolate: { timeoutMs: 2 * parseTimeoutMs + HANG_GRACE_MS, failed: () => undefined },
    })
  } finally {
    pool.close()
  }
  return found
}
