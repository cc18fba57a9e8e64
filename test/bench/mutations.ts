import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Sandbox } from "../support/sandbox"
import { RUNNERS } from "./test-runners"

/**
 * Breaks functions of a Python, Go or TypeScript library one at a time, and compares the test files that then fail with
 * those that `detect_changes` names for the diff.
 *
 *     bun test/bench/mutations.ts TREE FOLDER...
 *
 * TREE is copied. The functions and the suite are those under the FOLDERs; `.` is all of it.
 */
export async function measureMutations(tree, folders, count = 20) {
  await using sandbox = new Sandbox()
  const root = sandbox.project({ ".gitignore": "__pycache__\n" })
  cpSync(tree, root, { recursive: true })
  sandbox.repository({})
  const inScope = (path) => folders.some((folder) => folder === "." || path.startsWith(`${folder}/`))
  const suiteOf = ({ tests }) => [...new Bun.Glob(tests).scanSync(root)].filter(inScope).sort()
  const runner = RUNNERS.find((candidate) => suiteOf(candidate).length > 0)
  if (!runner) throw new Error(`${tree} has no tests under ${folders.join(", ")}`)
  const suite = suiteOf(runner)
  const failingAnyway = runner.failures(root, suite)
  const exported = (await sandbox.run(["export", "symbols"], { cwd: root })).stdout
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row))
  const functions = exported
    .filter(({ kind, file }) => ["function", "method", "constructor"].includes(kind) && inScope(file))
    .filter(({ file }) => runner.sources.test(file) && !suite.includes(file) && !/(^|\/)(tests?\/|conftest)/.test(file))
    .sort((one, other) => Bun.hash.crc32(one.id) - Bun.hash.crc32(other.id))
  const rows = []
  for (const symbol of functions) {
    const path = join(root, symbol.file)
    const source = readFileSync(path, "utf8")
    const mutant = runner.broken(source, symbol)
    if (!mutant) continue
    writeFileSync(path, mutant)
    const failing = runner.failures(root, suite) ?? failingAnyway // it does not compile
    const failed = new Set([...failing.difference(failingAnyway)].map((id) => id.split("::")[0]))
    const { tests } = await sandbox.call("detect_changes", { project: root })
    writeFileSync(path, source)
    const named = new Set(tests.map(({ file }) => file).filter((file) => suite.includes(file)))
    if (failed.size === 0) continue // no test covers it
    rows.push({
      name: symbol.qualifiedName,
      failed: failed.size,
      named: named.size,
      certain: tests.filter(({ file, confidence }) => named.has(file) && confidence === "certain").length,
      missed: [...failed.difference(named)],
    })
    if (rows.length === count) break
  }
  const failed = rows.reduce((sum, row) => sum + row.failed, 0)
  const found = failed - rows.flatMap(({ missed }) => missed).length
  const sizes = rows.map(({ named }) => named).sort((one, other) => one - other)
  return { rows, found, failed, medianSelection: sizes[sizes.length >> 1], suite: suite.length }
}

if (import.meta.main) {
  const [tree, ...folders] = process.argv.slice(2)
  const { rows, found, failed, medianSelection, suite } = await measureMutations(tree, folders)
  for (const row of rows)
    console.log(
      `${row.name}: ${row.failed} fail, ${row.named} named, ${row.certain} for certain`,
      ...row.missed.map((file) => `missed ${file}`),
    )
  console.log(`named ${found} of ${failed} failing test files; median selection ${medianSelection} of ${suite}`)
}
