import { expect, test } from "bun:test"
import { parseTable } from "./corpora"
import { scoreCalls } from "./score"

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
