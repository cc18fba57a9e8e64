// One agent, one project or one frozen process does not hold up the others.
import { expect, test } from "bun:test"
import { readdirSync, rmSync } from "node:fs"
import { dirname, join } from "node:path"
import { childrenOf, indexFile, isAlive, kill, notLinux, privateNamespaces } from "../support/processes"
import { chainOfModules, GREETING, lacks, Sandbox, SLOW_TO_SEARCH, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const ENDLESS = {
  regex: ["search_code", { pattern: "^(a+)+\\1b$", regex: true }],
  SQL: ["query_graph", { sql: "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n" }],
}
const QUICK = {
  regex: ["search_graph", { query: "greet" }],
  SQL: ["query_graph", { sql: "SELECT name FROM symbols" }],
}

/** Starts a first build, and freezes its worker. */
async function stuckBuild(sandbox) {
  await sandbox.run(["daemon", "start"])
  const answer = sandbox.api("index_repository", { project: sandbox.project(chainOfModules(2000), "stuck") })
  const worker = await until(() => childrenOf(sandbox.daemon.pid)[0])
  process.kill(worker, "SIGSTOP")
  return { worker, answer }
}

test.each(["regex", "SQL"])("an agent that sends too much endless %s is refused, and another is not", async (kind) => {
  await using sandbox = new Sandbox({ CAIRN_QUERY_TIMEOUT_MS: "600000", CAIRN_MAX_CONCURRENT_CALLS: "20" })
  const cwd = sandbox.project({ ...GREETING, ...SLOW_TO_SEARCH })
  await sandbox.run(["index", cwd])
  const greedy = new StdioClient(sandbox, { cwd })
  await using modest = new StdioClient(sandbox, { cwd })
  const codes = []
  const ask = async () => codes.push((await greedy.call(...ENDLESS[kind])).error.code)
  const flood = Promise.allSettled(Array.from({ length: 24 }, ask))
  await until(() => codes.length === 14)
  expect(await modest.text(...QUICK[kind])).toContain("greet")
  expect(codes).toEqual(Array(14).fill("busy"))
  greedy.child.kill()
  await flood
})

test("a worker that makes no progress is stopped, and leaves nothing behind", async () => {
  await using sandbox = new Sandbox({ CAIRN_STALL_TIMEOUT_MS: "1500" })
  const { worker, answer } = await stuckBuild(sandbox)
  expect((await answer).error).toMatchObject({ code: "build_failed", message: expect.stringContaining("no progress") })
  expect(isAlive(worker)).toBeFalse()
  expect((await sandbox.run(["doctor"])).stdout).not.toContain("abandoned")
})

test("only a few idle workers are kept, however many projects are in use", async () => {
  await using sandbox = new Sandbox()
  await sandbox.run(["daemon", "start"])
  for (let at = 0; at < 10; at++) {
    const project = sandbox.project({ "a.txt": "old" }, `project${at}`)
    await sandbox.api("index_repository", { project })
    writeFiles(project, { "a.txt": "new" })
    await sandbox.api("index_repository", { project })
  }
  await until(() => childrenOf(sandbox.daemon.pid).length === 8, 10_000)
})

// These three mostly wait, so they do it together.
test.concurrent("a stuck build holds up neither another project nor `daemon stop`", async () => {
  await using sandbox = new Sandbox()
  const { worker, answer } = await stuckBuild(sandbox)
  expect((await sandbox.api("search_graph", { project: sandbox.project(GREETING), query: "greet" })).total).toBe(1)
  expect((await sandbox.run(["daemon", "stop"])).status).toBe(0)
  expect([(await answer).error.code, isAlive(worker)]).toEqual(["build_failed", false])
})

test.concurrent("agents that are connected to a frozen daemon read on their own, and join it when it thaws", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(GREETING)
  await using client = new StdioClient(sandbox, { cwd })
  const find = () => client.call("search_graph", { query: "greet" })
  await find()
  process.kill(sandbox.daemon.pid, "SIGSTOP")
  const [read, write] = await Promise.all([find(), client.call("index_repository")]).finally(() =>
    process.kill(sandbox.daemon.pid, "SIGCONT"),
  )
  expect(read).toMatchObject({ total: 1, readOnly: expect.stringContaining("does not answer") })
  expect(write.error.code).toBe("outcome_unknown")
  expect((await find()).readOnly).toBeUndefined()
})

test.concurrent("a relay leaves if its launcher died at once, though its input stays open", async () => {
  await using sandbox = new Sandbox()
  // The relay starts only when the launcher is gone.
  const script = 'exec 3<&0; (while kill -0 $$ 2>/dev/null; do sleep 0.05; done; exec "$0" stdio <&3) & echo $!'
  const fifo = join(sandbox.dir, "input")
  await Bun.$`mkfifo ${fifo}`
  const launcher = sandbox.spawn([], { prefix: ["sh", "-c", `exec <>"${fifo}"; ${script}`], detached: true })
  const relay = Number(new TextDecoder().decode((await launcher.stdout.getReader().read()).value))
  await Bun.write(fifo, '{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
  try {
    expect(isAlive(relay)).toBeTrue()
    await until(() => Bun.sleep(200).then(() => !isAlive(relay)), 30_000)
  } finally {
    await kill(relay)
  }
})

test.skipIf(notLinux)("a folder that is deleted and made again is answered from its new files", async () => {
  await using sandbox = new Sandbox({ CAIRN_FRESH_WAIT_MS: "60000" })
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  for (let round = 0; round < 5; round++) {
    rmSync(project, { recursive: true })
    writeFiles(project, { [`new${round}.py`]: `def after${round}():\n    pass\n` })
    const { symbols } = await sandbox.api("search_graph", { project, name_pattern: "." })
    expect(symbols.map(({ name }) => name)).toEqual([`after${round}`])
  }
})

test("a project whose record is damaged is recorded again", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  await sandbox.run(["daemon", "stop"])
  writeFiles(dirname(indexFile(sandbox.home)), { "project.json": Buffer.alloc(64) })
  expect((await sandbox.call("search_graph", { project, query: "greet" })).total).toBe(1)
})

test.each([
  ["folder", (file) => dirname(file)],
  ["file", (file) => file],
])("an index whose %s is removed under the daemon is built again", async (_, pathOf) => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  rmSync(pathOf(indexFile(sandbox.home)), { recursive: true })
  writeFiles(project, { "late.ts": "export function late() {}\n" })
  expect((await sandbox.api("search_graph", { project, query: "late" })).total).toBe(1)
  expect(readdirSync(dirname(indexFile(sandbox.home)))).toContain("project.json")
})

test.skipIf(lacks("unshare", "nsenter", "ip")).each([
  ["no daemon", "stop"],
  ["a daemon", "start"],
])("on a full disk with %s, the index answers and `delete` frees its room", async (_, command) => {
  await using sandbox = new Sandbox()
  using mounts = await privateNamespaces(
    `mkdir ${sandbox.home} && mount -t tmpfs -o size=2m,mode=700 tmpfs ${sandbox.home}`,
  )
  sandbox.prefix = mounts.prefix
  const write = (bytes) =>
    Bun.spawnSync([...mounts.prefix, "sh", "-c", `head -c ${bytes} /dev/zero >> ${sandbox.home}/filler`]).success
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  await sandbox.run(["daemon", command])
  expect(write(4e6)).toBeFalse()
  expect((await sandbox.call("search_graph", { project, query: "greet" })).total).toBe(1)
  expect((await sandbox.run(["delete", project])).status).toBe(0)
  await until(() => write(100_000))
  await sandbox.run(["daemon", "stop"])
})
