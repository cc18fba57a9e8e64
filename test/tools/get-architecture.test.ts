import { beforeAll, expect, test } from "bun:test"
import { dirname, relative } from "node:path"
import fc from "fast-check"
import { stronglyConnectedComponents } from "../../src/query/architecture/cycles"
import { parseFixture } from "../support/fixture"
import { Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared()
beforeAll(() => sandbox.run(["index", sandbox.project({ "a.ts": "" })]))

let projects = 0
const projectOf = (files) => sandbox.project(files, `project-${projects++}`)
const describeFiles = (files, args = {}) => sandbox.api("get_architecture", { project: projectOf(files), ...args })

/** TypeScript files, each of which calls those that it is said to use. */
function modules(uses) {
  const name = (path) => path.replaceAll("/", "_")
  const source = (path, used) => {
    const imports = used.map(
      (other) => `import { ${name(other)} } from "${relative(dirname(path), other).replace(/^\w/, "./$&")}"\n`,
    )
    return `${imports.join("")}export function ${name(path)}() { ${used.map((other) => `${name(other)}();`).join(" ")} }\n`
  }
  return Object.fromEntries(Object.entries(uses).map(([path, used]) => [`${path}.ts`, source(path, used)]))
}

test("packages, their dependencies and the most used symbols leave tests out", async () => {
  const files = modules({
    "app/main": ["db/open", "ui/page"],
    "ui/page": ["db/open"],
    "db/open": [],
    "test/all": ["ui/page"],
  })
  const { languages, packages, dependencies, hotspots, cycles } = await describeFiles(files)
  expect(languages).toMatchObject([{ language: "typescript", files: 4 }])
  expect(packages.map(({ path }) => path)).toEqual(["app", "ui", "db"])
  expect(dependencies.map(({ from, to }) => `${from} ${to}`).sort()).toEqual(["app db", "app ui", "ui db"])
  expect(hotspots.map(({ name, dependents }) => `${name} ${dependents}`)).toEqual(["db_open 2", "ui_page 1"])
  expect(cycles).toEqual([])
})

test("finds cycles of folders and of files", async () => {
  const files = modules({
    "a/x": ["b/x"],
    "b/x": ["a/y"],
    "a/y": [],
    "c/p": ["c/q"],
    "c/q": ["c/r"],
    "c/r": ["c/p", "a/y"],
  })
  const { cycles, dependencies } = await describeFiles(files)
  expect(cycles).toEqual([
    { level: "package", members: ["a", "b"], loop: ["a", "b", "a"] },
    { level: "file", members: ["c/p.ts", "c/q.ts", "c/r.ts"], loop: ["c/p.ts", "c/q.ts", "c/r.ts", "c/p.ts"] },
  ])
  expect(dependencies.filter(({ cyclic }) => !cyclic)).toMatchObject([{ from: "c", to: "a" }])
})

test("strongly connected components are exactly the nodes that reach each other", () => {
  const node = fc.nat(6)
  const property = fc.property(fc.array(fc.tuple(node, node), { maxLength: 14 }), (edges) => {
    const nodes = [0, 1, 2, 3, 4, 5, 6]
    const next = (from) => edges.filter((edge) => edge[0] === from).map((edge) => edge[1])
    const reaches = (from, to) => {
      const seen = new Set([from])
      for (const at of seen) for (const other of next(at)) seen.add(other)
      return seen.has(to)
    }
    const groups = nodes.map((one) => nodes.filter((other) => reaches(one, other) && reaches(other, one)).join(""))
    const found = stronglyConnectedComponents(nodes, next).map((group) => group.sort().join(""))
    expect(found.sort()).toEqual([...new Set(groups.filter(({ length }) => length > 1))].sort())
  })
  fc.assert(property, { seed: 1 })
})

test("many folders are rolled up without inventing a cycle, and path drills down", async () => {
  const many = Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`lib/m${at}/x`, []]))
  const project = projectOf(modules({ ...many, "lib/m0/x": ["app/x"], "app/x": ["lib/m1/x"], "app/y": ["app/x"] }))
  const ask = (path) => sandbox.api("get_architecture", { project, path })
  expect(await ask()).toMatchObject({ packages: [{ path: "lib", files: 40 }, { path: "app" }], cycles: [] })
  expect((await ask("lib")).packages).toHaveLength(40)
  expect((await ask("app")).dependencies).toMatchObject([{ from: "app/y.ts", to: "app/x.ts" }])
  const { stdout } = await sandbox.run(["architecture", "packages", "--path", "lib", "--budget", "600"], {
    cwd: project,
  })
  expect(stdout.length).toBeLessThanOrEqual(600)
  expect(stdout).toMatch(/more: get_architecture\(path=".*lib", aspects=\["packages"\], offset=\d+, budget=600\)/)
})

test("clusters follow use, not folders", async () => {
  const slice = (name) => ({
    [`view/${name}`]: [`model/${name}`, `store/${name}`],
    [`store/${name}`]: [`model/${name}`],
    [`model/${name}`]: [],
  })
  const { clusters } = await describeFiles(
    modules({ ...slice("cart"), ...slice("user"), "model/cart": ["model/user"] }),
  )
  expect(clusters.map(({ files }) => files.sort()).sort()).toEqual([
    ["model/cart.ts", "store/cart.ts", "view/cart.ts"],
    ["model/user.ts", "store/user.ts", "view/user.ts"],
  ])
})

test("finds entry points", async () => {
  const { entryPoints } = await describeFiles({
    "package.json": '{"bin": {"shop": "./cli.js"}}',
    "pyproject.toml": '[project.scripts]\nstock = "stock.cli:run"\n',
    "cli.js": "run()\n",
    "main.go": "package main\nfunc main() {}\n",
    "tool.py": 'if __name__ == "__main__":\n    print(1)\n',
  })
  expect(entryPoints.map(({ file, line, name }) => `${file}:${line} ${name}`)).toEqual([
    "cli.js:1 shop",
    "pyproject.toml:2 stock",
    "main.go:2 main",
    "tool.py:1 __main__",
  ])
})

test("unused code leaves out what is exported, routed, overriding or possibly called", async () => {
  const { files } = parseFixture(`
    // file: a.ts
    import express from "express"
    export function published() { used() }
    function used() {}
    /** dead is never called. */
    function dead() { dead() }
    function twin() {}
    function routed() {}
    express().get("/x", routed)
    export class Open { visible() {} private hidden() {} }
    // file: b.ts
    function twin() {}
    twin()
    // file: c.py
    from threading import Thread
    class _Base:
        def _step(self): pass
        def _maybe(self): pass
        def _on_click(self): pass
        def _repr_html_(self): pass
        def _forgotten(self): pass
        def __len__(self): return getattr(self, "_on_" + self.event)
    class Child(_Base):
        def _step(self): pass
    class Job(Thread):
        def _bootstrap(self): pass
    def _in_string(): pass
    def run(thing):
        thing._maybe()
        return globals()["_in_string"]
    // file: d.go
    package main
    func init() {}
    func main() {}
    type leftover struct{}
    type Shape interface {
      isShape()
    }
    type Dot struct{}
    func (Dot) isShape() {}
    // file: e.py
    class _Import:
        def __len__(self): return getattr(self, f"{self.step}_callback")
    // file: f.py
    from e import _Import
    class Issues(_Import):
        def _parent_callback(self): pass
    // file: g.ts
    import "./a"
    declare global {
      interface Window { stream?: unknown }
    }
  `)
  const { unused } = await describeFiles(files, { aspects: ["unused"] })
  expect(unused.map(({ file, qualifiedName }) => `${file} ${qualifiedName}`)).toEqual([
    "a.ts dead",
    "a.ts twin",
    "a.ts Open.hidden",
    "c.py _Base._forgotten",
    "d.go leftover",
  ])
})

test("an unknown aspect is refused with the known ones", async () => {
  expect((await describeFiles({ "a.ts": "" }, { aspects: ["layers"] })).error.message).toContain("entry_points")
})

test("files may be named as the members of every JavaScript object are", async () => {
  await using own = new Sandbox()
  const names = ["constructor", "toString", "__proto__", "valueOf", "hasOwnProperty"]
  const files = names.flatMap((name) => [
    [`bin/${name}`, "x\n"],
    [`${name}/a.${name}`, "x\n"],
  ])
  const project = own.project({ ...Object.fromEntries(files), "crane.py": "def main():\n    pass\n" })
  expect((await own.call("get_architecture", { project })).entryPoints).toMatchObject([{ file: "crane.py" }])
  expect(await own.text("explore", { project })).toContain("crane.py")
})
