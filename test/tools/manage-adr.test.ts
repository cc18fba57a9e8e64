import { beforeAll, expect, test } from "bun:test"
import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { adrFolder } from "../../src/query/adr-folder"
import { indexFile } from "../support/processes"
import { Sandbox, until, writeFiles } from "../support/sandbox"

const sandbox = Sandbox.shared()
beforeAll(() => sandbox.run(["index", sandbox.project({ "a.txt": "a" })]))

const inProject = (name, files = {}) => {
  const project = sandbox.project({ "a.txt": "a", ...files }, name)
  return { project, adr: (action, args = {}) => sandbox.api("manage_adr", { project, action, ...args }) }
}

test("finds the project's own folder", () => {
  expect(adrFolder(["README.md", "test/fixtures/adr/0001-a.md"])).toBe("docs/adr")
  expect(adrFolder(["adr/README.md", "a/b/adr/1-x.md", "doc/decisions/0001-a.md"])).toBe("doc/decisions")
})

test("creates, reads, updates, supersedes and lists", async () => {
  const { adr } = inProject("cycle")
  const created = await adr("create", { title: "Use ../SQLite $&", content: "No server." })
  expect(created.record).toEqual({
    id: 1,
    title: "Use ../SQLite $&",
    status: "Accepted",
    file: "docs/adr/0001-use-sqlite.md",
  })
  await adr("update", { id: 1, title: "Use SQLite", content: "## Context\n\nOne file." })
  expect((await adr("read", { id: "1" })).record.text).toMatch(
    /^# 1\. Use SQLite\n\nDate: .*\n\n## Status\n\nAccepted\n\n## Context\n\nOne file\.\n$/,
  )
  await adr("supersede", { id: 1, title: "Use files" })
  expect((await adr("list")).records.map(({ status }) => status)).toEqual([
    "Superseded by [2](0002-use-files.md)",
    "Accepted. Supersedes [1](0001-use-sqlite.md)",
  ])
  expect((await adr("supersede", { id: 1, title: "Again" })).error.code).toBe("conflict")
  expect((await adr("read", { id: "../../a.txt" })).error.code).toBe("not_found")
  expect((await adr("create")).error.code).toBe("invalid_argument")
})

test("follows the folder, numbering and template that are there", async () => {
  const file = "doc/decisions/ADR-007-logs.md"
  const { adr, project } = inProject("madr", { [file]: "---\nstatus: proposed\n---\n# Logs\n\n## Why\n\nText\n" })
  await adr("update", { id: 7, status: "accepted" })
  expect(readFileSync(join(project, file), "utf8")).toBe("---\nstatus: accepted\n---\n# Logs\n\n## Why\n\nText\n")
  expect((await adr("create", { title: "Next" })).record.file).toBe("doc/decisions/ADR-008-next.md")
})

test("never leaves the project, and a refused write blocks no later one", async () => {
  const outside = join(sandbox.dir, "outside")
  mkdirSync(outside)
  const linked = inProject("linked")
  symlinkSync(outside, join(linked.project, "docs"))
  const named = inProject("named", { ".adr-dir": "../outside" })
  for (const { adr } of [linked, named]) expect((await adr("create", { title: "Out" })).error.code).toBe("forbidden")
  expect(readdirSync(outside)).toEqual([])
  rmSync(join(linked.project, "docs"))
  writeFiles(linked.project, { docs: "a file in the folder's place" })
  expect((await linked.adr("create", { title: "In", idempotency_key: "k" })).error.code).toBe("forbidden")
  rmSync(join(linked.project, "docs"))
  expect(await linked.adr("create", { title: "In", idempotency_key: "k" })).not.toHaveProperty("replayed")
})

test("a key writes once, across a kill before the reply is read or before the file is written", async () => {
  await using own = new Sandbox()
  const project = own.project({ "a.txt": "a" })
  const folder = join(project, "docs/adr")
  const args = { project, action: "create", title: "Once", idempotency_key: "one" }
  await own.run(["index", project])
  const unread = await own.fetch("/api/tools/manage_adr", { method: "POST", body: JSON.stringify(args) })
  const { pid } = own.daemon
  process.kill(pid, "SIGKILL")
  await unread.body.cancel()
  await until(async () => !(await own.fetch("/health").catch(() => undefined)))
  expect(await own.call("manage_adr", args)).toMatchObject({ replayed: true, record: { id: 1 } })
  expect((await own.api("manage_adr", { ...args, title: "Other" })).error.code).toBe("conflict")

  // The state that a kill leaves between the journal's write and the record's rename.
  const [stored] = readdirSync(join(own.home, "projects"))
  const journal = join("projects", stored, "adr-keys.json")
  const text = readFileSync(join(folder, "0001-once.md"), "utf8")
  const pending = [{ file: "docs/adr/0001-once.md", text }]
  writeFiles(own.home, { [journal]: JSON.stringify({ ...(await Bun.file(join(own.home, journal)).json()), pending }) })
  rmSync(join(folder, "0001-once.md"))
  writeFiles(folder, { [`0001-once.md.${pid}.tmp`]: "# 1." })
  expect((await own.api("manage_adr", args)).record.id).toBe(1)
  expect(readdirSync(folder)).toEqual(["0001-once.md"])
  expect(readFileSync(join(folder, "0001-once.md"), "utf8")).toBe(text)
})

test.each(["latin1", "utf16le"])(
  "a record in %s is not rewritten, and `doctor` names a damaged journal",
  async (encoding) => {
    await using own = new Sandbox()
    const saved = Buffer.from("# 1. Caf\xe9\n\n## Status\n\nAccepted\n", encoding)
    const project = own.project({ "docs/adr/0001-cafe.md": saved })
    await own.run(["index", project])
    const { error } = await own.api("manage_adr", { project, action: "update", id: "1", status: "Deprecated" })
    expect(error.message).toContain("save it as UTF-8")
    expect(await Bun.file(join(project, "docs/adr/0001-cafe.md")).bytes()).toEqual(new Uint8Array(saved))
    await Bun.write(join(indexFile(own.home), "../adr-keys.json"), "{")
    expect((await own.run(["doctor"])).stdout).toContain("adr-keys.json is damaged")
  },
)
