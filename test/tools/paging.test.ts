import { beforeAll, expect, test } from "bun:test"
import { byFile, byFolder } from "../../src/tools/by-file"
import { chainOfModules, Sandbox } from "../support/sandbox"

const sandbox = Sandbox.shared()
const steps = Array.from({ length: 40 }, (_, at) => `export function use${at}() { step1() }\n`).join("")
const project = sandbox.project({ ...chainOfModules(40), "src/uses.ts": `import { step1 } from "./m1"\n${steps}` })
beforeAll(() => sandbox.run(["index", project]))

async function say(tool, args) {
  const body = JSON.stringify({ ...args, format: "text" })
  return (await sandbox.fetch(`/api/tools/${tool}`, { method: "POST", body })).text()
}

/** The call that an answer ends with, as a tool and its arguments. */
function continuation(text) {
  const [, tool, written] = text.match(/^ *… (?:more|the rest): (\w+)\((.*)\)$/m) ?? []
  return tool && [tool, JSON.parse(`{${written.replace(/(^|, )(\w+)=/g, '$1"$2":')}}`)]
}

test.each([
  ["search_code", { pattern: "use\\d+", regex: true, limit: 15 }],
  ["search_graph", { query: "use", budget: 900 }],
  ["get_outline", { path: "src/uses.ts", limit: 15 }],
  ["get_code_snippet", { targets: ["src/uses.ts"], budget: 1200 }],
  ["trace_path", { symbol: "step1", limit: 15 }],
  ["detect_changes", { targets: ["step1"], limit: 30 }],
])("the calls that %s ends with lead through all of its answer", async (tool, args) => {
  const pages = []
  for (let call = [tool, { project, ...args }]; call; call = continuation(pages.at(-1))) pages.push(await say(...call))
  expect(pages.length).toBeGreaterThan(1)
  expect(new Set(pages.join("\n").match(/\buse\d+\b/g)).size).toBe(40)
})

test("a path, a folder and a label are written once for the rows that share them", () => {
  const row = (file, line, label) => ({ file, line, label, text: ": x" })
  expect(byFile([row("a.ts", 1, "f"), row("a.ts", 2, "f"), row("a.ts", 9, "g"), row("b.ts", 4, "g")])).toEqual([
    "a.ts",
    " 1 f: x",
    " 2: x",
    " 9 g: x",
    "b.ts:4 g: x",
  ])
  const files = ["x", "y", "src/a", "lib/c", "src/b"].map((file) => ({ file, text: "" }))
  expect(byFolder(files)).toEqual(["x", "y", "src/", " a", " b", "lib/c"])
})
