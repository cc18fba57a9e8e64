import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { Sandbox } from "../support/sandbox"

/**
 * Breaks functions of a Python library one at a time, and compares the test files that then fail under pytest with
 * those that `detect_changes` names for the diff.
 *
 *     bun test/bench/mutations.ts TREE FOLDER...
 *
 * TREE is copied. The functions and the suite are those under the FOLDERs.
 */
export async function measureMutations(tree, folders, count = 20) {
  await using sandbox = new Sandbox()
  const root = sandbox.project({ ".gitignore": "__pycache__\n" })
  cpSync(tree, root, { recursive: true })
  sandbox.repository({})
  const inScope = (path) => folders.some((folder) => path.startsWith(`${folder}/`))
  const suite = [...new Bun.Glob("**/test_*.py").scanSync(root)].filter(inScope)
  const failingAnyway = failures(root, folders)
  const exported = (await sandbox.run(["export", "symbols"], { cwd: root })).stdout
    .trim()
    .split("\n")
    .map((row) => JSON.parse(row))
  const functions = exported
    .filter(({ kind, file }) => ["function", "method", "constructor"].includes(kind) && inScope(file))
    .filter(({ file }) => !/(^|\/)(tests?\/|conftest)/.test(file))
    .sort((one, other) => Bun.hash.crc32(one.id) - Bun.hash.crc32(other.id))
  const rows = []
  for (const symbol of functions) {
    const path = join(root, symbol.file)
    const source = readFileSync(path, "utf8")
    const mutant = broken(source, symbol.line)
    if (!mutant) continue
    writeFileSync(path, mutant)
    const failed = new Set([...failures(root, folders).difference(failingAnyway)].map((id) => id.split("::")[0]))
    const { tests } = await sandbox.call("detect_changes", { project: root })
    writeFileSync(path, source)
    const named = new Set(tests.map(({ file }) => file).filter(inScope))
    if (failed.size === 0) continue // no test covers it
    rows.push({
      name: symbol.qualifiedName,
      failed: failed.size,
      named: named.size,
      missed: [...failed.difference(named)],
    })
    if (rows.length === count) break
  }
  const failed = rows.reduce((sum, row) => sum + row.failed, 0)
  const found = failed - rows.flatMap(({ missed }) => missed).length
  const sizes = rows.map(({ named }) => named).sort((one, other) => one - other)
  return { rows, found, failed, medianSelection: sizes[sizes.length >> 1], suite: suite.length }
}

/** The source with a `raise` as the first statement of the function whose `def` is on this line. */
function broken(source, line) {
  const lines = source.split("\n")
  const head = lines.findIndex((text, at) => at >= line - 1 && /:\s*(#.*)?$/.test(text))
  if (head < 0 || !/^\s*(async )?def /.test(lines[line - 1])) return undefined
  const margin = lines
    .slice(head + 1)
    .find((text) => text.trim())
    .match(/^\s*/)[0]
  return lines.toSpliced(head + 1, 0, `${margin}raise RuntimeError("broken")`).join("\n")
}

function failures(root, folders) {
  const options = ["-q", "--tb=no", "-rfE", "-p", "no:cacheprovider", "--continue-on-collection-errors"]
  const env = { ...process.env, PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" }
  const { stdout } = Bun.spawnSync(["python3", "-m", "pytest", ...options, ...folders], { cwd: root, env })
  return new Set([...stdout.toString().matchAll(/^(?:FAILED|ERROR) (\S+)/gm)].map((match) => match[1]))
}

if (import.meta.main) {
  const [tree, ...folders] = process.argv.slice(2)
  const { rows, found, failed, medianSelection, suite } = await measureMutations(tree, folders)
  for (const row of rows)
    console.log(`${row.name}: ${row.failed} fail, ${row.named} named`, ...row.missed.map((file) => `missed ${file}`))
  console.log(`named ${found} of ${failed} failing test files; median selection ${medianSelection} of ${suite}`)
}
