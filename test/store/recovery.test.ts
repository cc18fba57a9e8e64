import { expect, test } from "bun:test"
import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { openForReading, pastRecovery, readMeta } from "../../src/store/database"
import { TestIndex } from "./support"

const HOLD_OPEN = `
import { openForWriting } from ${JSON.stringify(join(import.meta.dir, "../../src/store/database"))}
const db = openForWriting(process.argv[1])
process.on("SIGHUP", () => db.query("SELECT count(*) FROM meta").get())
console.log("open")
await Bun.stdin.text()`

test.each([
  ["goes on", "SIGHUP"],
  ["dies", "SIGKILL"],
])("a reader that comes while a writer opens the index is answered if that %s", async (_, signal) => {
  using index = new TestIndex()
  const { generation } = index.write({ "a.go": {} })
  index.db.close()
  const path = join(index.folder, "index.db")
  await using writer = Bun.spawn([process.execPath, "-e", HOLD_OPEN, path], { stdin: "pipe" })
  await writer.stdout.getReader().read()
  writeFileSync(`${path}-shm`, new Uint8Array(32768), { flag: "r+" })

  const refusals = new Set()
  const read = pastRecovery(() => {
    try {
      using db = openForReading(path).db
      return readMeta(db, "generation")
    } catch (error) {
      refusals.add(error.code)
      writer.kill(signal)
      throw error
    }
  })
  expect([read, ...refusals]).toEqual([generation, "SQLITE_READONLY_RECOVERY"])
})
