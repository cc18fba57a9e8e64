import { describe, expect, test } from "bun:test"
import {
  appendFileSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import { childrenOf, indexFile, notLinux, openFiles, privateNamespaces, treeState } from "../support/processes"
import { chainOfModules, GREETING, isSwept, lacks, Sandbox, until, writeFiles } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"

// A busy machine must not turn a late answer into a stale one.
const PATIENT = { CAIRN_FRESH_WAIT_MS: "60000", CAIRN_SWEEP_BUDGET_MS: "60000" }

describe.each(["auto", "sweep"])("with watch=%s", (CAIRN_WATCH) => {
  const sandbox = Sandbox.shared({ ...PATIENT, CAIRN_WATCH })
  const filesWith = async (project, pattern) =>
    (await sandbox.api("search_code", { project, pattern })).matches.map(({ file }) => file)
  const callers = async (project, symbol) =>
    (await sandbox.api("trace_path", { project, symbol })).edges.map(({ file, line }) => `${file}:${line}`)
  const open = async (root) => {
    await sandbox.run(["index", root])
    return root
  }

  test("1,000 of 1,000 answers have the write that came just before", async () => {
    const cwd = await open(sandbox.project(GREETING, "rounds"))
    await using client = new StdioClient(sandbox, { cwd })
    let fresh = 0
    for (let round = 1000; round < 2000; round++) {
      // The same size each time, so that only the content tells the versions apart.
      writeFileSync(join(cwd, "src/edit.ts"), `export function edit${round}() {}\n`)
      const { symbols, stale } = await client.call("get_outline", { path: "src/edit.ts" })
      if (symbols.length === 1 && symbols[0].name === `edit${round}` && !stale) fresh++
    }
    expect(fresh).toBe(1000)
    expect((await client.call("index_status")).watch.mode).toBe(
      CAIRN_WATCH === "auto" && !notLinux ? "inotify" : "sweep",
    )
    await until(() => statSync(`${indexFile(sandbox.home, "rounds")}-wal`).size === 0)
  }, 300_000)

  test("atomic saves, renames, deletions, and new and moved folders", async () => {
    const root = await open(sandbox.project({ "a.txt": "old" }, "moves"))
    const at = (path) => join(root, path)
    const steps = [
      [() => [writeFileSync(at(".a.swp"), "mark"), renameSync(at(".a.swp"), at("a.txt"))], ["a.txt"]],
      [() => renameSync(at("a.txt"), at("b.txt")), ["b.txt"]],
      [() => writeFiles(root, { "x/y/z/c.txt": "mark" }), ["b.txt", "x/y/z/c.txt"]],
      [
        () => [renameSync(at("x"), at("w")), writeFileSync(at("w/y/z/d.txt"), "mark")],
        ["b.txt", "w/y/z/c.txt", "w/y/z/d.txt"],
      ],
      [() => writeFileSync(at("w/y/z/c.txt"), "none"), ["b.txt", "w/y/z/d.txt"]],
      [() => [rmSync(at("b.txt")), writeFiles(root, { "b.txt/e.txt": "mark" })], ["b.txt/e.txt", "w/y/z/d.txt"]],
      [() => renameSync(at("w"), join(sandbox.dir, "outside")), ["b.txt/e.txt"]],
      [() => [renameSync(root, `${root}.old`), writeFiles(root, { "f.txt": "mark" })], ["f.txt"]],
      [() => writeFileSync(at("g.txt"), "mark"), ["f.txt", "g.txt"]],
    ]
    for (const [change, files] of steps) {
      change()
      expect(await filesWith(root, "mark"), String(change)).toEqual(files)
    }
  })

  test("a write that keeps the size and the mtime", async () => {
    const root = await open(sandbox.project({ "a.txt": "aaaa" }, "stamps"))
    const { atime, mtime } = statSync(join(root, "a.txt"))
    writeFileSync(join(root, "a.txt"), "mark")
    utimesSync(join(root, "a.txt"), atime, mtime)
    expect(await filesWith(root, "mark")).toEqual(["a.txt"])
  })

  test("a write that keeps the content", async () => {
    const project = await open(sandbox.project({ "a.txt": "same" }, "touched"))
    const modified = new Date("2020-02-02")
    utimesSync(join(project, "a.txt"), modified, modified)
    expect((await sandbox.api("get_outline", { project })).files[0].modified).toBe(modified.toISOString())
  })

  test("checkout, stash and rebase", async () => {
    const root = await open(sandbox.repository(GREETING, "branches"))
    const git = (...args) => sandbox.git(root, ...args)
    const commit = (files) => [writeFiles(root, files), git("add", "-A"), git("commit", "-m", "more")]
    git("checkout", "-b", "side")
    commit({ "side/a.txt": "mark" })
    git("checkout", "main")
    expect(await filesWith(root, "mark")).toEqual([])
    commit({ "main/b.txt": "mark" })
    appendFileSync(join(root, "src/main.ts"), "// mark\n")
    expect(await filesWith(root, "mark")).toEqual(["main/b.txt", "src/main.ts"])
    git("stash")
    git("checkout", "side")
    expect(await filesWith(root, "mark")).toEqual(["side/a.txt"])
    git("rebase", "main")
    git("stash", "pop")
    expect(await filesWith(root, "mark")).toEqual(["main/b.txt", "side/a.txt", "src/main.ts"])
    expect((await sandbox.api("index_status", { project: root })).commit).toBe(git("rev-parse", "HEAD"))
  })

  test("changes to ignore files, and to what git tracks", async () => {
    const root = await open(
      sandbox.repository({ ".gitignore": "out/\n", "out/a.txt": "mark", "out/b.txt": "mark" }, "rules"),
    )
    const steps = [
      [() => sandbox.git(root, "add", "-f", "out/a.txt"), ["out/a.txt"]],
      [() => writeFiles(root, { ".gitignore": "" }), ["out/a.txt", "out/b.txt"]],
      [() => writeFiles(root, { ".git/info/exclude": "b.txt\n" }), ["out/a.txt"]],
      [() => writeFiles(root, { "out/.cairnignore": "a.txt\n!b.txt\n" }), ["out/b.txt"]],
    ]
    expect(await filesWith(root, "mark")).toEqual([])
    for (const [change, files] of steps) {
      change()
      expect(await filesWith(root, "mark"), String(change)).toEqual(files)
    }
  })

  test("changes to tsconfig and go.mod", async () => {
    const paths = (folder) => JSON.stringify({ compilerOptions: { paths: { "@lib": [`./${folder}/lib.ts`] } } })
    const root = await open(
      sandbox.project(
        {
          "tsconfig.json": paths("a"),
          "a/lib.ts": "export function run() {}\n",
          "b/lib.ts": "export function run() {}\n",
          "main.ts": 'import { run } from "@lib"\nrun()\n',
          "go.mod": "module example.com/old\n",
          "util/util.go": "package util\nfunc Help() {}\n",
          "main.go": 'package main\nimport "example.com/app/util"\nfunc main() { util.Help() }\n',
        },
        "manifests",
      ),
    )
    const all = () => Promise.all(["a/lib.ts:run", "b/lib.ts:run", "Help"].map((symbol) => callers(root, symbol)))
    expect(await all()).toEqual([["main.ts:2"], [], []])
    writeFiles(root, { "tsconfig.json": paths("b"), "go.mod": "module example.com/app\n" })
    expect(await all()).toEqual([[], ["main.ts:2"], ["main.go:3"]])
  })

  test("edits made during a build, or while no daemon ran", async () => {
    const root = sandbox.project(chainOfModules(400), "gaps")
    await sandbox.run(["daemon", "start"])
    const build = sandbox.api("index_repository", { project: root })
    const phase = async () =>
      (await sandbox.api("index_status", { project: root, passive: true })).watch?.building?.phase
    await until(
      async () =>
        ["parsing", "resolving", "publishing"].includes(await phase()) || Bun.peek.status(build) !== "pending",
    )
    writeFiles(root, { "src/m1.ts": "// mark\n" })
    expect(await filesWith(root, "mark")).toEqual(["src/m1.ts"])
    await build
    await sandbox.run(["daemon", "stop"])
    writeFiles(root, { "src/m2.ts": "// mark\n" })
    rmSync(join(root, "src/m1.ts"))
    await sandbox.run(["daemon", "start"])
    expect(await filesWith(root, "mark")).toEqual(["src/m2.ts"])
  })

  test("edits are applied in the background, for readers who cannot ask", async () => {
    const cwd = await open(sandbox.project(GREETING, "background"))
    await using reader = new StdioClient(sandbox, { cwd, flags: ["--in-process"] })
    writeFiles(cwd, { "src/late.ts": "export function late() {}\n" })
    await until(async () => (await reader.call("search_graph", { query: "late" })).total === 1)
  })
})

test("work follows the change", async () => {
  await using sandbox = new Sandbox(PATIENT)
  const project = sandbox.project({ ...chainOfModules(20), "src/hope.ts": 'import { later } from "./m5"\nlater()\n' })
  await sandbox.run(["index", project])
  const resolvedAfter = async (edit) => {
    const path = join(project, "src/m5.ts")
    writeFileSync(path, edit(readFileSync(path, "utf8")))
    return (await sandbox.api("index_status", { project })).watch.lastUpdate
  }
  expect(
    await resolvedAfter((text) => `\n${text.replace("  return", "  const inner = () => 1\n  inner()\n  return")}`),
  ).toEqual({ changed: 1, resolved: 1 })
  expect(await resolvedAfter((text) => `export function unasked() {}\n${text}`)).toEqual({ changed: 1, resolved: 1 })
  expect(await resolvedAfter((text) => `${text}export function later() {}\n`)).toEqual({ changed: 1, resolved: 2 })
  expect((await sandbox.api("trace_path", { project, symbol: "later" })).edges).toMatchObject([{ file: "src/hope.ts" }])
})

test("a change that cannot be applied in time is listed as stale", async () => {
  await using sandbox = new Sandbox({ CAIRN_FRESH_WAIT_MS: "50" })
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  writeFiles(project, { "a.txt": "start the worker" })
  await sandbox.api("index_repository", { project })
  const [worker] = childrenOf(sandbox.daemon.pid)
  process.kill(worker, "SIGSTOP")
  writeFiles(project, { "src/greet.ts": "// gone\n" })
  const { total, stale } = await sandbox.api("search_graph", { project, query: "greet" })
  expect([total, stale]).toEqual([1, isSwept ? [".", "src/greet.ts"] : ["src/greet.ts"]])
  process.kill(worker, "SIGCONT")
  await until(async () => (await sandbox.api("search_graph", { project, query: "greet" })).total === 0)
})

test("where sweeps are slow they are throttled, and answers give their age", async () => {
  await using sandbox = new Sandbox({ CAIRN_WATCH: "sweep", CAIRN_SWEEP_BUDGET_MS: "0" })
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  expect((await sandbox.api("index_status", { project })).checkedMsAgo).toBeUndefined()
  for (let sweep = 0; sweep < 2; sweep++) await sandbox.api("index_status", { project })
  writeFiles(project, { "late.ts": "export function late() {}\n" })
  expect((await sandbox.api("index_status", { project })).checkedMsAgo).toBeNumber()
  await until(async () => (await sandbox.api("search_graph", { project, query: "late" })).total === 1)
})

test.skipIf(notLinux)("an overflow of the event queue loses nothing", async () => {
  await using sandbox = new Sandbox(PATIENT)
  const project = sandbox.project(GREETING)
  await sandbox.run(["index", project])
  process.kill(sandbox.daemon.pid, "SIGSTOP")
  const capacity = Number(readFileSync("/proc/sys/fs/inotify/max_queued_events", "utf8"))
  for (let event = 0; event <= capacity; event++)
    utimesSync(join(project, event % 2 ? "src/main.ts" : "src/greet.ts"), 1, 1)
  writeFiles(project, { "late.ts": "export function late() {}\n" })
  process.kill(sandbox.daemon.pid, "SIGCONT")
  expect((await sandbox.api("search_graph", { project, query: "late" })).total).toBe(1)
})

test.skipIf(lacks("unshare", "nsenter", "ip"))(
  "when watches are used up, sweeps take over and `status` says so",
  async () => {
    using limited = await privateNamespaces("echo 2 > /proc/sys/user/max_inotify_watches")
    await using sandbox = Object.assign(new Sandbox({ ...PATIENT, CAIRN_WATCH: "auto" }), { prefix: limited.prefix })
    const project = sandbox.project({ "a/a.txt": "", "b/b.txt": "", "c/c.txt": "" })
    await sandbox.run(["index", project])
    writeFiles(project, { "a/a.txt": "mark", "b/b.txt": "mark", "c/c.txt": "mark" })
    expect((await sandbox.call("search_code", { project, pattern: "mark" })).total).toBe(3)
    expect((await sandbox.run(["status", "--project", project])).stdout).toContain("sweep (inotify watches are used up")
  },
)

test.skipIf(notLinux)(
  "at rest nothing is written, even with uncommitted changes, and an unused project is not watched",
  async () => {
    await using sandbox = new Sandbox({ CAIRN_WATCH: "auto", CAIRN_WORKER_IDLE_MS: "300", CAIRN_WATCH_IDLE_MS: "3000" })
    const project = sandbox.repository(GREETING)
    mkdirSync(join(project, "new"))
    await sandbox.run(["index", project])
    const { pid } = sandbox.daemon
    const beforeEdit = treeState(sandbox.home)
    writeFiles(project, { "new/late.ts": "export function late() {}\n" })
    await sandbox.api("search_graph", { project, query: "late" })
    expect(openFiles(pid)).toContain("anon_inode:inotify")
    await until(() => childrenOf(pid).length === 0)
    const atRest = treeState(sandbox.home)
    expect(atRest).not.toEqual(beforeEdit)
    await until(() => !openFiles(pid).includes("anon_inode:inotify"))
    expect(treeState(sandbox.home)).toEqual(atRest)

    writeFiles(project, { "new/later.ts": "export function later() {}\n" })
    expect((await sandbox.api("search_graph", { project, query: "later" })).symbols[0].name).toBe("later")
  },
)
