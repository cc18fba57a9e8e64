// Git as it is found in containers, on macOS, and in folders that hold more than one repository.
import { expect, test } from "bun:test"
import { appendFileSync } from "node:fs"
import { join } from "node:path"
import { GREETING, Sandbox, writeFiles } from "../support/sandbox"

const PATIENT = { CAIRN_FRESH_WAIT_MS: "60000" }
const TRACKED_BUT_IGNORED = { "gen/api.ts": "export function api() {}\n" }
const filesOf = async (sandbox, project) =>
  (await sandbox.call("get_outline", { project })).files.map(({ file }) => file).sort()
const changedIn = async (sandbox, project, base) =>
  (await sandbox.call("detect_changes", { project, base })).changed.map(
    ({ change, file, name }) => `${change} ${file}:${name}`,
  )
/** `.ci/run` installs a newer git where the system's has no reftable. */
const NEWER_GIT = { PATH: [process.env.CAIRN_TEST_GIT_FOLDER, process.env.PATH].filter(Boolean).join(":") }
const hasReftable = Bun.spawnSync(["git", "init", "-h"], { env: NEWER_GIT }).stdout.toString().includes("ref-format")

test("without git, the loss is named by index_status, by doctor and by an empty answer", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.repository({ ...GREETING, ...TRACKED_BUT_IGNORED })
  sandbox.env.PATH = "/nowhere"
  writeFiles(project, { ".gitignore": "gen/\n" })
  expect(await sandbox.text("search_code", { project, pattern: "api" })).toContain("git failed (it is not installed")
  expect((await sandbox.api("index_status", { project })).skipped).toMatchObject([{ file: ".git" }])
  expect(await sandbox.run(["doctor"])).toMatchObject({ status: 1, stdout: expect.stringContaining("git failed") })
  expect((await sandbox.api("detect_changes", { project, base: "main" })).error.message).toContain("not installed")

  await sandbox.run(["daemon", "restart"], { env: { PATH: process.env.PATH } })
  expect((await sandbox.api("search_code", { project, pattern: "api" })).total).toBe(1)
  expect((await sandbox.api("index_status", { project })).skipped).toEqual([])
})

test("a repository of another owner is read, and none of its commands is run", async () => {
  await using sandbox = new Sandbox()
  const project = sandbox.repository({ ...GREETING, ...TRACKED_BUT_IGNORED })
  const marker = join(sandbox.dir, "ran")
  for (const key of ["core.fsmonitor", "filter.x.clean"]) sandbox.git(project, "config", key, `touch ${marker}`)
  writeFiles(project, { ".git/info/exclude": "gen/\n", ".git/info/attributes": "* filter=x\n" })
  writeFiles(project, { "gen/api.ts": "export function api() { return 1 }\n" })
  // Git's own switch for its tests, in a wrapper, since cairn passes no such variable on.
  const bin = sandbox.project(
    { git: `#!/bin/sh\nGIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec ${Bun.which("git")} "$@"\n` },
    "bin",
  )
  await Bun.$`chmod +x ${bin}/git`
  sandbox.env.PATH = bin
  expect(Bun.spawnSync([`${bin}/git`, "ls-files"], { cwd: project, env: sandbox.env }).stderr.toString()).toContain(
    "safe.directory",
  )
  expect(await changedIn(sandbox, project)).toEqual(["modified gen/api.ts:api"])
  expect(await Bun.file(marker).exists()).toBeFalse()
})

test.each(["auto", "sweep"])(
  "git's configuration is followed, through includes and edits, with watch=%s",
  async (CAIRN_WATCH) => {
    await using sandbox = new Sandbox({ ...PATIENT, CAIRN_WATCH, CAIRN_SWEEP_BUDGET_MS: "60000" })
    const project = sandbox.repository({ "Kept.LOG": "x" })
    writeFiles(project, { "a.tmp": "x", "b.log": "x", "C.LOG": "x" })
    const steps = [
      () => writeFiles(sandbox.user, { ".gitconfig": "[include]\npath = dotfiles/git\n" }),
      () => writeFiles(sandbox.user, { "dotfiles/git": "[core]\nexcludesFile = ~/dotfiles/ignore\n" }),
      () => writeFiles(sandbox.user, { "dotfiles/ignore": "*.tmp\n" }),
      () => appendFileSync(join(sandbox.user, "dotfiles/ignore"), "*.log\n"),
      () => sandbox.git(project, "config", "core.ignorecase", "true"),
    ]
    for (const step of steps) {
      step()
      const listed = sandbox.git(project, "ls-files", "--cached", "--others", "--exclude-standard").split("\n")
      expect(await filesOf(sandbox, project), String(step)).toEqual(listed.sort())
    }
    expect(await filesOf(sandbox, project)).toEqual(["Kept.LOG"])
  },
)

test.skipIf(!hasReftable)("answers name the commit of a repository that keeps its refs in a reftable", async () => {
  await using sandbox = new Sandbox({ ...PATIENT, ...NEWER_GIT })
  const project = sandbox.project(GREETING)
  sandbox.git(project, "init", "--ref-format=reftable")
  for (const message of ["first", "second"]) {
    sandbox.git(project, "add", "-A")
    sandbox.git(project, "commit", "--allow-empty", "-m", message)
    expect((await sandbox.call("get_outline", { project })).commit).toBe(sandbox.git(project, "rev-parse", "HEAD"))
  }
  writeFiles(project, TRACKED_BUT_IGNORED)
  expect(await changedIn(sandbox, project)).toEqual(["added gen/api.ts:api"])
})

test("impact sees edits inside a submodule, whether they are committed there or not", async () => {
  await using sandbox = new Sandbox(PATIENT)
  const library = sandbox.repository({ "a.py": "def one():\n    return 1\n\ndef two():\n    return 2\n" }, "library")
  const project = sandbox.repository(GREETING)
  sandbox.git(project, "submodule", "add", library, "deps/library")
  sandbox.git(project, "commit", "-m", "add the library")
  expect(await changedIn(sandbox, project)).toEqual([])
  writeFiles(project, { "deps/library/a.py": "def one():\n    return 3\n" })
  const expected = ["modified deps/library/a.py:one", "deleted deps/library/a.py:two"]
  expect(await changedIn(sandbox, project)).toEqual(expected)
  sandbox.git(join(project, "deps/library"), "commit", "-am", "edit")
  expect(await changedIn(sandbox, project)).toEqual(expected)
})

test("a plain folder takes in the repositories that it holds, each by its own rules", async () => {
  await using sandbox = new Sandbox(PATIENT)
  const api = sandbox.repository({ ".gitignore": "*.tmp\n", "a.py": "def one():\n    return 1\n" }, "work/api")
  const web = sandbox.repository({ "b.tmp": "x" }, "work/clients/web")
  const project = sandbox.project({ "notes.md": "x", "api/a.tmp": "x" }, "work")
  sandbox.git(api, "worktree", "add", "../api-copy")
  expect(await filesOf(sandbox, project)).toEqual(["api/.gitignore", "api/a.py", "clients/web/b.tmp", "notes.md"])

  sandbox.git(api, "tag", "v1")
  writeFiles(api, { "a.py": "def one():\n    return 2\n" })
  sandbox.git(api, "commit", "-am", "edit")
  writeFiles(web, { "c.py": "def two():\n    pass\n" })
  expect(await changedIn(sandbox, project)).toEqual(["added clients/web/c.py:two"])
  expect(await changedIn(sandbox, project, "v1")).toEqual(["modified api/a.py:one", "added clients/web/c.py:two"])
})
