import { beforeAll, describe, expect, test } from "bun:test"
import { existsSync, readFileSync, rmSync, utimesSync } from "node:fs"
import { join } from "node:path"
import { lacks, Sandbox, writeFiles } from "../support/sandbox"

const FILES = {
  "src/price.ts": `export function round(amount: number) {
  return Math.round(amount)
}

export function tax(amount: number) {
  return round(amount * 0.2)
}

export function legacyTax(amount: number) {
  return amount * 0.175
}
`,
  "src/cart.ts": `import { legacyTax, tax } from "./price"
export function total(amount: number) {
  return amount + tax(amount)
}
export function oldTotal(amount: number) {
  return amount + legacyTax(amount)
}
`,
  "src/store.ts": `export class Store {
  save() {}
}
export class DiskStore extends Store {
  save() {}
}
export function backUp(store: Store) {
  store.save()
}
`,
  "src/labels.ts": `export const load = () => read("labels.csv")\n`,
  "src/labels.csv": "a,b\n",
  "test/price.test.ts": `import { round } from "../src/price"\ntest("round", () => round(1))\n`,
  "test/cart.test.ts": `import { total } from "../src/cart"\ntest("total", () => total(1))\n`,
  "test/old.test.ts": `import { oldTotal } from "../src/cart"\ntest("old", () => oldTotal(1))\n`,
  "test/store.test.ts": `import { backUp } from "../src/store"\ntest("backUp", () => backUp(any))\n`,
  "test/labels.test.ts": `import { load } from "../src/labels"\ntest("load", () => load())\n`,
  "kit/__init__.py": "from .table import fill\nTABLE = fill()\n",
  "kit/table.py": "def fill():\n    return 1\n",
  "kit/tool.py": "def tool():\n    return 1\n",
  "tests/test_tool.py": "from kit.tool import tool\ndef test_tool():\n    tool()\n",
  "test/bench.ts": `import { round } from "../src/price"\nconsole.log(round(1))\n`,
  "test/saving.js": `import { backUp } from "../src/store"\nit("backs up", () => backUp(any))\n`,
  "shop/bag.py": "class Bag:\n    def __init__(self): pass\n    def __getstate__(self): pass\n",
  "tests/test_bag.py": "import pickle\nfrom shop.bag import Bag\ndef test_bag():\n    pickle.dumps(Bag())\n",
  "shop/db.py": "def connect():\n    return 1\n",
  "tests/conftest.py":
    "import pytest\nfrom shop.db import connect\n\n@pytest.fixture\ndef database():\n    return connect()\n",
  "tests/test_orders.py": "def test_orders(database):\n    assert database\n",
  "tests/test_other.py": "def test_other():\n    assert 1\n",
}

describe.skipIf(lacks("git"))("detect_changes", () => {
  const sandbox = Sandbox.shared()
  let project = ""
  beforeAll(async () => {
    project = sandbox.repository(FILES)
    await sandbox.run(["index", project])
  })

  const ask = (args = {}) => sandbox.api("detect_changes", { project, ...args })
  const edit = (path, from, to) => writeFiles(project, { [path]: FILES[path].replace(from, to) })
  const changes = ({ changed }) => changed.map(({ change, qualifiedName }) => `${change} ${qualifiedName}`)
  const testFiles = ({ tests }) => tests.map(({ file }) => file)
  const check = (name, body) =>
    test(name, async () => {
      sandbox.git(project, "checkout", "-f", "main")
      sandbox.git(project, "clean", "-fd")
      await body()
    })

  check("an edit gives its symbol, dependents by distance, and tests nearest first with chains", async () => {
    edit("src/price.ts", "Math.round", "Math.floor")
    const answer = await ask()
    expect(changes(answer)).toEqual(["modified round"])
    expect(answer.affected.map(({ name, distance }) => `${distance} ${name}`)).toEqual(["1 tax", "2 total"])
    expect(testFiles(answer)).toEqual(["test/price.test.ts", "test/cart.test.ts"])
    expect(answer.tests[1].chain.slice(-3)).toEqual(["total", "tax", "round"])
    expect((await sandbox.run(["impact"], { cwd: project })).stdout).toContain("total → tax → round")
  })

  check("--tests-only prints paths and nothing else", async () => {
    edit("src/price.ts", "0.2", "0.21")
    const { stdout, status } = await sandbox.run(["impact", "--tests-only"], { cwd: project })
    expect({ stdout, status }).toEqual({ stdout: "test/cart.test.ts\n", status: 0 })
  })

  check("comments, blank lines and touched files change nothing", async () => {
    edit("src/price.ts", "  return Math", "  // half up\n\n  return Math")
    utimesSync(join(project, "src/cart.ts"), 1, 1)
    expect((await ask()).changed).toEqual([])
  })

  check("staged and untracked files count", async () => {
    edit("src/cart.ts", "amount + tax", "1 + tax")
    sandbox.git(project, "add", "-A")
    writeFiles(project, { "test/né w.test.ts": "function fresh() {}\n" })
    const answer = await ask()
    expect(changes(answer)).toEqual(["modified total", "added fresh"])
    expect(testFiles(answer)).toEqual(["test/né w.test.ts", "test/cart.test.ts"])
  })

  check("a deleted symbol is listed with its former callers", async () => {
    edit("src/price.ts", /export function legacyTax[^}]*}/, "")
    const answer = await ask()
    expect(changes(answer)).toEqual(["deleted legacyTax"])
    expect(answer.affected.map(({ name }) => name)).toContain("oldTotal")
    expect(testFiles(answer)).toContain("test/old.test.ts")
    expect(testFiles(answer)).not.toContain("test/price.test.ts")
  })

  check("a deleted file is listed with its symbols, and a deleted test is not one to run", async () => {
    for (const path of ["src/store.ts", "test/old.test.ts"]) rmSync(join(project, path))
    const answer = await ask()
    expect(changes(answer)).toContain("deleted DiskStore.save")
    expect(testFiles(answer)).toEqual(["test/saving.js", "test/store.test.ts"])
  })

  check("a new import does not make the whole file count as changed", async () => {
    writeFiles(project, {
      "src/cart.ts": FILES["src/cart.ts"]
        .replace("tax }", "round, tax }")
        .replace("+ tax(amount)", "+ round(tax(amount))"),
    })
    expect(testFiles(await ask())).toEqual(["test/cart.test.ts"])
  })

  check("base compares with the point at which the branch left it", async () => {
    sandbox.git(project, "checkout", "-b", "other")
    edit("src/price.ts", "0.175", "0.15")
    sandbox.git(project, "commit", "-am", "other")
    sandbox.git(project, "checkout", "-b", "topic", "main")
    edit("src/price.ts", "0.2", "0.21")
    sandbox.git(project, "commit", "-am", "topic")
    expect(changes(await ask())).toEqual([])
    expect(changes(await ask({ base: "other" }))).toEqual(["modified tax"])
  })

  check("a caller of the base method depends on an override", async () => {
    const answer = await ask({ targets: ["DiskStore.save"] })
    expect(answer.affected).toMatchObject([{ name: "backUp", via: { tie: "dispatch" }, confidence: "guess" }])
    expect(testFiles(answer)).toEqual(["test/saving.js", "test/store.test.ts"])
  })

  check("a test depends on the pytest fixtures that it takes", async () => {
    expect(testFiles(await ask({ targets: ["connect"] }))).toEqual(["tests/test_orders.py"])
  })

  check("what runs on the import of a package affects whatever imports from it", async () => {
    expect(testFiles(await ask({ targets: ["fill"] }))).toEqual(["tests/test_tool.py"])
  })

  check("whatever makes an instance depends on the methods that are called for it", async () => {
    expect(testFiles(await ask({ targets: ["Bag.__getstate__"] }))).toEqual(["tests/test_bag.py"])
  })

  check("a file as target stands for all its symbols", async () => {
    expect(testFiles(await ask({ targets: ["src/cart.ts"] }))).toEqual(["test/cart.test.ts", "test/old.test.ts"])
  })

  check("a data file is traced by its name, or said to be untraced", async () => {
    writeFiles(project, { "src/labels.csv": "c,d\n", "src/other.csv": "e\n" })
    const answer = await ask()
    expect(testFiles(answer)).toEqual(["test/labels.test.ts"])
    expect(answer.untraced).toEqual(["src/other.csv"])
  })

  check("bad input gets a clear error", async () => {
    const written = join(sandbox.dir, "written")
    for (const base of ["nowhere", `--output=${written}`, "main..main"]) {
      expect((await ask({ base })).error.code).toBe("not_found")
    }
    expect(existsSync(written)).toBe(false)
    expect((await ask({ targets: ["totl"] })).error.message).toContain("total")
    expect((await ask({ base: "main", targets: ["total"] })).error.code).toBe("invalid_argument")
    expect((await ask({ project: sandbox.project({ "a.ts": "" }, "plain") })).error.message).toContain("targets")
  })

  test("nothing that the repository configures runs, and git's index is not written", async () => {
    const root = sandbox.repository(
      { ".gitattributes": "*.ts diff=x filter=x\n", "a.ts": "function a() { 1 }\n" },
      "hooked",
    )
    const ran = join(sandbox.dir, "ran")
    for (const key of ["filter.x.clean", "diff.x.textconv", "diff.x.command", "diff.external", "core.fsmonitor"]) {
      sandbox.git(root, "config", key, `touch ${ran}`)
    }
    // An index that is no newer than its files makes git compare their contents.
    utimesSync(join(root, ".git/index"), 1, 1)
    const index = readFileSync(join(root, ".git/index"))
    expect(changes(await ask({ project: root }))).toEqual([])
    writeFiles(root, { "a.ts": "function a() { 2 }\n" })
    expect(changes(await ask({ project: root }))).toEqual(["modified a"])
    expect(existsSync(ran)).toBe(false)
    expect(readFileSync(join(root, ".git/index"))).toEqual(index)
  })

  test("before the first commit everything is new", async () => {
    const root = sandbox.project({ "a.ts": "function a() {}\n" }, "unborn")
    sandbox.git(root, "init")
    expect(changes(await ask({ project: root }))).toEqual(["added a"])
  })

  test("an unknown value's `constructor` may run any constructor only where it is called", async () => {
    const root = sandbox.project(
      {
        "page.ts": "export class Page {\n  constructor() {}\n}\n",
        "any.ts":
          "export const label = (it) => it.constructor.name\nexport const copy = (it) => new it.constructor()\n",
      },
      "constructors",
    )
    const { affected } = await ask({ project: root, targets: ["Page.constructor"] })
    expect(affected.map(({ name }) => name).sort()).toEqual(["Page", "copy"])
  })
})
