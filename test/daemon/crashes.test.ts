import { expect, test } from "bun:test"
import {
  closeSync,
  openSync,
  readdirSync,
  readFileSync,
  statSync,
  truncateSync,
  writeFileSync,
  writeSync,
} from "node:fs"
import { dirname, join } from "node:path"
import fc from "fast-check"
import { FORMAT } from "../../src/store/schema"
import { childrenOf, indexFile, isAlive, kill, privateNamespaces, treeState } from "../support/processes"
import {
  chainOfModules,
  GREETING,
  isSwept,
  lacks,
  Sandbox,
  SLOW_TO_SEARCH,
  until,
  writeFiles,
} from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const MODULES = 40
const indexFiles = (sandbox) => readdirSync(dirname(indexFile(sandbox.home))).filter((name) => name.endsWith(".db"))

test("after a kill at 50 random points of builds and edits, the index answers whole and no orphan remains", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(chainOfModules(MODULES, "round 0"))
  await using reader = new StdioClient(sandbox, { cwd: project, flags: ["--in-process"] })
  await sandbox.run(["daemon", "start"])
  const { cost } = await sandbox.api("index_repository", { project })
  const points = fc.sample(fc.record({ full: fc.boolean(), daemon: fc.boolean(), share: fc.noBias(fc.nat(100)) }), {
    seed: 4,
    numRuns: 50,
  })
  for (const [round, { full, daemon, share }] of points.entries()) {
    const { pid } = sandbox.daemon
    writeFiles(project, chainOfModules(MODULES, `round ${round + 1}`))
    let settled = false
    const work = sandbox
      .api("index_repository", { project, full })
      .catch(() => {})
      .finally(() => {
        settled = true
      })
    await until(() => settled || childrenOf(pid).length > 0)
    await Bun.sleep((cost.elapsedMs * share) / 100) // the random point itself, not a wait for anything
    const workers = childrenOf(pid)
    await Promise.all((daemon ? [pid] : workers).map(kill))
    await work
    await until(() => !workers.some(isAlive))

    const { counts, error } = await reader.call("index_status")
    expect(error).toBeUndefined()
    expect([counts.files, counts.symbols, counts.calls.certain]).toEqual([MODULES, MODULES, MODULES - 1])
    expect((await reader.call("search_code", { pattern: "// round" })).total).toBe(MODULES)
    if (daemon) await sandbox.run(["daemon", "start"])
  }
  expect((await sandbox.api("search_code", { project, pattern: "// round 50" })).total).toBe(MODULES)
  await sandbox.run(["gc"])
  const { status, stdout } = await sandbox.run(["doctor"])
  const advice = stdout.match(/fix: .*/g) ?? []
  expect([status, advice]).toEqual([0, isSwept ? ["fix: answers stay right, but large trees are slower"] : []])
}, 300_000)

test("`doctor` lists an abandoned build without touching it, and `gc` removes it", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(chainOfModules(600))
  await sandbox.run(["index", project])
  const published = indexFiles(sandbox)
  const rebuild = sandbox.api("index_repository", { project, full: true }).catch(() => {})
  const abandoned = await until(() => indexFiles(sandbox).find((name) => !published.includes(name)))
  const workers = childrenOf(sandbox.daemon.pid)
  await Promise.all([sandbox.daemon.pid, ...workers].map(kill))
  await rebuild

  const before = treeState(sandbox.home)
  const { status, stdout } = await sandbox.run(["doctor"])
  expect([status, stdout]).toEqual([1, expect.stringMatching(new RegExp(`abandoned build .*${abandoned}[^]*cairn gc`))])
  expect(treeState(sandbox.home)).toEqual(before)
  expect((await sandbox.run(["gc"])).stdout).toContain(abandoned)
  expect(indexFiles(sandbox)).toEqual(published)
  expect(await sandbox.run(["doctor"])).toMatchObject({ status: 0, stdout: expect.not.stringContaining("fix:") })
})

test.skipIf(lacks("unshare", "nsenter", "ip"))("a full disk fails the build and keeps the old index", async () => {
  await using sandbox = new Sandbox()
  using mounts = await privateNamespaces(
    `mkdir ${sandbox.home} && mount -t tmpfs -o size=1m,mode=700 tmpfs ${sandbox.home}`,
  )
  sandbox.prefix = mounts.prefix
  const project = sandbox.project(GREETING)
  expect((await sandbox.run(["index", project])).status).toBe(0)
  writeFiles(project, { "big.txt": Array.from({ length: 60_000 }, () => crypto.randomUUID()).join("\n") })
  const { status, stderr } = await sandbox.run(["index", "--full", project])
  expect([status, stderr]).toEqual([2, expect.stringContaining("is full")])
  expect(await sandbox.call("search_graph", { project, query: "greet" })).toMatchObject({
    total: 1,
    stale: isSwept ? [".", "big.txt"] : ["big.txt"],
  })
  await sandbox.run(["daemon", "stop"])
})

const DAMAGE = {
  truncated: (path) => truncateSync(path, statSync(path).size / 2),
  emptied: (path) => truncateSync(path, 0),
  "overwritten at its start": (path) => scribble(path, 0, 100),
  "overwritten in the middle": (path) => scribble(path, 3 * 8192, statSync(path).size - 3 * 8192),
  "without a sound pointer": (path) => writeFileSync(join(dirname(path), `current-v${FORMAT}.json`), "{"),
}

function scribble(path, offset, length) {
  const descriptor = openSync(path, "r+")
  writeSync(descriptor, Buffer.alloc(length, 0x5a), 0, length, offset)
  closeSync(descriptor)
}

test.each(Object.keys(DAMAGE))(
  "an index that is %s is refused and left alone, and affects no other project",
  async (kind) => {
    await using sandbox = new Sandbox()
    const [project, other] = [sandbox.project(GREETING), sandbox.project(GREETING, "other")]
    for (const root of [project, other]) await sandbox.run(["index", root])
    await sandbox.run(["daemon", "stop"])
    const path = indexFile(sandbox.home)
    DAMAGE[kind](path)
    const damaged = readFileSync(path)
    writeFiles(project, { "late.ts": "export function late() {}\n" })

    const { error } = await sandbox.call("search_code", { project, pattern: "greet" })
    expect(error).toMatchObject({
      code: "index_corrupt",
      message: expect.stringContaining(`cairn index --full ${project}`),
    })
    expect((await sandbox.api("search_graph", { project: other, query: "greet" })).total).toBe(1)
    expect((await sandbox.run(["doctor"])).stdout).toContain("its index is damaged")
    expect(readFileSync(path).equals(damaged)).toBeTrue()
    await sandbox.run(["index", "--full", project])
    expect((await sandbox.api("search_graph", { project, query: "late" })).total).toBe(1)
  },
)

const SLOW = { pattern: "^(a+)+\\1b$|^(a|a)+c", regex: true }
const SLOW_FILES = { ...GREETING, ...SLOW_TO_SEARCH }

test("a slow regex hits its deadline while /health and other agents are answered", async () => {
  await using sandbox = new Sandbox({ CAIRN_QUERY_TIMEOUT_MS: "3000" })
  const project = sandbox.project(SLOW_FILES)
  await sandbox.run(["index", project])
  const order = []
  const slow = sandbox.api("search_code", { project, ...SLOW }).finally(() => order.push("slow"))
  for (let round = 0; round < 3; round++) {
    expect((await sandbox.fetch("/health")).ok).toBeTrue()
    expect((await sandbox.api("search_graph", { project, query: "greet" })).total).toBe(1)
  }
  order.push("others")
  expect((await slow).error.code).toBe("timeout")
  expect(order).toEqual(["others", "slow"])
})

test("cancelling stops a query, and a build that nobody else wants", async () => {
  await using sandbox = new Sandbox({ CAIRN_QUERY_TIMEOUT_MS: "600000" })
  const cwd = sandbox.project({ ...SLOW_FILES, ...chainOfModules(600) })
  await sandbox.run(["index", cwd])
  const published = indexFiles(sandbox)
  await using client = new StdioClient(sandbox, { cwd })
  const activity = async () => (await sandbox.fetch("/api/activity")).json()
  const cancel = async (name, args, isUnderWay) => {
    client.writeLine(
      JSON.stringify({ jsonrpc: "2.0", id: name, method: "tools/call", params: { name, arguments: args } }),
    )
    await until(isUnderWay)
    client.writeLine(JSON.stringify({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId: name } }))
    await until(async () => (await activity()).calls.some(({ tool, error }) => tool === name && error === "cancelled"))
  }
  await cancel("search_code", SLOW, async () => (await activity()).inFlight > 0)
  await cancel("index_repository", { full: true }, () => indexFiles(sandbox).length > published.length)
  await until(() => childrenOf(sandbox.daemon.pid).length === 0 && indexFiles(sandbox).length === published.length)
  expect(indexFiles(sandbox)).toEqual(published)
  expect(client.others).toEqual([])
})
