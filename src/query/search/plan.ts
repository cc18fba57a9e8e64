// Turns a regex into the literals that a text must hold for it to match, so that the trigram postings can rule out
// most chunks. `(get|set)Name\d+` needs "getName" or "setName". A plan may admit too much, and never too little.

import { type AST, RegExpParser } from "@eslint-community/regexpp"

/** What a text must hold for a pattern to match in it. `words` has whole words, and an empty `all` is no condition. */
export type Plan = string | { words: string } | { all: Plan[] } | { any: Plan[] }

/** What is known of part of a regex: every string that it can match, or else only a condition. */
type Summary = { exact: string[] } | { plan: Plan }

const ANYTHING: Plan = { all: [] }
const MAX_EXACT = 16

/** The only letters of ASCII that Unicode folds with one outside it: the Kelvin sign and the long s. */
const PARTNERS = new Map([
  ["k", "\u212a"],
  ["s", "\u017f"],
])

/** For a literal in its own case. Unless it must stand alone, the words at its ends may be parts of longer ones. */
export function planLiteral(literal: string, isWord: boolean): Plan {
  if (isWord && /^[A-Za-z_]\w*$/.test(literal)) return { words: literal }
  const words = isWord ? literal : literal.split(/\W/).slice(1, -1).join(" ")
  return { all: [literal, { words }] }
}

/** `source` is written for the `v` flag. */
export function planRegex(source: string, ignoreCase: boolean): Plan {
  const foldsCase = ignoreCase || source.includes("(?i:")
  const summarize = (node: AST.Element): Summary => {
    switch (node.type) {
      case "Character":
        return spellingsOf(node.value, foldsCase)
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
    const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicodeSets: true })
    return planOf(alternatives(pattern.alternatives))
  } catch {
    return ANYTHING // the engine accepts it, so a scan of everything still answers rightly
  }
}

/** Postings fold ASCII only. */
function spellingsOf(code: number, foldsCase: boolean): Summary {
  if (isSurrogate(code)) return { plan: ANYTHING }
  const character = String.fromCodePoint(code)
  if (!foldsCase) return { exact: [character] }
  if (code >= 128) return { plan: ANYTHING }
  const partner = PARTNERS.get(character.toLowerCase())
  return { exact: partner ? [character, partner] : [character] }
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
