import { expect, test } from "bun:test"
import { compareFigures } from "./baseline"
import { parseTable } from "./corpora"
import { scoreCalls } from "./score"
import { scoreUses } from "./score-uses"

const GOLD = parseTable(
  [
    "file line name target_file target_line target_name status",
    "a 1 Cart b 10,12 Cart in",
    "a 2 pay b 20 pay in",
    "a 3 ship b 30 ship in",
    "a 4 hook b 40 hook out",
    "a 5 send    unknown",
  ]
    .join("\n")
    .replaceAll(" ", "\t"),
)

const call = (targetName, targetLine, confidence = "certain") => ({
  file: "a",
  targetFile: "b",
  targetName,
  targetLine,
  confidence,
})

test("counts each callee once, and leaves out guesses and what the compiler cannot judge", () => {
  const right = [call("constructor", 12), call("Cart", 10), call("pay", 19)]
  const ignored = [call("ship", 30, "guess"), call("hook", 40), call("send", 50)]
  const wrong = [call("pay", 90), call("refund", 60)]
  expect(scoreCalls(GOLD, [...right, ...ignored, ...wrong])).toEqual({ pairs: 3, precision: 2 / 4, recall: 2 / 3 })
})

test("uses are scored by line, and an answer that lists a use as unresolved is whole", async () => {
  const rows = parseTable(
    [
      "file line name target_file target_line kind status",
      "a 1 size b 5 field use",
      "a 2 size b 5 field use",
      "a 3 size b 5 field optional",
      "a 4 size    unknown",
      "a 7 lost b 9 field use",
    ]
      .join("\n")
      .replaceAll(" ", "\t"),
  )
  const edge = (line, text = "size") => ({ file: "a", line, text, kind: "reference", confidence: "certain" })
  const answer = {
    edges: [edge(1), edge(3), edge(4), edge(5, "super()"), edge(6)],
    unresolved: [{ file: "a", line: 2 }],
  }
  const figures = await scoreUses(rows, [{ file: "b", line: 5, name: "size" }], () => answer)
  expect(figures).toEqual({ precision: 1 / 2, recall: 1 / 3, whole: 1 / 2 })
})

test("a figure that drops, vanishes or was never recorded does not hold", () => {
  const recorded = { precision: 0.99, recall: 0.9 }
  expect(compareFigures({ precision: 0.99, recall: 0.95 }, recorded).holds).toBe(true)
  expect(compareFigures({ precision: 0.9899, recall: 0.9 }, recorded)).toEqual({
    holds: false,
    summary: "precision 0.9899 (baseline 0.99), recall 0.9000",
  })
  expect(compareFigures({ precision: 1 }, recorded).holds).toBe(false)
  expect(compareFigures({ precision: 1, recall: Number.NaN }, recorded).holds).toBe(false)
  expect(compareFigures(recorded, undefined).holds).toBe(false)
})
