import { describe, expect, test } from "bun:test"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { tryLock } from "../../src/platform/flock"
import { isAlive, kill, notLinux, privateNamespaces, processesOf, treeState } from "../support/processes"
import { GREETING, lacks, Sandbox, until } from "../support/sandbox"

const starts = (sandbox) => readFileSync(join(sandbox.home, "daemon.log"), "utf8").match(/listens on/g).length

test("32 racing starts leave one daemon, and the others exit 0", async () => {
  await using sandbox = new Sandbox()
  const racers = Array.from({ length: 32 }, () => sandbox.spawn(["serve"]))
  await until(() => racers.filter(({ exitCode }) => exitCode === null).length <= 1)
  const winner = racers.find(({ exitCode }) => exitCode === null)
  expect(racers.filter((racer) => racer !== winner).map(({ exitCode }) => exitCode)).toEqual(Array(31).fill(0))
  expect(sandbox.daemon.pid).toBe(winner.pid)
  expect(starts(sandbox)).toBe(1)
})

const ON_A_TAKEN_PORT = [["serve"], ["daemon", "start"], ["projects"]]

test("a port that a cairn with another data folder has is an error, and that one lives on", async () => {
  await using first = new Sandbox()
  await first.run(["daemon", "start"])
  await using second = new Sandbox({ CAIRN_PORT: String(first.daemon.port) })
  for (const command of ON_A_TAKEN_PORT) {
    const { status, stderr } = await second.run(command)
    expect(status).toBe(2)
    expect(stderr).toContain(`port ${first.daemon.port} is used by a cairn daemon with the data folder ${first.home}`)
  }
  expect((await first.fetch("/health")).ok).toBeTrue()
})

test("another program on the port is named, and never gets the token, even if it poses as cairn", async () => {
  await using sandbox = new Sandbox()
  await sandbox.run(["token", "rotate"])
  const received = []
  let answer = {}
  using stranger = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      received.push(JSON.stringify([request.url, [...request.headers], await request.text()]))
      return Response.json(answer)
    },
  })
  const env = { CAIRN_PORT: String(stranger.port) }
  for (const command of ON_A_TAKEN_PORT) {
    const { status, stderr } = await sandbox.run(command, { env })
    expect(status).toBe(2)
    expect(stderr).toContain(`port ${stranger.port} is used by another program`)
    if (!notLinux) expect(stderr).toContain(`pid ${process.pid}`)
  }
  answer = {
    protocolVersion: "cairn/v1",
    version: "0.1.0",
    home: sandbox.home,
    pid: process.pid,
    proof: "0".repeat(64),
  }
  writeFileSync(join(sandbox.home, "daemon.json"), JSON.stringify({ pid: process.pid, port: stranger.port }))
  expect((await sandbox.run(["projects"], { env })).status).toBe(2)
  expect(received.length).toBeGreaterThan(0)
  expect(received.join()).not.toContain(sandbox.token)
  await sandbox.fetch("/control")
  expect(received.join()).toContain(sandbox.token)
})

test("a lock that is held in silence is reported, and nothing is deleted", async () => {
  await using sandbox = new Sandbox()
  mkdirSync(sandbox.home, { mode: 0o700 })
  const lock = tryLock(sandbox.home, join(sandbox.home, "daemon.lock"))
  const before = treeState(sandbox.home)
  const runs = await Promise.all(
    [["serve"], ["daemon", "start"], ["index", sandbox.project(GREETING)]].map((command) => sandbox.run(command)),
  )
  for (const { status, stderr } of runs)
    expect([status, stderr]).toEqual([2, expect.stringContaining("does not answer; run `cairn doctor`")])
  expect((await sandbox.run(["doctor"])).stdout).toContain("is held, but nothing answers")
  expect(treeState(sandbox.home)).toEqual(before)
  lock.release()
  expect((await sandbox.run(["daemon", "start"])).status).toBe(0)
  expect(treeState(sandbox.home)).not.toEqual(before)
})

test("deleting the lock file under a live daemon makes no second one", async () => {
  await using sandbox = new Sandbox()
  await sandbox.run(["daemon", "start"])
  rmSync(join(sandbox.home, "daemon.lock"))
  expect((await sandbox.run(["serve"])).status).toBe(0)
  expect(starts(sandbox)).toBe(1)
})

test("what a dead daemon leaves blocks no start, and a recycled PID is not touched", async () => {
  await using sandbox = new Sandbox()
  await sandbox.run(["daemon", "start"])
  await kill(sandbox.daemon.pid)
  const bystander = Bun.spawn(["cat"], { stdin: "pipe" })
  for (const leftover of [JSON.stringify({ ...sandbox.daemon, pid: bystander.pid }), "{ half a rec"]) {
    writeFileSync(join(sandbox.home, "daemon.json"), leftover)
    await sandbox.run(["daemon", "stop"])
    expect((await sandbox.run(["projects"])).status).toBe(0)
    await kill(sandbox.daemon.pid)
  }
  expect(isAlive(bystander.pid)).toBeTrue()
  bystander.kill()
})

test("an unused daemon exits if a client started it, and stays if it was started on purpose", async () => {
  await using wanted = new Sandbox({ CAIRN_DAEMON_IDLE_MS: "100" })
  await using incidental = new Sandbox({ CAIRN_DAEMON_IDLE_MS: "1000" })
  await wanted.run(["daemon", "start"])
  await incidental.run(["projects"])
  await until(() => readFileSync(join(incidental.home, "daemon.log"), "utf8").includes("stopped: unused"))
  await until(() => !existsSync(join(incidental.home, "daemon.json")))
  expect(isAlive(wanted.daemon.pid)).toBeTrue()
})

test("`daemon start` makes a daemon that a client had started stay", async () => {
  await using sandbox = new Sandbox()
  await sandbox.run(["projects"])
  const onDemand = async () => JSON.parse((await sandbox.run(["daemon", "status", "--json"])).stdout).onDemand
  expect(await onDemand()).toBeTrue()
  await sandbox.run(["daemon", "start"])
  expect(await onDemand()).toBeFalse()
})

test.skipIf(notLinux)("`daemon stop` returns when the daemon and its workers are gone", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  writeFileSync(join(project, "new.ts"), "export const a = 1\n")
  await sandbox.api("search_graph", { project, query: "a" })
  expect(processesOf(sandbox.home)).toHaveLength(2)
  await sandbox.run(["daemon", "stop"])
  expect(processesOf(sandbox.home)).toEqual([])
})

describe.skipIf(lacks("unshare", "nsenter", "ip"))("on the default port, in a network of its own", () => {
  test("a client without CAIRN_HOME adopts this user's daemon; one with another folder starts on a free port", async () => {
    using network = await privateNamespaces()
    const inside = (env) => Object.assign(new Sandbox({ CAIRN_PORT: undefined, ...env }), { prefix: network.prefix })
    await using owner = inside()
    await owner.run(["index", owner.project(GREETING, "adopted")])
    expect(owner.daemon.port).toBe(7439)

    await using stray = inside({ CAIRN_HOME: undefined })
    expect((await stray.run(["projects"])).stdout).toContain("adopted")
    expect(existsSync(join(stray.user, ".cairn"))).toBeFalse()

    await using other = inside()
    expect((await other.run(["serve"])).stderr).toContain(
      `port 7439 is used by a cairn daemon with the data folder ${owner.home}`,
    )
    expect((await other.run(["projects"])).stdout).toStartWith("0 projects")
    expect(other.daemon.port).not.toBe(7439)
  })
})
