import { expect, test } from "bun:test"
import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { tryLock } from "../../src/platform/flock"
import { childrenOf, isAlive, kill, notLinux, openFiles, treeState } from "../support/processes"
import { chainOfModules, GREETING, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

test.skipIf(notLinux)("25 clients that start together share one daemon, write nothing and watch nothing", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(GREETING)
  const before = [treeState(cwd), treeState(sandbox.user)]
  await using stack = new AsyncDisposableStack()
  const clients = Array.from({ length: 25 }, () => stack.use(new StdioClient(sandbox, { cwd })))
  const answers = await Promise.all(clients.map((client) => client.call("search_graph", { query: "greet" })))
  expect(answers.map(({ total, readOnly }) => [total, readOnly])).toEqual(Array(25).fill([1, undefined]))
  expect(readFileSync(join(sandbox.home, "daemon.log"), "utf8").match(/listens on|built in/g)).toHaveLength(2)
  const owned = (pid) =>
    openFiles(pid).filter((target) => target.includes("inotify") || target.startsWith(sandbox.home))
  expect(clients.flatMap(({ child }) => owned(child.pid))).toEqual([])
  expect(owned(sandbox.daemon.pid)).toEqual(
    expect.arrayContaining(["anon_inode:inotify", join(sandbox.home, "daemon.lock")]),
  )
  expect([treeState(cwd), treeState(sandbox.user)]).toEqual(before)
})

test("a client outlives a killed daemon, and exits when its input closes; the daemon is not its child", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(GREETING)
  const client = new StdioClient(sandbox, { cwd })
  await client.call("search_graph", { query: "greet" })
  const { pid } = sandbox.daemon
  await until(() => childrenOf(client.child.pid).length === 0)

  process.kill(pid, "SIGSTOP")
  const interrupted = client.call("search_graph", { query: "greet" })
  await client.request("ping")
  await kill(pid)
  expect((await interrupted).total).toBe(1)
  expect(sandbox.daemon.pid).not.toBe(pid)

  client.child.stdin.end()
  expect(await client.child.exited).toBe(0)
  expect(isAlive(sandbox.daemon.pid)).toBeTrue()
})

test("a write whose reply is lost says so, and can be repeated", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(chainOfModules(600))
  await using client = new StdioClient(sandbox, { cwd })
  await client.call("list_projects")
  const lost = client.call("index_repository")
  await until(() => childrenOf(sandbox.daemon.pid).length > 0)
  await kill(sandbox.daemon.pid)
  expect((await lost).error).toMatchObject({ code: "outcome_unknown", retryable: true })
  expect((await client.call("index_repository")).counts.files).toBe(600)
})

test("with --no-start, reads are local, a write says how to start a daemon, and one that appears is joined", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(GREETING)
  await sandbox.run(["index", cwd])
  await sandbox.run(["daemon", "stop"])
  const before = treeState(sandbox.home)
  await using client = new StdioClient(sandbox, { cwd, flags: ["--no-start"] })
  expect(await client.call("search_graph", { query: "greet" })).toMatchObject({
    total: 1,
    readOnly: expect.stringContaining("--no-start"),
  })
  expect((await client.call("index_repository")).error).toMatchObject({
    code: "read_only",
    message: expect.stringContaining("cairn daemon start"),
  })
  expect(treeState(sandbox.home)).toEqual(before)

  await sandbox.run(["daemon", "start"])
  writeFiles(cwd, { "late.ts": "export function late() {}\n" })
  const joined = await client.call("search_graph", { query: "late" })
  expect([joined.total, joined.readOnly]).toEqual([1, undefined])
})

test("`status` tells the daemon's states apart, and has no side effects", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(GREETING)
  const state = async () => {
    const before = treeState(sandbox.home)
    const { daemon } = JSON.parse((await sandbox.run(["status", "--json"], { cwd })).stdout)
    expect(treeState(sandbox.home)).toEqual(before)
    return daemon.state
  }
  expect(await state()).toBe("not_running")

  mkdirSync(sandbox.home, { mode: 0o700 })
  const lock = tryLock(sandbox.home, join(sandbox.home, "daemon.lock"))
  expect(await state()).toBe("not_answering")
  writeFileSync(join(sandbox.home, "daemon.lock"), "starting\n")
  expect(await state()).toBe("starting")
  writeFileSync(join(sandbox.home, "daemon.lock"), "")
  using broken = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response("", { status: 500 }) })
  writeFileSync(join(sandbox.home, "daemon.json"), JSON.stringify({ pid: process.pid, port: broken.port }))
  expect(await state()).toBe("errors")
  lock.release()

  await sandbox.run(["index", cwd])
  await sandbox.run(["daemon", "restart"])
  writeFiles(cwd, { "unseen.ts": "export const a = 1\n" })
  expect(await state()).toBe("running")
  const { token } = sandbox
  writeFileSync(join(sandbox.home, "token"), "another\n")
  expect(await state()).toBe("token_rejected")
  writeFileSync(join(sandbox.home, "token"), token)
  chmodSync(join(sandbox.home, "token"), 0o644)
  expect(await state()).toBe("token_rejected")
})

test("the folder's .env and bunfig.toml are not loaded, and no proxy sees local traffic", async () => {
  await using sandbox = new Sandbox()
  const marker = join(sandbox.dir, "ran")
  const cwd = sandbox.project({
    ...GREETING,
    ".env": "CAIRN_IN_PROCESS=1\n",
    "bunfig.toml": 'preload = ["./preload.js"]\n',
    "preload.js": `require("fs").writeFileSync(${JSON.stringify(marker)}, String(process.env.CAIRN_IN_PROCESS))`,
    "empty.js": "",
  })
  let proxied = 0
  using proxy = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(String(++proxied)) })
  const env = { HTTP_PROXY: proxy.url.origin, http_proxy: proxy.url.origin }
  expect((await sandbox.run(["index"], { cwd, env })).status).toBe(0)
  expect([await Bun.file(marker).exists(), proxied]).toEqual([false, 0])
  await sandbox.run(["empty.js"], { cwd, binary: process.execPath })
  expect(await Bun.file(marker).text()).toBe("1")
})
