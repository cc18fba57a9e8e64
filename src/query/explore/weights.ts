import { FileRole } from "../../store/model"

/** Everything that decides `explore`'s order. `test/bench/questions.ts` measures what a change does. */
export const WEIGHTS = {
  /** What a word, a name or a quotation counts for, by where it stands in a report. */
  passage: { title: 1, prose: 0.22, code: 0.07, error: 0.6 },
  /** For a word such as "handle" or "bug", which could be said of any code. */
  vague: 0.4,
  /** What a word counts for when it stands in for the one that was asked. */
  variant: { abbreviation: 0.8, synonym: 0.6, prefix: 0.5, initials: 0.4 },

  /** BM25 over a symbol's own text: how soon repeats stop counting, and how much length dilutes them. */
  saturation: 1.2,
  dilution: 0.5,
  typicalWords: 85,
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

  file: {
    /** BM25 over a file counts the symbols that have a word. A name counts for more. */
    saturation: 5,
    dilution: 0.4,
    name: 2,
    /** What a word adds, beside its BM25 share of at most 1, by standing in the file's name or in a folder's. */
    stem: 0.7,
    folder: 0.4,
    /** What the best file gives its symbols, whose best has 1, and the share of it for one that does not match. */
    whole: 0.8,
    least: 0.3,
  },

  /** Added to scores that have been scaled so that the best is 1. */
  exact: {
    /** A name, in a question that is little but names, and in a longer one. */
    asked: 1.5,
    named: 0.7,
    /** What is left of that for a member, where the name has several meanings. */
    member: 0.7,
    setting: 0.4,
    quoted: 0.8,
    route: 1.5,
    path: 1,
    /** The innermost frame, and what each frame keeps of the one inside it. */
    frame: 0.8,
    outerFrame: 0.7,
  },

  /** What a top symbol passes to one that it calls, or that uses it. It is thinned where there are many. */
  callee: 1.2,
  caller: 0.2,
  /** What a callee passes on in turn, of what it got. */
  secondHop: 0.7,
  graphAtMost: 0.35,
  /** What a matching test, or section of a document, passes to the code that it calls or names. */
  witness: 0.4,
  /** For lying on the way between the two ends of a question. */
  onChain: 0.6,
  /** For each better symbol of the same name. */
  namesake: 0.85,

  /** A match is weak if none of the best symbols has this much exact evidence, or this share of the words. */
  weak: { exact: 0.3, share: 0.42 },

  /** Questions are mostly about behaviour, so about functions with a body, in production code. */
  kind: { callable: 1, type: 0.8, other: 0.45 },
  bodiless: 0.7,
  local: 0.8,
  role: { [FileRole.source]: 1, [FileRole.test]: 0.3, [FileRole.generated]: 0.3 },
}

/** How many symbols each stage hands to the next, which bounds the work whatever the project's size. */
export const STAGES = {
  words: 32,
  files: 100,
  outsides: 1,
  witnesses: 2,
  fromPostings: 600,
  read: 80,
  seeds: 8,
  neighbours: 40,
}
