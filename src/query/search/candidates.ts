import { trigramKeys } from "../../store/keys"
import type { PostingsReader } from "../../store/postings"
import type { Plan } from "./plan"

/** Of a long literal, this many trigrams are enough to choose from. */
const MAX_TRIGRAMS = 24
/** Decoding a list costs about as much as verifying one candidate for this many of its entries. */
const ENTRIES_PER_CANDIDATE = 4000

/** The chunks that may satisfy a plan, ascending, or undefined if any may. */
export function candidateChunks(postings: PostingsReader, plan: Plan): number[] | undefined {
  if (typeof plan === "string") return holding(postings, plan)
  if ("all" in plan) {
    const lists = plan.all.map((part) => candidateChunks(postings, part)).filter((list) => list !== undefined)
    return lists.length > 0 ? lists.reduce(intersect) : undefined
  }
  const found = new Set<number>()
  for (const option of plan.any) {
    const list = candidateChunks(postings, option)
    if (!list || plan.any.length === 1) return list
    for (const chunk of list) found.add(chunk)
  }
  return [...found].sort((one, other) => one - other)
}

function holding(postings: PostingsReader, literal: string): number[] | undefined {
  const keys = [...trigramKeys(Buffer.from(literal))]
  const step = Math.ceil(keys.length / MAX_TRIGRAMS)
  const lists = keys.filter((_, at) => at % step === 0).map((key) => postings.list(key))
  let candidates: number[] | undefined
  for (const list of lists.sort((one, other) => one.weight - other.weight)) {
    if (candidates && list.weight > candidates.length * ENTRIES_PER_CANDIDATE) break
    candidates = candidates ? intersect(candidates, list.documents()) : list.documents()
  }
  return candidates
}

/** Of two ascending lists. */
export function intersect(one: number[], other: number[]): number[] {
  const common: number[] = []
  let at = 0
  for (const value of one) {
    let candidate = other[at]
    while (candidate !== undefined && candidate < value) candidate = other[++at]
    if (candidate === undefined) break
    if (candidate === value) common.push(value)
  }
  return common
}
