import { Database } from "bun:sqlite"
import { expect, test } from "bun:test"
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs"
import { dirname, join } from "node:path"
import fc from "fast-check"
import { indexFile } from "../support/processes"
import { Sandbox, writeFiles } from "../support/sandbox"
import { LINKED_FILES } from "./linked-files"

const pick = (items, number) => items[number % items.length]
const filesOf = (root) =>
  readdirSync(root, { recursive: true })
    .filter((path) => statSync(join(root, path)).isFile())
    .sort()
const ORIGINALS = Object.entries(LINKED_FILES)
const RENAMES = [
  ["Tank", "Vat"],
  ["Vat", "Tank"],
  ["fill", "pour"],
  ["make", "build"],
  ["Base", "Root"],
]

function editLines(root, path, edit) {
  writeFiles(root, { [path]: edit(readFileSync(join(root, path), "utf8").split("\n")).join("\n") })
}

function move(root, from, to) {
  if (existsSync(join(root, to)) || from === ".") return
  mkdirSync(dirname(join(root, to)), { recursive: true })
  renameSync(join(root, from), join(root, to))
}

const EDITS = {
  delete: (root, path) => rmSync(join(root, path)),
  restore: (root, _, number) =>
    writeFiles(root, Object.fromEntries([pick(ORIGINALS, number), pick(ORIGINALS, number >> 3)])),
  restoreAll: (root) => writeFiles(root, LINKED_FILES),
  copy: (root, path) => writeFiles(root, { [path.replace(/(\.\w+)?$/, "2$1")]: readFileSync(join(root, path)) }),
  moveFile: (root, path) => move(root, path, path.replace(/[^/]+$/, "moved/$&")),
  moveFolder: (root, path) => move(root, dirname(path), `${dirname(path)}x`),
  dropLine: (root, path, number) => editLines(root, path, (lines) => lines.toSpliced(number % lines.length, 1)),
  shiftLines: (root, path) => editLines(root, path, (lines) => lines.toSpliced(1, 0, "")),
  repeatLine: (root, path, number) =>
    editLines(root, path, (lines) => lines.toSpliced(number % lines.length, 0, pick(lines, number))),
  rename: (root, path, number) =>
    editLines(root, path, (lines) => lines.map((line) => line.replaceAll(...pick(RENAMES, number)))),
  renameOnce: (root, path, number) =>
    editLines(root, path, (lines) =>
      lines.map((line, at) => (at === number % lines.length ? line.replace("Tank", "Vat") : line)),
    ),
  ignore: (root, path) => writeFiles(root, { ".gitignore": `${path}\n` }),
}

/** Everything that the latest snapshot holds, without the row ids that differ between builds. */
async function contentOf(sandbox, project) {
  const search = async (pattern) => (await sandbox.api("search_code", { project, pattern, limit: 10_000 })).matches
  const found = [
    await search("Tank"),
    await search("pour"),
    (await sandbox.api("search_graph", { project, query: "vat", limit: 1000 })).symbols,
    (await sandbox.api("get_architecture", { project, aspects: ["routes"] })).routes,
  ]
  using db = new Database(indexFile(sandbox.home), { readonly: true })
  const rows = (sql) =>
    db
      .query(sql)
      .values()
      .map((row) => row.join(" "))
  return {
    found,
    files: rows("SELECT path, hash, language, lines, role, state, reason FROM files WHERE died IS NULL ORDER BY path"),
    symbols: rows(
      "SELECT path, s.key, container, name, kind, line, end_line, flags, signature FROM symbols s JOIN files f ON f.id = file_id WHERE died IS NULL ORDER BY path, s.id",
    ),
    edges: rows(`SELECT path, e.line, (SELECT key FROM symbols WHERE id = source), kind, confidence, target, name
                 FROM edges e JOIN files f ON f.id = file_id WHERE e.died IS NULL ORDER BY path, seq`),
    packageImports: rows(`SELECT path, line, i.package FROM package_imports i JOIN uses u ON u.id = uses_id
                          JOIN files f ON f.id = file_id WHERE u.died IS NULL ORDER BY path, line`),
  }
}

test("after random edits, moves and deletions, the index equals a clean build", async () => {
  await using sandbox = new Sandbox({ CAIRN_FRESH_WAIT_MS: "60000" })
  const project = sandbox.project(LINKED_FILES)
  await sandbox.run(["index", project])
  const calling = new Set(
    (await sandbox.run(["export", "calls", "--project", project])).stdout.match(/(?<="targetFile":")\w+/g),
  )
  expect([...calling].sort()).toEqual([...new Set(ORIGINALS.map(([path]) => path.split("/")[0]))].sort())

  const number = fc.noBias(fc.nat(10_000))
  const edit = fc.record({
    kind: fc.noBias(fc.constantFrom(...Object.keys(EDITS))),
    file: number,
    number,
    ask: fc.boolean(),
  })
  const property = fc.asyncProperty(fc.array(edit, { minLength: 20, maxLength: 30 }), async (edits) => {
    for (const entry of readdirSync(project)) rmSync(join(project, entry), { recursive: true })
    writeFiles(project, LINKED_FILES)
    for (const { kind, file, number, ask } of edits) {
      EDITS[kind](project, pick(filesOf(project), file), number)
      if (ask) await sandbox.api("get_outline", { project })
    }
    const updated = await contentOf(sandbox, project)
    await sandbox.api("index_repository", { project, full: true })
    expect(updated).toEqual(await contentOf(sandbox, project))
  })
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 3),
    numRuns: Number(process.env.RUNS ?? 12),
    endOnFailure: true,
  })
}, 600_000)
