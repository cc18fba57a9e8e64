import { FileRole } from "../../store/model"

/** Everything that decides `explore`'s order. `test/bench/questions.ts` measures what a change does. */
export const WEIGHTS = {
  /** What a word counts for when it stands in for the one that was asked. */
  variant: { abbreviation: 0.8, synonym: 0.6, prefix: 0.5, initials: 0.4 },

  /** BM25 over a symbol's own text: how soon repeats stop counting, and how much length dilutes them. */
  saturation: 1.2,
  dilution: 0.4,
  typicalWords: 90,
  /** An occurrence in the doc comment, in occurrences in the code. */
  doc: 2,

  /** What a word adds, beside its BM25 share of at most 1, by standing in the symbol's name, its type's or its path. */
  name: 0.45,
  container: 0.25,
  path: 0.35,
  /** Neighbouring words of the question that are neighbours in the text too. */
  pair: 0.45,
  /** The share of a score that depends on how much of the question the symbol covers. */
  coverage: 0.7,

  /** Added to scores that have been scaled so that the best is 1. */
  named: 1.5,
  quoted: 0.8,
  /** For being in a file whose other symbols match too. */
  file: 0.15,
  /** What a top symbol passes to one that it calls, or that uses it. It is thinned where there are many. */
  callee: 0.6,
  caller: 0.4,
  /** What a callee passes on in turn, of what it got. */
  secondHop: 0.7,
  graphAtMost: 0.35,
  /** For each better symbol of the same name: overloads and wrappers would fill the answer. */
  namesake: 0.85,

  /** Questions are mostly about behaviour, so about functions with a body, in production code. */
  kind: { callable: 1, type: 0.65, other: 0.45 },
  bodiless: 0.7,
  local: 0.8,
  role: { [FileRole.source]: 1, [FileRole.test]: 0.3, [FileRole.generated]: 0.3 },
}

/** How many symbols each stage hands to the next, which bounds the work whatever the project's size. */
export const STAGES = { fromPostings: 1200, read: 110, seeds: 8, neighbours: 40 }
