import { alters, type Change, diffOf } from "../setup/config/file"
import { paint } from "./output"

/** A change as `--json` gives it. */
export function changeData(change: Change, withDiff: boolean): object {
  const { addition, problem } = change
  const diff = withDiff && alters(change) ? diffOf(change) : undefined
  return { agent: addition.label, file: addition.file, changed: alters(change), problem, diff }
}

export function describeChange(change: Change, verb: string): string {
  const { label, file } = change.addition
  if (change.problem) return `${label}: left ${file} alone: ${change.problem}`
  return `${label}: ${alters(change) ? verb : "nothing to change in"} ${file}`
}

export function previewChange(change: Change): string {
  const heading = describeChange(change, "would change")
  if (!alters(change)) return heading
  return `${heading}\n${diffOf(change).replace(/^[+-].*/gm, (line) => paint(line[0] === "+" ? "green" : "red", line))}`
}
