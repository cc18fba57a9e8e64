// Turns a regex into the literals that a text must hold for it to match, so that the trigram postings can rule out
// most chunks. `(get|set)Name\d+` needs "getName" or "setName". A plan may admit too much, and never too little.

import { type AST, RegExpParser } from "@eslint-community/regexpp"

/** What a text must hold for a pattern to match in it. An empty `all` is no condition. */
export type Plan = string | { all: Plan[] } | { any: Plan[] }

/** What is known of part of a regex: every string that it can match, or else only a condition. */
type Summary = { exact: string[] } | { plan: Plan }

const ANYTHING: Plan = { all: [] }
const MAX_EXACT = 16

export function planRegex(source: string, ignoreCase: boolean, unicode: boolean): Plan {
  const foldsCase = ignoreCase || /\(\?[a-z]*i/.test(source)
  // Postings fold ASCII only. With Unicode folding, k and s have partners outside it.
  const isReliable = (code: number): boolean =>
    !foldsCase || (code < 128 && !(unicode && /[ks]/i.test(String.fromCharCode(code))))

  const summarize = (node: AST.Element): Summary => {
    switch (node.type) {
      case "Character":
        return isReliable(node.value) && !isSurrogate(node.value)
          ? { exact: [String.fromCodePoint(node.value)] }
          : { plan: ANYTHING }
      case "CharacterClass": {
        const characters = node.elements.flatMap((element) => (element.type === "Character" ? element : []))
        const isSmallSet = !node.negate && characters.length === node.elements.length && characters.length <= 4
        return isSmallSet && characters.length > 0 ? either(characters.map(summarize)) : { plan: ANYTHING }
      }
      case "Group":
      case "CapturingGroup":
        return alternatives(node.alternatives)
      case "Assertion":
        return { exact: [""] }
      case "Quantifier": {
        const inner = summarize(node.element)
        if (node.min > 0) return node.max === 1 ? inner : { plan: planOf(inner) }
        return node.max === 1 ? either([inner, { exact: [""] }]) : { plan: ANYTHING }
      }
      default:
        return { plan: ANYTHING }
    }
  }
  const alternatives = (options: AST.Alternative[]): Summary =>
    either(options.map(({ elements }) => sequence(elements.map(summarize))))
  try {
    return planOf(alternatives(new RegExpParser().parsePattern(source, 0, source.length, { unicode }).alternatives))
  } catch {
    return ANYTHING // the engine accepts it, so a scan of everything still answers rightly
  }
}

function isSurrogate(code: number): boolean {
  return code >= 0xd800 && code <= 0xdfff
}

function sequence(parts: Summary[]): Summary {
  const all: Plan[] = []
  let run = [""]
  for (const part of parts) {
    if ("exact" in part && run.length * part.exact.length <= MAX_EXACT) {
      run = run.flatMap((head) => part.exact.map((tail) => head + tail))
      continue
    }
    all.push({ any: run })
    if ("plan" in part) all.push(part.plan)
    run = "exact" in part ? part.exact : [""]
  }
  return all.length === 0 ? { exact: run } : { plan: { all: [...all, { any: run }] } }
}

function either(options: Summary[]): Summary {
  const exact = options.flatMap((option) => ("exact" in option ? option.exact : []))
  const isExact = options.every((option) => "exact" in option) && exact.length <= MAX_EXACT
  return isExact ? { exact } : { plan: { any: options.map(planOf) } }
}

function planOf(summary: Summary): Plan {
  return "exact" in summary ? { any: summary.exact } : summary.plan
}
