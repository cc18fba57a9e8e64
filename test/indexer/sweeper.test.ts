import { afterAll, beforeAll, expect, spyOn, test } from "bun:test"
import * as fs from "node:fs"
import { join } from "node:path"
import { ChangeFeed, EVERYTHING } from "../../src/daemon/change-feed"
import { Discovery } from "../../src/indexer/discover"
import { stampAt, stampOf } from "../../src/indexer/read-file"
import { Sweeper } from "../../src/indexer/sweeper"
import { ThreadPool } from "../../src/indexer/thread-pool"
import { Sandbox, until, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()
const pool = new ThreadPool()
afterAll(() => pool.close())

const SETTINGS = { maxFiles: 100, maxFileBytes: 1000 }
const TREE = {
  ".gitignore": "*.log\nout\n!out/\n",
  "a.txt": "mark",
  "b.txt": "none",
  out: "mark",
  "src/c.txt": "mark",
  "src/d.log": "mark",
  "hidden/.gitignore": "*\n",
  "hidden/e.txt": "mark",
}
const UNTOUCHED = ["a.txt", "src/c.txt"]

/** Each edit, with the files that then hold "mark". */
const EDITS = {
  "a write of the same size": [(root) => writeFiles(root, { "b.txt": "mark" }), ["a.txt", "b.txt", "src/c.txt"]],
  "a new folder": [(root) => writeFiles(root, { "src/x/y.txt": "mark" }), [...UNTOUCHED, "src/x/y.txt"]],
  "a deletion": [(root) => fs.rmSync(join(root, "src"), { recursive: true }), ["a.txt"]],
  "a link in the place of a moved folder": [
    (root) => [fs.renameSync(join(root, "src"), join(root, "lib")), fs.symlinkSync("lib", join(root, "src"))],
    ["a.txt", "lib/c.txt"],
  ],
  "an ignored file that becomes a folder": [
    (root) => [fs.rmSync(join(root, "out")), writeFiles(root, { "out/f.txt": "mark" })],
    ["a.txt", "out/f.txt", "src/c.txt"],
  ],
  "an edit to an ignore file that ignores itself": [
    (root) => writeFiles(root, { "hidden/.gitignore": "x\n" }),
    ["a.txt", "hidden/e.txt", "src/c.txt"],
  ],
  "a new ignore file": [(root) => writeFiles(root, { "src/.cairnignore": "*\n" }), ["a.txt"]],
  "git's excludes": [(root) => writeFiles(root, { ".git/info/exclude": "src\n" }), ["a.txt"]],
  "git's index": [(root) => sandbox.git(root, "add", "-f", "src/d.log"), [...UNTOUCHED, "src/d.log"]],
  "a nested repository": [(root) => sandbox.git(join(root, "src"), "init"), ["a.txt"]],
}
const rootOf = (name) => join(sandbox.dir, name.replace(/\W/g, "-"))

// Until files are two seconds old every sweep scans them, which would hide a miss.
beforeAll(async () => {
  for (const name of [...Object.keys(EDITS), "at rest"]) {
    writeFiles(rootOf(name), TREE)
    sandbox.git(rootOf(name), "init")
  }
  const last = sandbox.project({}, "last")
  await until(() => stampAt(last) > 0)
})

function sweeping(root) {
  const sweeper = new Sweeper(root, pool)
  const discovery = new Discovery(root, SETTINGS, sandbox.home, sweeper)
  return async (index) => {
    const paths = discovery.affectedBy(await sweeper.narrow([""], index))
    for (const { path, stats } of paths.flatMap((path) => discovery.scan(path)))
      sweeper.saw(path, stats ? stampOf(stats) : 0)
    return paths.sort()
  }
}

test("a sweep names only what changed, and everything for another index", async () => {
  const sweep = sweeping(rootOf("at rest"))
  const index = {}
  expect(await sweep(index)).toEqual([""])
  await sweep(index)
  expect(await sweep(index)).toEqual([])
  writeFiles(rootOf("at rest"), { "a.txt": "edit", "src/new.txt": "" })
  expect(await sweep(index)).toEqual(["a.txt", "src/d.log", "src/new.txt"])
  expect(await sweep({})).toEqual([""])
})

test.each(Object.keys(EDITS))("a sweep of an old tree finds %s", async (name) => {
  const [edit, expected] = EDITS[name]
  const root = rootOf(name)
  // In this process no hint from fs.watch can cover for the sweep.
  const sweep = sweeping(root)
  const index = {}
  for (let round = 0; round < 2; round++) await sweep(index)
  edit(root)
  const named = await sweep(index)
  const marked = new Discovery(root, SETTINGS, sandbox.home)
    .scan("")
    .filter(({ path, skip }) => !skip && fs.readFileSync(join(root, path), "utf8") === "mark")
    .map(({ path }) => path)
  expect(marked.sort()).toEqual(expected)
  const isNamed = (file) => named.some((path) => path === "" || `${file}/`.startsWith(`${path}/`))
  const differing = [...new Set(expected).symmetricDifference(new Set(UNTOUCHED))]
  expect(differing.filter((file) => !isNamed(file))).toEqual([])
})

test("where case is ignored, a file is not found under its old name", () => {
  const root = sandbox.project({ "readme.md": "" }, "case")
  const stats = fs.lstatSync(join(root, "readme.md"))
  using _ = spyOn(fs, "lstatSync").mockReturnValue(stats)
  const discovery = new Discovery(root, SETTINGS, sandbox.home)
  expect(["README.md", "readme.md"].map((name) => discovery.scan(name).length)).toEqual([0, 1])
})

test("an event without a name causes a sweep", async () => {
  using watch = spyOn(fs, "watch")
  const changed = Promise.withResolvers()
  const feed = new ChangeFeed(sandbox.project({}, "nameless"), { watch: "sweep" }, changed.resolve)
  feed.take()
  watch.mock.calls[0][2]("rename", null)
  await changed.promise
  expect(feed.take()).toEqual([EVERYTHING])
  feed.close()
})
