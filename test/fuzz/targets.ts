import { CairnError } from "../../src/platform/errors"
import { facts, lists } from "./encodings"
import { framing } from "./framing"
import { outlines } from "./outlines"
import { profiles } from "./profiles"
import { regexes } from "./regexes"

/** Each has `inputs`, which JSON can hold, and `run`, which throws on a finding. */
export const TARGETS = { profiles, regexes, framing, outlines, facts, lists }

export async function tryInput(target, input) {
  try {
    await TARGETS[target].run(input)
  } catch (error) {
    if (!(error instanceof CairnError)) throw error // a clear refusal is a right answer
  }
}
