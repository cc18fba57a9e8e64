import { expect, test } from "bun:test"
import { readdirSync, readFileSync } from "node:fs"
import { join, posix } from "node:path"
import { ROOT } from "./support/sandbox"

const LAYERS = [
  "cli",
  "setup",
  "client",
  "daemon",
  "web",
  "mcp",
  "tools",
  "query",
  "indexer",
  "frameworks",
  "languages",
  "resolve",
  "lower",
  "ir",
  "syntax",
  "store",
  "platform",
]
const SOURCE = join(ROOT, "src")
const files = [...new Bun.Glob("*/**/*.{ts,tsx}").scanSync(SOURCE)]
const layerOf = (path) => LAYERS.indexOf(path.split("/")[0])
const importsOf = (file) =>
  [...readFileSync(join(SOURCE, file), "utf8").matchAll(/(?:from |import\(?\s*)"([^"]+)"/g)].map((match) => match[1])

function upwardImports(file, specifiers) {
  const targets = specifiers.filter((path) => path.startsWith(".")).map((path) => posix.join(posix.dirname(file), path))
  return targets
    .filter((target) => !target.startsWith("..") && layerOf(target) < layerOf(file))
    .map((target) => `${file} -> ${target}`)
}

test("every source folder is a layer", () => {
  const folders = readdirSync(SOURCE, { withFileTypes: true }).filter((entry) => entry.isDirectory())
  expect(LAYERS).toEqual(expect.arrayContaining(folders.map(({ name }) => name)))
})

test("imports point down the layers only", () => {
  expect(upwardImports("store/a.ts", ["../query/b", "../platform/c"])).toEqual(["store/a.ts -> query/b"])
  expect(files.flatMap((file) => upwardImports(file, importsOf(file)))).toEqual([])
})

/** The files that can be reached from themselves, given what each imports. */
function filesInCycles(imports) {
  const reachesItself = (file) => {
    const reached = new Set(imports.get(file))
    for (const next of reached) for (const further of imports.get(next)) reached.add(further)
    return reached.has(file)
  }
  return [...imports.keys()].filter(reachesItself)
}

function importedFiles(file) {
  const paths = importsOf(file)
    .filter((path) => path.startsWith("."))
    .map((path) => posix.join(posix.dirname(file), path))
  return paths
    .flatMap((path) => [`${path}.ts`, `${path}.tsx`, `${path}/index.ts`])
    .filter((path) => files.includes(path))
}

test("no file imports itself through others, not even for a type", () => {
  expect(filesInCycles(new Map(Object.entries({ a: ["b"], b: ["c"], c: ["b"] })))).toEqual(["b", "c"])
  const cyclic = filesInCycles(new Map(files.map((file) => [file, importedFiles(file)])))
  expect(cyclic).toEqual([])
})

test("only mcp/ knows the SDK", () => {
  const users = files.filter((file) => importsOf(file).some((path) => path.startsWith("@modelcontextprotocol/")))
  expect([...new Set(users.map((file) => file.split("/")[0]))]).toEqual(["mcp"])
})

test("languages and the resolver do no I/O and know no storage", () => {
  const pure = files.filter((file) => /^(languages|resolve|lower|ir|syntax)\//.test(file))
  expect(pure.filter((file) => importsOf(file).some((path) => /^(node:fs|bun:sqlite)|\/store\//.test(path)))).toEqual(
    [],
  )
})

test("only store/ holds SQL or touches SQLite", () => {
  const SQL = /\b(SELECT\b[^"`]*\bFROM|INSERT (OR \w+ )?INTO|DELETE FROM|UPDATE \w+ SET|CREATE (TABLE|INDEX)|PRAGMA) /
  const RUNS_SQL = /\b(db|connection)\.(query|prepare|run|exec)\b/
  // A command's examples show users their own SQL.
  const codeOf = (file) => readFileSync(join(SOURCE, file), "utf8").replace(/examples: \[.*/g, "")
  const importsSqlite = (file) => importsOf(file).some((path) => /^bun:sqlite$|\/store\/select$/.test(path))
  const holdsSql = (file) => importsSqlite(file) || SQL.test(codeOf(file)) || RUNS_SQL.test(codeOf(file))
  expect([...new Set(files.filter(holdsSql).map((file) => file.split("/")[0]))]).toEqual(["store"])
})
