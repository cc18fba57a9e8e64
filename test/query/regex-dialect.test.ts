import { expect, test } from "bun:test"
import { compilePattern } from "../../src/query/search/pattern"
import { forEachMatch } from "../../src/query/search/text-search"

const LINES = ["ANVIL", "éclair", "clair", "λόγος", "12 oars", "٣", "a]b", "Vec<u8>", "f({", "x-y", "", "\u212aelvin"]

function found(pattern, options = {}) {
  const lines = []
  const compiled = compilePattern(pattern, { regex: true, ...options })
  forEachMatch(`${LINES.join("\n")}\n`, compiled, (line) => lines.push(line))
  return lines
}

test.each([
  ["^[[:upper:]]+$", ["ANVIL"]],
  ["^[[:^ascii:]]+$", ["λόγος", "٣"]],
  ["^\\pL{5}$", ["ANVIL", "clair", "λόγος"]],
  ["^\\PL+$", ["٣"]],
  ["\\p{Greek}", ["λόγος"]],
  ["\\p{ script : greek }", ["λόγος"]],
  ["^\\p{sc!=Latin}+$", ["λόγος", "٣"]],
  ["\\x{41}\\u004e\\U00000056", ["ANVIL"]],
  ["\\Aclair\\z", ["clair"]],
  ["(?P<count>\\d+) oars", ["12 oars"]],
  ["^\\d$", ["٣"]],
  ["(?-u)^\\w+$", ["ANVIL", "clair"]],
  ["\\bclair\\b", ["clair"]],
  ["\\Bclair", ["éclair"]],
  ["^\\wclair", ["éclair"]],
  ["\\b{start}clair\\b{end}", ["clair"]],
  ["\\<clair\\>", ["clair"]],
  ["Vec\\<u8\\>", ["Vec<u8>"]],
  ["a[]]b", ["a]b"]],
  ["^[a-z&&[^c]]", ["a]b", "f({", "x-y"]],
  ["^[\\pL--\\p{Latin}]", ["λόγος"]],
  ["^[a-c~~b-f]", ["a]b", "f({"]],
  ["f[({[]{", ["f({"]],
  ["x[\\w-]y|x\\-z", ["x-y"]],
  ["A(?i)nvil|CLAIR$", ["ANVIL", "éclair", "clair"]],
  ["((?i)a)nvil", []],
  ["(?i)^[^a-z]clair", ["éclair"]],
  ["(?i)kelvin", ["\u212aelvin"]],
  ["(?x) \\d{1, 2} \\  oars  # a count", ["12 oars"]],
  ["(?sm)L.é", []],
  ["L\\s+é", []],
  ["(?<!é)clair", ["clair"]],
])("%s finds its lines", (pattern, lines) => {
  expect(found(pattern)).toEqual(lines)
})

test("an accented letter is part of a word", () => {
  expect(found("clair", { regex: false, word: true })).toEqual(["clair"])
})

test.each([
  ["\\h+", "no escape \\h"],
  ["\\p{Klingon}", "no Unicode class Klingon"],
  ["[[:uper:]]", "no class [:uper:]"],
  ["a{,3}", "least count"],
  ["(?z)a", "no flag z"],
  ["[a", "never closed"],
  ["a)", "closes nothing"],
  ["\\x{110000}", "no character"],
  ["(a)\\2", "invalid regex"],
])("%s is refused with the reason", (pattern, reason) => {
  expect(() => found(pattern)).toThrow(reason)
})

test("a regex of too many classes is refused before it is compiled", () => {
  expect(() => found("\\W".repeat(1001))).toThrow("over 1000 groups, classes and boundaries")
})

test("a pattern that needs a line's end says so", () => {
  const needs = (pattern) => compilePattern(pattern, { regex: true }).needsLineEnd
  expect(["a\\nb", "a\\r$", "a\\r?$", "[^\\n]", "a\\\\n"].map(needs)).toEqual([true, true, false, false, false])
})
