// Every file is searched for every hint of its language. A pattern that starts with one rare character or word is ten
// times as fast as one that starts with a choice of words, so such a hint finds its rare part first.

export interface Hint {
  test(source: string): boolean
}

const MAX_BEFORE = 100

export const anyOf = (...hints: Hint[]): Hint => ({ test: (source) => hints.some((hint) => hint.test(source)) })

export function anyWord(...words: string[]): Hint {
  return { test: (source) => words.some((word) => source.includes(word)) }
}

/** Fits where `before` is directly followed by `mark`. */
export function sequence(before: RegExp, mark: RegExp): Hint {
  const ending = new RegExp(`(?:${before.source})$`)
  const marks = new RegExp(mark, "g")
  return {
    test: (source) =>
      source.matchAll(marks).some(({ index }) => ending.test(source.slice(Math.max(0, index - MAX_BEFORE), index))),
  }
}
