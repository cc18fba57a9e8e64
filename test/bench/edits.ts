import { cpSync, readFileSync, writeFileSync } from "node:fs"
import { basename, join } from "node:path"
import { Sandbox, until } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"
import { median, memoryOf, report, timed } from "./measure"

const NEW_FUNCTION = {
  typescript: (name) => `export function ${name}() {}`,
  go: (name) => `func ${name}() {}`,
  c: (name) => `int ${name}(void) { return 0; }`,
}

export function copyInto(sandbox, tree) {
  const root = join(sandbox.dir, basename(tree))
  cpSync(tree, root, { recursive: true })
  return root
}

/** Returns a function that adds a function to one of ten files of 200 to 300 lines, and asks for it at once. */
export async function editor(client, root, language) {
  const { files } = await client.call("get_outline", { limit: 200_000 })
  const typical = files.filter((file) => file.language === language && file.lines >= 200 && file.lines <= 300)
  const chosen = Array.from({ length: 10 }, (_, at) => join(root, typical[Math.floor((at * typical.length) / 10)].file))
  const originals = chosen.map((path) => readFileSync(path, "utf8"))
  let edits = 0
  return async () => {
    const name = `Added${++edits}x`
    writeFileSync(chosen[edits % 10], `${originals[edits % 10]}\n${NEW_FUNCTION[language](name)}\n`)
    const { symbols } = await client.call("search_graph", { query: name })
    if (symbols[0]?.name !== name) throw new Error(`the answer lacked ${name}`)
  }
}

export async function editLatency(client, root, language) {
  const edit = await editor(client, root, language)
  const times = []
  for (let round = 0; round < 100; round++) times.push(await timed(edit))
  return { "median ms": median(times), "first ms": times[0] }
}

export async function measureEdits(mongodb, go) {
  await using sandbox = new Sandbox()
  const small = copyInto(sandbox, mongodb)
  const large = copyInto(sandbox, go)
  for (const args of [["init"], ["add", "-Af"], ["commit", "-m", "start"]]) sandbox.git(large, ...args)
  await sandbox.run(["index", small])
  const buildMs = await timed(() => sandbox.run(["index", large]))

  const worktree = join(sandbox.dir, "worktree")
  sandbox.git(large, "worktree", "add", worktree)
  await Bun.$`sync`
  const seedMs = await timed(() => sandbox.run(["index", worktree]))
  report("new worktree of go", { s: seedMs / 1000, "share of a build": seedMs / buildMs })

  for (const [cwd, language] of [
    [small, "typescript"],
    [large, "go"],
  ]) {
    await using client = new StdioClient(sandbox, { cwd })
    report(`edit to answer, ${basename(cwd)}`, await editLatency(client, cwd, language))
  }
}

/** 10,000 edits beside four readers, with snapshots retired after 5 s instead of ten minutes. */
export async function measureChurn(mongodb) {
  await using sandbox = new Sandbox({ CAIRN_SNAPSHOT_TTL_MS: "5000" })
  const cwd = copyInto(sandbox, mongodb)
  await sandbox.run(["index", cwd])
  await using stack = new AsyncDisposableStack()
  const [writer, ...readers] = Array.from({ length: 5 }, () => stack.use(new StdioClient(sandbox, { cwd })))
  const size = async () => (await writer.call("list_projects")).projects[0].indexBytes
  const clean = await size()
  const edit = await editor(writer, cwd, "typescript")
  let editing = true
  const reading = readers.map(async (reader) => {
    for (; editing; await Bun.sleep(20)) await reader.text("search_code", { pattern: "executeOperation" })
  })
  const memory = []
  let { snapshot } = await writer.call("get_outline")
  let largest = clean
  for (let round = 1; round <= 10_000; round++) {
    if (round === 10_000) ({ snapshot } = await writer.call("get_outline"))
    await edit()
    if (round % 100 === 0) largest = Math.max(largest, await size())
    if (round % 2000 === 0) memory.push(Math.round(memoryOf(sandbox.daemon.pid, "Anonymous")))
  }
  editing = false
  await Promise.all(reading)
  await until(async () => (await writer.call("get_outline", { snapshot })).error)
  await Bun.sleep(2000) // retiring follows expiry by at most a tenth of the lifetime
  report("10,000 edits, four readers", {
    "daemon MB every 2,000": memory.join(" "),
    "index/clean at most": largest / clean,
    "at the end": (await size()) / clean,
  })
}
