import { expect, test } from "bun:test"
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Home } from "../../src/platform/home"
import { projectFolder } from "../../src/store/registry"
import { FORMAT } from "../../src/store/schema"
import { ROOT, Sandbox } from "../support/sandbox"
import { assertRecordable, fingerprint, RECORD } from "./fingerprint"

test("what an index stores is what was recorded for its format", async () => {
  const advice = "run `npm run record:format`, after raising FORMAT if this one is released"
  expect(await fingerprint(), advice).toEqual(await RECORD.json())
})

test("a released format cannot be recorded anew", () => {
  const recorded = { format: 1, parts: { schema: "a" } }
  expect(() => assertRecordable(recorded, { format: 1, parts: { schema: "b" } })).toThrow("raise FORMAT")
  expect(() => assertRecordable(recorded, recorded)).not.toThrow()
  expect(() => assertRecordable(recorded, { format: 1000, parts: { schema: "b" } })).not.toThrow()
})

/** Each holds a data folder as that release wrote it, the project that it indexed, and the secret of a limited token. */
const RELEASES = join(ROOT, "test/fixtures/releases")
const RECORDED_ROOT = "/tmp/shop"

/** Moves a release's folders into a sandbox. Only the project's path changes. */
function restore(sandbox, release) {
  const project = join(sandbox.dir, "shop")
  cpSync(join(RELEASES, release, "shop"), project, { recursive: true })
  cpSync(join(RELEASES, release, "data"), sandbox.home, { recursive: true })
  const home = new Home(sandbox.home)
  // Git does not keep these modes, and cairn refuses a token that others can read.
  chmodSync(home.dir, 0o700)
  chmodSync(home.token, 0o600)
  const folder = projectFolder(home, project)
  renameSync(projectFolder(home, RECORDED_ROOT), folder)
  for (const path of [home.principals, join(folder, "project.json")]) {
    writeFileSync(path, readFileSync(path, "utf8").replaceAll(RECORDED_ROOT, project))
  }
  return { project, folder }
}

const indexFormats = (folder) => [...new Set(readdirSync(folder).flatMap((name) => name.match(/-v(\d+)/)?.[1] ?? []))]

test.each(readdirSync(RELEASES))("the data folder of %s opens, whole", async (release) => {
  await using sandbox = new Sandbox()
  const { project, folder } = restore(sandbox, release)
  const ownerToken = sandbox.token
  const observedCallers = async (symbol) => {
    const { edges } = await sandbox.call("trace_path", { project, symbol })
    return edges.map(({ from, confidence }) => `${from.qualifiedName} ${confidence}`)
  }
  expect(await observedCallers("work")).toEqual(["Queue.run observed"])
  expect(await observedCallers("total")).toEqual(["Cart.each observed"])
  expect(indexFormats(folder)).toEqual([String(FORMAT)])
  expect((await sandbox.run(["config", "get", "queryTimeoutMs"])).stdout).toContain("12345")

  expect(sandbox.token).toBe(ownerToken)
  const { token } = await Bun.file(join(RELEASES, release, "limited-token.json")).json()
  const limited = { headers: { authorization: `Bearer ${token}` } }
  expect((await sandbox.api("search_graph", { query: "Queue" }, limited)).symbols[0].file).toBe("app/jobs.py")
  expect((await sandbox.api("delete_project", { project }, limited)).error.code).toBe("forbidden")

  const record = {
    action: "create",
    title: "Use SQLite",
    content: "It needs no server.",
    idempotency_key: "first-record",
  }
  expect(await sandbox.api("manage_adr", { project, ...record })).toMatchObject({ replayed: true, record: { id: 1 } })
  expect((await sandbox.api("manage_adr", { project })).records).toMatchObject([{ id: 1, title: "Use SQLite" }])
  const content = "run (app/jobs.py:3);work (app/jobs.py:7) 12\neach (app/cart.ts:7);total (app/cart.ts:2) 3\n"
  const profile = { project, content, idempotency_key: "first-profile" }
  expect(await sandbox.api("ingest_traces", profile)).toMatchObject({ replayed: true, stored: 2 })
})

test("an earlier release's index is rebuilt for a question to all projects, and a later one's is left alone", async () => {
  await using sandbox = new Sandbox()
  const { folder } = restore(sandbox, "0.1.0")
  const later = join(folder, `index-v${FORMAT + 1}-abc.db`)
  writeFileSync(later, "")
  const { symbols } = await sandbox.call("search_graph", { project: "*", query: "Queue" })
  expect(symbols[0]).toMatchObject({ project: "shop", file: "app/jobs.py" })
  expect(existsSync(later)).toBe(true)
})
