import { describe, expect, test } from "bun:test"
import { chmodSync, copyFileSync, readdirSync, renameSync, rmSync } from "node:fs"
import { join } from "node:path"
import { NEWER_VERSION, newerBuild } from "../support/newer-build"
import { kill } from "../support/processes"
import { BINARY, GREETING, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

const NEWER = await newerBuild()

function install(sandbox, build) {
  sandbox.binary = join(sandbox.dir, "cairn")
  copyFileSync(build, `${sandbox.binary}.new`)
  renameSync(`${sandbox.binary}.new`, sandbox.binary)
}

const handshake = async (sandbox) => (await sandbox.fetch("/handshake?nonce=1")).json()

describe.each([
  ["the system's way", "0"],
  ["a private link", "1"],
])("workers, through %s", (_, CAIRN_PRIVATE_IMAGE) => {
  test("stay the daemon's build when the binary is replaced, and when it is deleted", async () => {
    await using sandbox = new Sandbox({ CAIRN_PRIVATE_IMAGE })
    install(sandbox, BINARY)
    await sandbox.run(["daemon", "start"])
    const { build } = await handshake(sandbox)
    install(sandbox, NEWER)
    expect((await sandbox.api("index_repository", { project: sandbox.project(GREETING, "a") })).counts.symbols).toBe(2)
    const refusal = await sandbox.run(["index-worker", build, "{}"])
    expect([refusal.status, refusal.stderr]).toEqual([2, expect.stringContaining(`not its daemon's ${build}`)])
    rmSync(sandbox.binary)
    expect((await sandbox.api("index_repository", { project: sandbox.project(GREETING, "b") })).counts.symbols).toBe(2)
    if (CAIRN_PRIVATE_IMAGE === "1") expect(readdirSync(join(sandbox.home, "images"))).toEqual([`cairn-${build}`])
  })
})

test("a path that is not executable is not spawned", async () => {
  await using sandbox = new Sandbox()
  install(sandbox, BINARY)
  await using client = new StdioClient(sandbox)
  await client.request("ping")
  chmodSync(sandbox.binary, 0o644)
  expect(await client.text("list_projects")).toContain(`${sandbox.binary} is not an executable file`)
})

test("a newer client has the daemon hand over, and old clients go on without a failed call", async () => {
  await using sandbox = new Sandbox()
  install(sandbox, BINARY)
  const cwd = sandbox.project(GREETING)
  await using stack = new AsyncDisposableStack()
  const clients = [1, 2, 3].map(() => stack.use(new StdioClient(sandbox, { cwd })))
  await Promise.all(clients.map((client) => client.call("search_graph", { query: "greet" })))
  const old = sandbox.daemon

  const answers = []
  let asking = true
  const load = clients.map(async (client, at) => {
    while (asking)
      answers.push(await (at === 0 ? client.call("index_repository") : client.call("search_graph", { query: "greet" })))
  })
  install(sandbox, NEWER)
  expect((await sandbox.run(["projects"])).status).toBe(0)
  await until(async () => (await handshake(sandbox).catch(() => ({}))).version === NEWER_VERSION)
  const seen = answers.length
  await until(() => answers.length > seen + 30)
  asking = false
  await Promise.all(load)
  expect(answers.filter(({ error, readOnly }) => error || readOnly)).toEqual([])
  expect(sandbox.daemon.port).toBe(old.port)

  // An older client never asks for a handover, and starts a daemon from its path, not from its own image.
  const { pid } = sandbox.daemon
  await sandbox.run(["projects"], { binary: BINARY })
  expect(sandbox.daemon.pid).toBe(pid)
  await kill(pid)
  writeFiles(cwd, { "late.ts": "export function late() {}\n" })
  expect((await clients[0].call("search_graph", { query: "late" })).total).toBe(1)
  expect((await handshake(sandbox)).version).toBe(NEWER_VERSION)
})

test("an index that another build made answers at once, and is then rebuilt", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(GREETING)
  const build = ({ snapshot }) => snapshot.split(".")[0]
  const first = build(await sandbox.call("index_repository", { project }))
  await sandbox.run(["daemon", "restart"], { binary: NEWER })
  expect((await sandbox.api("search_graph", { project, query: "greet" })).total).toBe(1)
  await until(async () => build(await sandbox.api("search_graph", { project, query: "greet" })) !== first)
})
