import { describe, expect, test } from "bun:test"
import { chmodSync, cpSync, existsSync, rmSync, statSync } from "node:fs"
import { join } from "node:path"
import {
  childrenOf,
  indexFile,
  kill,
  notLinux,
  openFiles,
  privateNamespaces,
  processesOf,
  treeState,
} from "../support/processes"
import { GREETING, lacks, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

async function indexed(env) {
  const sandbox = new Sandbox(env)
  sandbox.root = sandbox.project(GREETING)
  await sandbox.run(["index", sandbox.root])
  return sandbox
}

const socketsAndLocks = (pid, home) =>
  openFiles(pid).filter((target) => target.startsWith("socket:") || target.endsWith(".lock") || target === home)

/** Asks in-process, and proves that this changed nothing and held no socket or lock. */
async function askHarmlessly(sandbox, tool, args, options = { flags: ["--in-process"] }) {
  const before = treeState(sandbox.home)
  const client = new StdioClient(sandbox, { cwd: sandbox.root, ...options })
  const answer = await client.call(tool, { project: sandbox.root, ...args })
  if (!notLinux) expect(socketsAndLocks(client.child.pid, sandbox.home)).toEqual([])
  await client[Symbol.asyncDispose]()
  expect(treeState(sandbox.home)).toEqual(before)
  return answer
}

describe("--in-process", () => {
  test("lists only reading tools and refuses the others, and creates no data folder", async () => {
    await using sandbox = new Sandbox({ CAIRN_IN_PROCESS: "true" })
    sandbox.root = sandbox.project(GREETING)
    await using client = new StdioClient(sandbox)
    const { tools } = (await client.request("tools/list")).result
    expect(new Set(tools.map(({ annotations }) => annotations.readOnlyHint))).toEqual(new Set([true]))
    expect((await askHarmlessly(sandbox, "index_repository", {}, {})).error.code).toBe("read_only")
    expect((await askHarmlessly(sandbox, "search_code", { pattern: "greet" }, {})).error.message).toContain(
      "cairn index",
    )
    expect(existsSync(sandbox.home)).toBeFalse()
    expect((await sandbox.run(["index", sandbox.root], { env: { CAIRN_IN_PROCESS: "yes" } })).status).toBe(0)
  })

  test("changes nothing beside a live daemon, nor after writes that are still in the WAL", async () => {
    await using sandbox = await indexed()
    expect(await askHarmlessly(sandbox, "search_graph", { query: "greet" })).toMatchObject({
      total: 1,
      readOnly: "--in-process",
    })
    if (!notLinux) expect(socketsAndLocks(sandbox.daemon.pid, sandbox.home).length).toBeGreaterThanOrEqual(3)

    // The worker is killed before it checkpoints; a slow machine may need another try.
    let name = "late"
    const { pid } = sandbox.daemon
    await until(async () => {
      name += "r"
      writeFiles(sandbox.root, { "late.ts": `export function ${name}() {}\n` })
      await sandbox.api("search_graph", { project: sandbox.root, query: name })
      await Promise.all(childrenOf(pid).map(kill))
      return statSync(`${indexFile(sandbox.home)}-wal`).size > 0
    })
    expect((await askHarmlessly(sandbox, "search_graph", { query: name })).total).toBe(1)
    await kill(pid)
    expect((await askHarmlessly(sandbox, "search_graph", { query: name })).total).toBe(1)
  })

  test("reads a copied index that has no sidecars, and says which quoted files changed", async () => {
    await using original = await indexed()
    await original.run(["daemon", "stop"])
    await using sandbox = Object.assign(new Sandbox(), { root: original.root })
    cpSync(original.home, sandbox.home, { recursive: true })
    chmodSync(sandbox.home, 0o700)
    for (const suffix of ["-wal", "-shm"]) rmSync(indexFile(sandbox.home) + suffix)
    expect((await askHarmlessly(sandbox, "search_code", { pattern: "greet" })).stale).toBeUndefined()
    writeFiles(sandbox.root, { "src/main.ts": "// rewritten\n" })
    expect((await askHarmlessly(sandbox, "search_code", { pattern: "greet" })).stale).toEqual(["src/main.ts"])
  })

  test("refuses a data folder that others can open, and leaves its mode alone", async () => {
    await using sandbox = await indexed()
    chmodSync(sandbox.home, 0o755)
    const { status, stderr } = await sandbox.run(["stdio", "--in-process"])
    expect([status, stderr]).toEqual([2, expect.stringContaining("chmod 700")])
    expect(statSync(sandbox.home).mode & 0o777).toBe(0o755)
  })
})

test.skipIf(notLinux || lacks("cc"))(
  "where sockets are denied, a client reads in-process and names the cause",
  async () => {
    await using sandbox = await indexed()
    const prefix = [join(sandbox.dir, "deny-sockets")]
    await Bun.$`cc -o ${prefix[0]} ${join(import.meta.dir, "deny-sockets.c")}`
    for (const _ of ["beside a daemon", "without one"]) {
      const answer = await askHarmlessly(sandbox, "trace_path", { symbol: "greet" }, { prefix })
      expect(answer).toMatchObject({
        edges: [{ file: "src/main.ts" }],
        readOnly: expect.stringContaining("sockets are denied"),
      })
      expect(JSON.parse((await sandbox.run(["status", "--json"], { prefix })).stdout).daemon.state).toBe("sandboxed")
      await sandbox.run(["daemon", "stop"])
    }
    expect(processesOf(sandbox.home)).toEqual([])
  },
)

test.skipIf(lacks("unshare", "nsenter", "ip"))(
  "on a read-only mount, a client reads in-process, and `serve --read-only` serves",
  async () => {
    await using sandbox = await indexed()
    await sandbox.run(["daemon", "stop"])
    using mounts = await privateNamespaces(
      `mount --bind ${sandbox.home} ${sandbox.home} && mount -o remount,bind,ro ${sandbox.home}`,
    )
    const { prefix } = mounts
    const answer = await askHarmlessly(sandbox, "search_graph", { query: "greet" }, { prefix })
    expect(answer).toMatchObject({ total: 1, readOnly: expect.stringContaining("is read-only (EROFS)") })

    const options = { prefix, env: { CAIRN_PORT: "7000" } }
    const server = sandbox.spawn(["serve", "--read-only"], options)
    await until(async () =>
      (await sandbox.call("search_graph", { project: sandbox.root, query: "greet" }, options)).readOnly.includes(
        "--read-only",
      ),
    )
    server.kill()
    expect(await server.exited).toBe(0)
  },
)

test("`serve --read-only` runs no watcher or worker, and refuses writes", async () => {
  await using sandbox = await indexed()
  await sandbox.run(["daemon", "stop"])
  const server = sandbox.spawn(["serve", "--read-only"])
  await until(() => existsSync(join(sandbox.home, "daemon.json")))
  const project = sandbox.root
  writeFiles(project, { "src/greet.ts": "// gone\n" })
  expect(await sandbox.api("search_graph", { project, query: "greet" })).toMatchObject({
    total: 1,
    stale: ["src/greet.ts"],
  })
  expect((await sandbox.api("delete_project", { project })).error.code).toBe("read_only")
  expect(childrenOf(server.pid)).toEqual([])
  if (!notLinux) expect(openFiles(server.pid)).not.toContain("anon_inode:inotify")
})

test("`stdio --standalone` is the owner itself, and refuses while a daemon holds the lock", async () => {
  await using sandbox = new Sandbox()
  const cwd = sandbox.project(GREETING)
  {
    await using client = new StdioClient(sandbox, { cwd, flags: ["--standalone"] })
    expect((await client.call("search_graph", { query: "greet" })).total).toBe(1)
    writeFiles(cwd, { "late.ts": "export function late() {}\n" })
    expect((await client.call("search_graph", { query: "late" })).total).toBe(1)
    expect(existsSync(join(sandbox.home, "daemon.json"))).toBeFalse()
  }
  await sandbox.run(["daemon", "start"])
  const { status, stderr } = await sandbox.run(["stdio", "--standalone"])
  expect([status, stderr]).toEqual([2, expect.stringContaining("drop --standalone")])
})
