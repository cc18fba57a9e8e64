import { expect, test } from "bun:test"
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { ROOT, Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared()
const BASH = join(ROOT, "node_modules/tree-sitter-bash/tree-sitter-bash.wasm")
const ELISP = join(ROOT, "node_modules/tree-sitter-wasm/out/elisp/tree-sitter-elisp.wasm")
const language = (...args) => sandbox.run(["language", ...args])

async function symbolsIn(project) {
  const { stdout } = await sandbox.run(["export", "symbols", "--project", project])
  return stdout.split("\n").flatMap((line) => (line ? JSON.parse(line).name : []))
}

/** A module whose `tree_sitter_x` has this body. */
function grammarWith(name, body) {
  const sized = (bytes) => [bytes.length, ...bytes]
  const text = (word) => sized([...Buffer.from(word)])
  const sections = [
    [0, [...text("dylink.0"), 1, 4, 64, 0, 0, 0]],
    [1, [1, 0x60, 0, 1, 0x7f]],
    [3, [1, 0]],
    [7, [1, ...text("tree_sitter_x"), 0, 0]],
    [10, [1, ...sized([0, ...body, 0x0b])]],
  ]
  const path = join(sandbox.dir, `${name}.wasm`)
  writeFileSync(
    path,
    Buffer.from([0, 97, 115, 109, 1, 0, 0, 0, ...sections.flatMap(([id, bytes]) => [id, ...sized(bytes)])]),
  )
  return path
}

test("a package gives symbols and guessed calls by its nodes' names, until it is removed", async () => {
  const project = sandbox.project({ "a.shl": "greet() { :; }\n", "b.shl": "start() { greet; }\n" }, "shell")
  const folder = sandbox.project({ "tree-sitter.json": '{"grammars": [{"file-types": ["shl"]}]}' }, "package")
  copyFileSync(BASH, join(folder, "tree-sitter-shl.wasm"))
  await sandbox.run(["index", project])
  expect(await symbolsIn(project)).toEqual([])

  expect((await language("add", folder)).stdout).toStartWith("Added shl: .shl")
  expect(JSON.parse((await language("list", "--json")).stdout).languages).toMatchObject([{ name: "shl" }])
  expect(await symbolsIn(project)).toEqual(["greet", "start"])
  const { stdout } = await sandbox.run(["export", "calls", "--project", project])
  expect(JSON.parse(stdout)).toMatchObject({ file: "b.shl", targetFile: "a.shl", confidence: "guess" })

  await language("remove", "shl")
  expect(await symbolsIn(project)).toEqual([])
  expect(readdirSync(join(sandbox.home, "grammars"))).toEqual([])
})

test("a tags query says what the definitions are, and a grammar that breaks later costs only its own files", async () => {
  const project = sandbox.project({ "a.el": "(defun greet () 1)\n", "c.py": "def sound(): pass\n" }, "lisp")
  const tags = join(sandbox.dir, "tags.scm")
  writeFileSync(tags, "(function_definition name: (symbol) @name) @definition.macro")
  await language("add", ELISP, "--extensions", "el", "--tags", tags)
  await sandbox.run(["index", project])
  expect(await sandbox.text("search_graph", { project, query: "greet", kind: "macro" })).toContain("a.el:1")

  const grammars = join(sandbox.home, "grammars")
  writeFileSync(
    join(
      grammars,
      readdirSync(grammars).find((file) => file.endsWith(".wasm")),
    ),
    "",
  )
  const other = sandbox.project({ "a.el": "(defun greet () 1)\n", "c.py": "def sound(): pass\n" }, "other")
  await sandbox.run(["index", other])
  expect(await symbolsIn(other)).toEqual(["sound"])
  expect(await sandbox.text("index_status", { project: other })).toContain("the added grammar elisp failed")
})

test("what cannot be used is refused with its cause", async () => {
  const cut = join(sandbox.dir, "cut.wasm")
  writeFileSync(cut, readFileSync(ELISP).subarray(0, 5000))
  const tags = join(sandbox.dir, "wrong.scm")
  writeFileSync(tags, "(no_such_node) @definition.class")
  const refusals = {
    "holds no .wasm file": [sandbox.user],
    "is not a WebAssembly file": [tags],
    "give --extensions": [ELISP],
    "bash is built in": [BASH, "--extensions", "x"],
    "is damaged": [cut, "--extensions", "x"],
    "built for tree-sitter's ABI": [grammarWith("old", [0x41, 0]), "--extensions", "x"],
    "its tags query does not fit it": [ELISP, "--extensions", "x", "--tags", tags],
    "it hung": [grammarWith("endless", [0x03, 0x40, 0x0c, 0, 0x0b, 0x41, 0]), "--extensions", "x"],
  }
  const attempts = Object.entries(refusals).map(async ([cause, args]) => {
    const env = cause === "it hung" ? { CAIRN_PARSE_TIMEOUT_MS: "500" } : {}
    const { stderr, status } = await sandbox.run(["language", "add", ...args], { env })
    expect([stderr, status]).toEqual([expect.stringContaining(cause), 2])
  })
  await Promise.all(attempts)
})
