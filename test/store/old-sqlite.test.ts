// On macOS Bun uses the system's SQLite, which is 3.39 on macOS 13. On Linux it cannot be given another than its own,
// so the source is read for what SQLite has gained since.

import { expect, test } from "bun:test"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { partNamedIn } from "../../src/store/listed-edges"
import { ROOT } from "../support/sandbox"

const call = (names) => new RegExp(String.raw`(?<![.\w])(?:${names})\(`, "i")

/** Each with a use of it. */
const TOO_NEW = [
  [call("unhex|octet_length|timediff|concat|concat_ws|string_agg|unistr|unistr_quote"), "concat(a, b)"],
  [call(String.raw`jsonb\w*|json_error_position|json_pretty|json_array_insert`), "jsonb_extract(a, '$')"],
  [call("if|median|percentile|percentile_cont|percentile_disc"), "if(a, 1, 2)"],
  [/\biif\([^,()]*,[^,()]*\)/i, "iif(a, 1)"],
  [/\b(group_concat|json_group_array|json_group_object)\([^()]*\bORDER BY\b/i, "group_concat(a ORDER BY b)"],
  [/\b(SELECT|WHERE|LIMIT|PRAGMA)\b[^"`{]*\b\d+_\d/, "LIMIT 1_000"],
  // Apple's build need not have the modules that Bun's has.
  [/\bCREATE VIRTUAL TABLE\b|\bdbstat\b/i, "CREATE VIRTUAL TABLE a USING fts5(b)"],
]

test("the store keeps to the SQL of SQLite 3.39", () => {
  const folder = join(ROOT, "src/store")
  const lines = [...new Bun.Glob("**/*.ts").scanSync(folder)].flatMap((file) =>
    readFileSync(join(folder, file), "utf8").split("\n"),
  )
  for (const [feature, use] of TOO_NEW) {
    expect(use).toMatch(feature)
    expect(lines.filter((line) => feature.test(line))).toEqual([])
  }
})

test("a tripwire is known by the message of SQLite 3.39 and 3.43 too", () => {
  expect(partNamedIn(new Error("JSON path error near 'listed_references'")).table).toBe("listed_references")
})
