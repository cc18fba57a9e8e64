import { CairnError } from "../../src/platform/errors"
import { framing } from "./framing"
import { profiles } from "./profiles"
import { regexes } from "./regexes"

/** Each has `inputs`, which JSON can hold, and `run`, which throws on a finding. */
export const TARGETS = { profiles, regexes, framing }

export async function tryInput(target, input) {
  try {
    await TARGETS[target].run(input)
  } catch (error) {
    if (!(error instanceof CairnError)) throw error // a clear refusal is a right answer
  }
}
