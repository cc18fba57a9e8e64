import { expect, test } from "bun:test"
import { readFile } from "../../src/indexer/read-file"
import { ThreadPool } from "../../src/indexer/thread-pool"
import { chunkText } from "../../src/store/text"

test("a job that crashes or hangs its thread costs only its own result", async () => {
  const job = (language) => ({
    path: "a",
    language,
    packed: chunkText("function f() {}").chunks.map(({ compressed }) => compressed),
  })
  const pool = new ThreadPool()
  const results = []
  await pool.run({
    items: ["javascript", "crashes", "hangs", "typescript"],
    bytes: () => 1,
    run: async (thread, batch) =>
      batch.join() === "hangs"
        ? new Promise(() => {})
        : (await thread.call("parse", { timeoutMs: 60_000, jobs: batch.map(job) })).results,
    take: (item, result) => results.push([item, result.graph?.symbols.length ?? result]),
    isolate: { timeoutMs: 3000, failed: (reason) => reason },
  })
  pool.close()
  expect(results).toEqual([
    ["javascript", 1],
    ["crashes", expect.any(String)],
    ["hangs", "it hung"],
    ["typescript", 1],
  ])
})

test("a file that vanishes before it is read is simply gone", () => {
  expect(readFile(import.meta.dir, "vanished.ts", {})).toBeUndefined()
})
