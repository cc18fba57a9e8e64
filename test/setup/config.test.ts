import { expect, test } from "bun:test"
import fc from "fast-check"
import { knownAgents } from "../../src/setup/agents"
import { withAddition, withoutAddition } from "../../src/setup/config/addition"
import { serverEntry, sessionHook } from "../../src/setup/entries"

const entryOf = (id) => serverEntry(knownAgents().find((agent) => agent.id === id))
const cursor = entryOf("cursor")
const codex = entryOf("codex")
const hook = sessionHook()
const commentsIn = (text) => text.match(/note \d+/g) ?? []

test.each([
  [cursor, '{\n  "mcpServers": {\n    "a": {"command": "a"} // note 1\n  }\n}\n'],
  [cursor, '// note 1\n{\n\t"theme": "dark", /* note 2 */\n\t"mcpServers": {\n\t\t"a": {},\n\t},\n}'],
  [cursor, '{\r\n    "theme": "dark"\r\n    // note 1\r\n}\r\n'],
  [cursor, "{\n  // note 1\n}\n"],
  [codex, 'model = "x" # note 1\n\n[mcp_servers.a]\ncommand = "a"\n# note 2\n'],
  [codex, 'prompt = """\n[mcp_servers.cairn]\n"""\r\n'],
  [codex, 'mcp_servers.a.command = "a"\n'],
  [
    hook,
    '{\n  "hooks": {\n    "SessionStart": [\n      {"hooks": [{"type": "command", "command": "date"}]}\n    ]\n  }\n}\n',
  ],
  [hook, '{\n  "model": "x"\n}\n'],
])("adding and removing gives back the same bytes, even without a backup (%#)", (addition, text) => {
  const added = withAddition(addition, text)
  expect(addition.locate(addition.format.parse(added))).toBeDefined()
  expect(withAddition(addition, added)).toBe(added)
  expect(withoutAddition(addition, added, undefined)).toBe(text)
})

test("any layout of JSON keeps its data and comments", () => {
  const gaps = fc.array(fc.constantFrom("", " ", "\n", "\n\t", "\r\n", " // note @\n", "/* note @ */"), {
    minLength: 24,
    maxLength: 24,
  })
  const shapes = fc.constantFrom(
    '{ "a" : 1 }',
    '{ "mcpServers" : { } , "b" : [ ] , }',
    '{ "mcpServers" : { "a" : { } , } }',
    '{ "mcpServers" : { "cairn" : {"command":"/old/cairn"} , "z" : 1 } }',
    '{ "mcpServers" : { "a" : 1 , "cairn" : {"command":"/old/cairn"} } }',
  )
  const property = fc.property(shapes, gaps, (shape, spacing) => {
    const text = shape
      .split(" ")
      .map((token, at) => token + spacing[at].replace("@", at))
      .join("")
    const added = withAddition(cursor, text)
    const removed = withoutAddition(cursor, added, text)
    const expected = cursor.format.parse(text)
    delete expected.mcpServers?.cairn
    expect(commentsIn(added)).toEqual(commentsIn(text))
    expect(cursor.format.parse(removed)).toEqual(expected)
    const outsideEntry = text.replace(/"cairn"[^{]*/, "")
    expect(commentsIn(removed)).toEqual(commentsIn(outsideEntry))
  })
  fc.assert(property, { seed: 8, numRuns: 500 })
})

test("a moved TOML entry is updated, keeping the user's settings and the next table's comment", () => {
  const text = `[mcp_servers."cairn"]
command = "/old/cairn"
args = [
  "stdio", "--tool-profile", "scout",
]
tool_timeout_sec = 90

[mcp_servers.cairn.env]
MINE = "1"

# note 1
[mcp_servers.other]
command = "other"
`
  const updated = withAddition(codex, text)
  const { cairn, other } = Bun.TOML.parse(updated).mcp_servers
  expect(cairn).toMatchObject({ command: process.execPath, tool_timeout_sec: 90, env: { MINE: "1" } })
  expect(cairn.args.slice(-3)).toEqual(["stdio", "--tool-profile", "scout"])
  expect(other).toEqual({ command: "other" })
  expect(withoutAddition(codex, updated, text).trim()).toBe('# note 1\n[mcp_servers.other]\ncommand = "other"')
})

test("a file that holds only our entry goes, and one that was there before stays", () => {
  expect(withoutAddition(cursor, withAddition(cursor, ""), undefined)).toBeUndefined()
  expect(withoutAddition(codex, withAddition(codex, ""), undefined)).toBeUndefined()
  for (const text of ["", "{}", '{"mcpServers":{}}']) {
    expect(withoutAddition(cursor, withAddition(cursor, text), text)).toBe(text)
  }
})

test.each([
  [cursor, '{"mcpServers": {', "line 1"],
  [cursor, "[]", "not a JSON object"],
  [cursor, '{"mcpServers": []}', "not an object"],
  [cursor, '{"mcpServers": {}, "mcpServers": {"a": 1}}', "safe edit"],
  [cursor, '{"mcpServers": {"cairn": {"command": "npx", "args": ["hiking"]}}}', "another program"],
  [codex, 'mcp_servers = { a = { command = "a" } }', "safe edit"],
])("what cannot be edited safely is refused (%#)", (addition, text, reason) => {
  expect(() => withAddition(addition, text)).toThrow(reason)
})
