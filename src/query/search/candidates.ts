import type { PostingsReader } from "../../store/postings"
import { trigramKeys, wholeWordKeys } from "../../store/text-keys"
import type { Plan } from "./plan"

/** Of a long literal, this many keys are enough to choose from. */
const MAX_KEYS = 24
/** Decoding a list costs about as much as verifying one candidate for this many of its entries. */
const ENTRIES_PER_CANDIDATE = 1000
/** After this many lists in a row that cost more than they saved, the longer ones are left unread. */
const MAX_FRUITLESS = 2

/** The chunks that may satisfy a plan, ascending, or undefined if any may. */
export function candidateChunks(postings: PostingsReader, plan: Plan): number[] | undefined {
  if (typeof plan === "string") return havingAll(postings, trigramKeys(Buffer.from(plan)))
  if ("words" in plan) return havingAll(postings, wholeWordKeys(Buffer.from(plan.words)))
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

function havingAll(postings: PostingsReader, keys: Int32Array): number[] | undefined {
  const step = Math.ceil(keys.length / MAX_KEYS)
  const lists = [...keys].filter((_, at) => at % step === 0).map((key) => postings.list(key))
  let candidates: number[] | undefined
  let fruitless = 0
  for (const list of lists.sort((one, other) => one.weight - other.weight)) {
    const before = candidates?.length ?? Number.POSITIVE_INFINITY
    if (fruitless === MAX_FRUITLESS || list.weight > before * ENTRIES_PER_CANDIDATE) break
    candidates = candidates ? list.among(candidates) : list.documents()
    fruitless = (before - candidates.length) * ENTRIES_PER_CANDIDATE < list.weight ? fruitless + 1 : 0
  }
  return candidates
}

/** Of two ascending lists. */
export function intersect(one: number[], other: number[]): number[] {
  const common: number[] = []
  let at = 0
  for (const value of one) {
    while (at < other.length && other[at]! < value) at++
    if (at === other.length) break
    if (other[at] === value) common.push(value)
  }
  return common
}
