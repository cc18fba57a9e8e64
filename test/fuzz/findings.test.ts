// What fuzzing has found. The long inputs once took quadratic time, and are long enough that it would be many minutes.
import { test } from "bun:test"
import { tryInput } from "./targets"

const MANY = 1_000_000
const use = { line: 0, column: 0, length: 1, role: 0, flags: 0, source: 0, name: "a" }

test.each([
  ["a Make target of nothing but quotes has no symbol", "make", [["`:"]]],
  ["nor has such a Docker stage", "dockerfile", [["FROM ]"]]],
  ["nor a blank JSON key", "json", [['{" ": 1}']]],
  ["nor a blank YAML key", "yaml", [['" ": 1']]],
  ["Make with carriage returns inside a line", "make", [["a\r", MANY]]],
  ["Markdown with an endless fence", "markdown", [["`", MANY - 2], ["a`"]]],
  ["HCL with an open heredoc of blank lines", "hcl", [["a = <<EOF\n"], ["\n", MANY]]],
  ["SQL with many ends", "sql", [["create function f begin "], ["end; ", MANY]]],
  ["SQL with open brackets", "sql", [[";create table [", MANY]]],
  ["SQL with options and no blank", "sql", [[";create a=", MANY]]],
  ["CMake with open ends", "cmake", [["function(a) "], ["endfunction(", MANY]]],
  ["CSS with escaped quotes", "css", [["'\\", MANY]]],
])("%s", (_, language, runs) => tryInput("outlines", [language, runs]))

test.each([
  ["a posting list", 0, [0xff, 0xff, 0xff, 0xff, 7]],
  ["a list of uses", 4, [0xff, 0xff, 0xff, 0xff]],
])("a damaged length in %s does not use up the memory", (_, at, bytes) =>
  tryInput("lists", [Array(8).fill(use), [[at, bytes]]]),
)
