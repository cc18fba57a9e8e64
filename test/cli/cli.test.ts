import { beforeAll, expect, test } from "bun:test"
import { existsSync } from "node:fs"
import { dirname, join } from "node:path"
import manifest from "../../package.json"
import { BINARY, lacks, Sandbox } from "../support/sandbox"

const MANY = 5000
const sandbox = Sandbox.shared({ PATH: `${dirname(BINARY)}:${process.env.PATH}` })
const root = sandbox.repository({
  "cart.py": "def price(): pass\n",
  "shop/cart.py": "def total():\n    return tax()\n\ndef tax(): pass  # --force\n",
  "shop/lib/util.py": "def helper(): pass\n",
  "many.py": Array.from({ length: MANY }, (_, at) => `def generated_${at}(): pass\n`).join(""),
  ...Object.fromEntries(Array.from({ length: 210 }, (_, at) => [`pages/${at}.py`, "def page(): pass\n"])),
})
const run = (line, options) => sandbox.run(line.split(" "), { cwd: root, ...options })
const inShell = (binary, script) => sandbox.run(["-c", script], { binary, cwd: root })

/** Everything that a command shows on a terminal. */
async function onTerminal(args, env = {}) {
  let shown = ""
  const closed = Promise.withResolvers()
  const terminal = {
    cols: 100,
    data: (_, bytes) => {
      shown += Buffer.from(bytes)
    },
    exit: closed.resolve,
  }
  await Bun.spawn([BINARY, ...args], { cwd: root, env: { ...sandbox.env, ...env }, terminal }).exited
  await closed.promise
  return shown
}

beforeAll(() => run("index"))

test("the status is 0 for a match, 1 for none, and 2 for a failure", async () => {
  expect(await run("search -iw TOTAL")).toMatchObject({
    status: 0,
    stderr: "",
    stdout: expect.stringContaining("shop/cart.py:1"),
  })
  expect(await run("search absent")).toMatchObject({ status: 1, stderr: "" })
  expect(await run("search --regex (")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/^cairn: .*\n$/),
  })
  expect(JSON.parse((await run("callers absent --json")).stdout).error.code).toBe("not_found")
})

test.each([
  ["serch x", "did you mean search?"],
  ["daemon stpo", "did you mean stop?"],
  ["search x --ignore_case", "did you mean --ignore-case?"],
  ["search", "missing PATTERN"],
  ["search x --limit ten", "--limit must be a whole number"],
  ["export", "symbols, calls"],
  ["delete one --project other", "given twice"],
  ["call search_code {", "not valid JSON"],
  ["call search_code []", "JSON object"],
])("`cairn %s` is refused in one line, before any daemon starts", async (line, message) => {
  const env = { CAIRN_HOME: join(sandbox.dir, "unused") }
  const { status, stdout, stderr } = await run(line, { env })
  expect([status, stdout, stderr.split("\n")]).toEqual([2, "", [expect.stringContaining(message), ""]])
  expect(existsSync(env.CAIRN_HOME)).toBe(false)
})

test("with --json a usage error is JSON too", async () => {
  expect(JSON.parse((await run("search --json --limt 5")).stdout).error).toMatchObject({
    code: "invalid_argument",
    retryable: false,
  })
})

test("call prints the bare text block whatever the status", async () => {
  expect(await run("call search_code")).toMatchObject({
    status: 2,
    stderr: "",
    stdout: expect.stringMatching(/^invalid_argument: /),
  })
  const piped = await run("call search_code - --json", { stdin: Buffer.from('{"pattern": "absent"}') })
  expect([piped.status, JSON.parse(piped.stdout).total]).toEqual([1, 0])
})

test("help has examples, and nothing after -- is a flag", async () => {
  expect((await run("help search")).stdout).toMatch(/--no-start.*Examples:\n {2}cairn search/s)
  expect((await run("--version")).stdout).toBe(`cairn ${manifest.version}\n`)
  expect((await run("search -- --force")).stdout).toContain("shop/cart.py:4")
  expect((await run("search -- -h")).status).toBe(1)
})

test("paths are taken from the current folder, and else from the root", async () => {
  const inShop = async (line) => JSON.parse((await run(`${line} --json`, { cwd: join(root, "shop") })).stdout)
  expect((await inShop("outline cart.py")).symbols[0].name).toBe("total")
  expect((await inShop("outline ../cart.py")).symbols[0].name).toBe("price")
  expect((await inShop(`outline cart.py --project ${root}`)).symbols[0].name).toBe("price")
  expect((await inShop("outline pages/1.py")).symbols[0].name).toBe("page")
  expect((await inShop("search def --path .")).total).toBe(3)
  expect((await inShop("search def --path lib/*.py")).total).toBe(1)
  expect((await inShop("show cart.py:1-2 cart.py:tax")).snippets.map(({ file }) => file)).toEqual([
    "shop/cart.py",
    "shop/cart.py",
  ])
})

test("export prints every page, and a slow reader gets all of it", async () => {
  const { stdout } = await inShell("sh", "cairn export symbols | { sleep 0.3; cat; }")
  const functions = stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .filter(({ kind }) => kind === "function")
  expect(functions).toHaveLength(MANY + 214)
  expect(JSON.parse((await run("export calls")).stdout)).toMatchObject({
    file: "shop/cart.py",
    line: 2,
    targetName: "tax",
  })
})

test("--limit lifts the budget, and a closed pipe ends the command quietly", async () => {
  expect((await run(`search generated_ --limit ${MANY}`)).stdout).toContain(`\n ${MANY} generated_${MANY - 1}:`)
  expect((await inShell("sh", "{ cairn export symbols; echo $? >&2; } | head -1")).stderr).toBe("0\n")
})

test("colour and progress are for terminals only", async () => {
  expect(await onTerminal(["--help"])).toContain("\x1b[1m")
  expect(await onTerminal(["--help"], { NO_COLOR: "yes" })).not.toContain("\x1b")
  expect(await onTerminal(["index", "--full"])).toMatch(/[█░]{24} +\d+% /)
  const piped = await run("index --full")
  expect([piped.stderr, piped.stdout.includes("\x1b")]).toEqual(["", false])
})

test("--in-process answers without the daemon", async () => {
  expect(JSON.parse((await run("find total --in-process --json")).stdout)).toMatchObject({
    total: 1,
    readOnly: expect.any(String),
  })
})

test.skipIf(lacks("bash"))("bash completes commands, flags and values", async () => {
  const offer = (words) =>
    `COMP_WORDS=(cairn ${words}); COMP_CWORD=$((\${#COMP_WORDS[@]} - 1)); _cairn; echo "\${COMPREPLY[@]}"`
  const script = [
    'eval "$(cairn completions bash)"',
    ...["sea", "search --ig", "setup --agent z", "outline ''"].map(offer),
  ]
  expect((await inShell("bash", script.join("\n"))).stdout).toBe("search\n--ignore-case\nzed\n\n")
})

test.skipIf(lacks("zsh"))("zsh completes", async () => {
  const system = `compdef() { : }; _describe() { print -l \${(P)2} }; _files() { echo files }`
  const script = `${system}; eval "$(cairn completions zsh)"; words=(cairn export c) CURRENT=3 _cairn; words=(cairn outline '') CURRENT=3 _cairn`
  expect((await inShell("zsh", script)).stdout).toBe("calls:Print every call\nfiles\n")
})

test.skipIf(lacks("fish"))("fish completes", async () => {
  const script = "cairn completions fish | source; complete -C 'cairn export c'; complete -C 'cairn outline man'"
  expect((await inShell("fish", script)).stdout).toMatch(/^calls\tPrint every call\nmany\.py/)
})
