import { beforeAll, expect, test } from "bun:test"
import { Sandbox, writeFiles } from "../support/sandbox"

const filler = (count) => Array.from({ length: count }, (_, at) => `  step${at}(state, ${at})\n`).join("")

const FILES = {
  "src/retry.ts": `import { pause } from "./clock"
/** Sends again after a failure, waiting longer each time. */
export function retryRequest(attempt: number) {
  return pause(growth(attempt))
}
function growth(n: number) {
  return 2 ** n
}
`,
  "src/clock.ts": "export function pause(ms: number) {\n  return new Promise((done) => setTimeout(done, ms))\n}\n",
  "src/ledger.ts": `export function settle(state: State) {
${filler(200)}  throw new Error(\`account \${state.id} is overdrawn by more than \${state.limit} units\`)
${filler(200)}}
export function loadCfg() {
  return readFile("cfg")
}
`,
  "errors.go": `package shop
import "errors"
var errStale = errors.New("lease has lapsed, renew it")
func commit() error {
	return errStale
}
`,
  "test/retry.test.ts":
    "function retryFailedRequest() {\n  // retry a failed request, and retry the request again\n}\n",
  "docs/adr/0001-back-off.md":
    "# 1. Retry failed requests slowly\n\nStatus: Accepted\n\nA failed request is retried later.\n",
  "docs/adr/0002-fonts.md": "# 2. Use one font\n\nStatus: Accepted\n\nOne is enough.\n",
}

const sandbox = Sandbox.shared()
const project = sandbox.project(FILES)
beforeAll(() => sandbox.run(["index", project]))

const ask = (query, args = {}) => sandbox.api("explore", { project, query, ...args })
const textOf = async (query, args = {}) =>
  (
    await sandbox.fetch("/api/tools/explore", {
      method: "POST",
      body: JSON.stringify({ project, query, format: "text", ...args }),
    })
  ).text()
const names = ({ symbols }) => symbols.map(({ name }) => name)

test("a question finds production code first, then what it calls, with the flow between them", async () => {
  const answer = await ask("How are failed requests retried?")
  expect(names(answer)[0]).toBe("retryRequest")
  expect(names(answer)).toEqual(expect.arrayContaining(["growth", "pause", "retryFailedRequest"]))
  const { stdout } = await sandbox.run(["explore", "How are failed requests retried?"], { cwd: project })
  expect(stdout).toContain("retryRequest → growth")
  expect(stdout).toContain("return pause(growth(attempt))")
})

test("names come first, and words match their abbreviations", async () => {
  expect(
    names(await ask("loadCfg pause"))
      .slice(0, 2)
      .sort(),
  ).toEqual(["loadCfg", "pause"])
  expect(names(await ask("where is the configuration?"))[0]).toBe("loadCfg")
})

test("a message with values filled in finds its line, which no budget trims away", async () => {
  for (const budget of [600, 8000]) {
    const text = await textOf("Error: account 17 is overdrawn by more than 250 units", { budget })
    expect(text).toContain("is overdrawn by more than")
    expect(text).toContain("export function settle(state: State) {")
    expect(text.length).toBeLessThanOrEqual(budget)
  }
})

test("a message in a constant leads to the code that uses it", async () => {
  expect(
    names(await ask('What gives "lease has lapsed"?'))
      .slice(0, 2)
      .sort(),
  ).toEqual(["commit", "errStale"])
})

test("JSON lists the symbols that the text shows, whatever the budget", async () => {
  const all = (await ask("retry failed request")).symbols
  for (const budget of [700, 1000, 8000]) {
    const [answer, text] = [
      await ask("retry failed request", { budget }),
      await textOf("retry failed request", { budget }),
    ]
    expect(all.filter(({ declaration }) => text.includes(declaration)).map(({ name }) => name)).toEqual(names(answer))
    expect(text).not.toContain("… cut")
  }
})

test("shows the decision record that bears on the answer, and no other", async () => {
  expect((await ask("How are failed requests retried?")).decision).toMatchObject({
    file: "docs/adr/0001-back-off.md",
    status: "accepted",
    text: "A failed request is retried later.",
  })
  expect((await ask("when is an account overdrawn?")).decision).toBeUndefined()
})

test("path confines the answer", async () => {
  expect(names(await ask("retry failed request", { path: "test" }))).toEqual(["retryFailedRequest"])
})

test("no query gives a map", async () => {
  const text = await textOf(undefined)
  expect(text).toContain("src: 3 files")
  expect(text).toContain("src/clock.ts:1")
})

test("words that the code lacks give no match, and odd text no failure", async () => {
  expect((await sandbox.run(["explore", "xylophone"], { cwd: project })).status).toBe(1)
  for (const query of ["?", '"((( [*"', "../../x:1 a::b", "日本語", "retry ".repeat(5000), "a\nb\0c"]) {
    expect((await ask(query)).error).toBeUndefined()
  }
})

test("an edit is in the next answer", async () => {
  writeFiles(project, { "src/new.ts": "export function tuneXylophone() {}\n" })
  expect(names(await ask("xylophone"))).toEqual(["tuneXylophone"])
})
