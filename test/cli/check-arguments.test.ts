import { expect, test } from "bun:test"
import { parseArgs } from "citty"
import { checkArguments, repeated } from "../../src/cli/check-arguments"
import { command } from "../../src/cli/command"

const sample = command({
  meta: { description: "" },
  args: {
    word: { type: "positional", required: false },
    limit: { type: "string", alias: "n" },
    lang: { type: "string", multiple: true },
    kind: { type: "enum", options: ["a", "b"] },
    watch: { type: "boolean", default: true },
    json: { type: "boolean", alias: "j" },
  },
})
const check = (line) => checkArguments("cairn x", sample, line.split(" "))

test.each([
  ["--no-watch --watch", { watch: true }],
  ["--watch --no-watch", { watch: false }],
  ["--json=0", { json: false }],
  ["-jn5 foo", { json: true, limit: "5", word: "foo" }],
  ["--limit -1", { limit: "-1" }],
  ["--limit=--no-watch", { limit: "--no-watch", watch: true }],
  ["-- --no-watch", { word: "--no-watch", watch: true }],
])("%s is read as it is meant", (line, expected) => {
  expect({ ...parseArgs(check(line), sample.args) }).toMatchObject(expected)
})

test("a repeated flag fills a list", () => {
  expect(repeated(check("--lang a --lang=b -- --lang=c"), "lang")).toEqual(["a", "b"])
})

test.each([
  ["--limt 5 foo", "unknown flag --limt; did you mean --limit?"],
  ["--zebra", "see `cairn x --help`, or put -- before"],
  ["--no-lang", "unknown flag --no-lang"],
  ["--lang --json", "--lang needs a value"],
  ["--lang", "--lang needs a value"],
  ["--json=maybe", "--json takes no value"],
  ["--limit 1 -n 2", "given twice"],
  ["--kind c", "one of a, b"],
  ["foo bar", 'unexpected argument "bar"'],
  ["--constructor", "unknown flag"],
])("%s is refused", (line, message) => {
  expect(() => check(line)).toThrow(message)
})
