import { expect, test } from "bun:test"
import { readdirSync, rmSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import { indexFile } from "../support/processes"
import { chainOfModules, GREETING, Sandbox, until, writeFiles } from "../support/sandbox"

test("a pinned snapshot gives the same view across edits and a full rebuild", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(GREETING)
  const { snapshot } = await sandbox.call("index_repository", { project })
  const questions = [
    ["search_code", { pattern: "greet" }],
    ["trace_path", { symbol: "greet" }],
    ["get_code_snippet", { targets: ["greet"] }],
    ["get_outline", {}],
  ]
  const view = (pin) => Promise.all(questions.map(([tool, args]) => sandbox.api(tool, { project, ...args, ...pin })))
  const original = await view({})
  for (const change of [
    () =>
      writeFiles(project, { "src/greet.ts": "\n\nexport function greet(other: number) {}\n", "new.ts": "// greet" }),
    () => rmSync(join(project, "src/main.ts")),
    () => sandbox.api("index_repository", { project, full: true }),
  ]) {
    await change()
    expect(await view({})).not.toEqual(original)
    expect(await view({ snapshot })).toEqual(original)
  }
  expect((await sandbox.api("get_outline", { project, snapshot: "?" })).error.code).toBe("invalid_argument")
})

test("superseded snapshots expire, and their space is returned; the latest never does", async () => {
  await using sandbox = new Sandbox({ CAIRN_SNAPSHOT_TTL_MS: "400" })
  const project = sandbox.project(chainOfModules(100))
  const replaced = await sandbox.call("index_repository", { project })
  const edited = await sandbox.api("index_repository", { project, full: true })
  const clean = statSync(indexFile(sandbox.home)).size
  let latest = edited
  for (let round = 0; round < 25; round++) {
    writeFiles(project, chainOfModules(100, `round ${round}`))
    latest = await sandbox.api("index_repository", { project })
  }
  for (const { snapshot } of [replaced, edited]) {
    await until(
      async () => (await sandbox.api("get_outline", { project, snapshot })).error?.code === "snapshot_expired",
    )
  }
  await until(() => readdirSync(dirname(indexFile(sandbox.home))).filter((name) => name.endsWith(".db")).length === 1)
  await until(async () => (await sandbox.api("index_status", { project })).indexBytes < clean * 1.5)
  expect((await sandbox.api("search_code", { project, pattern: "round 24", snapshot: latest.snapshot })).total).toBe(
    100,
  )
})

test("a worktree is its own project, starts from a sibling's index, and is not indexed twice", async () => {
  await using sandbox = new Sandbox()
  const main = sandbox.repository(GREETING)
  expect((await sandbox.call("index_repository", { project: main })).cost).toBeDefined()
  writeFiles(main, { "only-main.ts": "export function onlyMain() {}\n" })
  const side = join(main, "trees/side")
  sandbox.git(main, "worktree", "add", side)
  sandbox.git(main, "clone", ".", "clone")
  writeFiles(side, { "only-side.ts": "export function onlySide() {}\n" })
  const names = async (project) =>
    (await sandbox.api("search_graph", { project, kind: "function" })).symbols.map(({ name }) => name).sort()
  expect(await names(main)).toEqual(["greet", "main", "onlyMain"])
  expect((await sandbox.api("index_status", { project: main })).skipped.map(({ file }) => file)).toEqual([
    "clone",
    "trees/side",
  ])

  const seeded = await sandbox.api("index_repository", { project: join(side, "src") })
  expect([seeded.project, seeded.cost]).toEqual(["side", undefined])
  expect(await names(side)).toEqual(["greet", "main", "onlySide"])
  expect((await sandbox.api("trace_path", { project: side, symbol: "greet" })).edges).toHaveLength(1)
})

test("a large first build publishes its text first, labelled so, and graph tools report progress", async () => {
  await using sandbox = new Sandbox({ CAIRN_TEXT_FIRST_BYTES: "1000", CAIRN_BUILD_WAIT_MS: "0" })
  const project = sandbox.project(chainOfModules(2500))
  await sandbox.run(["daemon", "start"])
  const { error } = await sandbox.api("trace_path", { project, symbol: "step1" })
  expect(error).toMatchObject({
    code: "building",
    retryable: true,
    message: expect.stringContaining("is being indexed ("),
  })
  const early = await until(async () => {
    const answer = await sandbox.api("search_code", { project, pattern: "function step77(" })
    return !answer.error && answer
  })
  expect(early).toMatchObject({ textOnly: true, total: 1 })
  await sandbox.api("index_repository", { project })
  expect((await sandbox.api("trace_path", { project, symbol: "step1" })).edges).toHaveLength(1)
  expect((await sandbox.api("trace_path", { project, symbol: "step1", snapshot: early.snapshot })).error.code).toBe(
    "building",
  )
})
