import { Overlay } from "../../syntax/overlay"
import { Decorations } from "./decorations"
import { Invocations } from "./invocations"
import { Place, QT_SECTIONS } from "./place"
import { isWord, LITERAL, Tokens } from "./tokens"
import type { WordClass } from "./words"

const MAX_OPERATOR_TOKENS = 4

/** Rewrites what only the preprocessor could make sense of, so that the grammar need not recover from it. */
export function prepareSource(source: string, words: Map<string, WordClass>): string {
  const overlay = new Overlay(source)
  new Cleaner(new Tokens(overlay), words).clean()
  return overlay.toString()
}

/** One pass over the tokens. Each method takes the index of a token, and returns that of the next one to look at. */
class Cleaner {
  private readonly texts: string[]
  private readonly place: Place
  private readonly decorations: Decorations
  private readonly invocations: Invocations

  constructor(
    private readonly tokens: Tokens,
    private readonly words: Map<string, WordClass>,
  ) {
    this.texts = tokens.texts
    this.place = new Place(tokens.texts, words)
    this.decorations = new Decorations(tokens, words)
    this.invocations = new Invocations(tokens, words, this.decorations, this.place)
  }

  clean(): void {
    for (let at = 0; at < this.texts.length; )
      at = this.invocations.skip(at) ?? (isWord(this.texts[at]) ? this.word(at) : this.punctuation(at))
  }

  private punctuation(at: number): number {
    const { texts, tokens, place } = this
    const [before, text, next] = [texts[at - 1], texts[at], texts[at + 1]]
    const isCpp = this.words.has("template")
    // The grammars lack `= {}` as a default argument, `->*`, `new Item*[n]`, `case 1 ... 3` and Qt's sections.
    if (text === "{" && before === "=" && next === "}" && place.isDeclaring && place.scope.parens > 0) {
      tokens.replace(at, LITERAL)
      tokens.drop(at + 1)
      return at + 2
    }
    if (text === "*" && before === "->") tokens.replace(at - 1, "+")
    else if (text === "*" && next === "[" && isCpp && !place.isDeclaring) tokens.drop(at)
    else if (text === "..." && !isCpp && isOperand(before) && isOperand(next)) tokens.replace(at, "|")
    else if (text === ":" && place.scope.kind === "class" && QT_SECTIONS.has(before ?? "") && isCpp)
      tokens.drop(at - 1, at - 1 === place.start ? at : at - 1)
    place.pass(at)
    if (text === "(" && (!place.isDeclaring || place.initialized) && this.decorations.isName(at - 1))
      this.invocations.call(at)
    return at + 1
  }

  private word(at: number): number {
    const { texts, decorations, place } = this
    const [before, kind] = [texts[at - 1], this.words.get(this.tokens.textAt(at))]
    if (kind === "asm") return this.assembly(at)
    const isMember = before === "." || (before === "->" && !place.isDeclaring)
    if (kind === "keyword" && texts[at] === "operator" && isMember) return this.operatorByName(at)
    if (kind === "keyword") return texts[at] === "template" ? this.template(at) : at + 1
    if (isMember) return at + 1
    const inValue = place.scope.parens > 0 || place.scope.kind === "list" || place.initialized
    const afterPieces = inValue ? decorations.inString(at) : undefined
    if (afterPieces !== undefined) return afterPieces
    const trails = place.isDeclaring && place.hasParameters && !inValue && before !== "," && before !== ":"
    if (trails && kind === "specifier") return at + 1
    if (decorations.isMacro(at) && this.isAttribute(at, trails)) return decorations.dropWord(at)
    return decorations.run(at, place.scope.name, before === "}" && at !== place.start)
  }

  /** Whether a macro stands where no type or name can. `trails` says that it follows a function's parameters. */
  private isAttribute(at: number, trails: boolean): boolean {
    const { texts, decorations } = this
    const [before, next] = [texts[at - 1], texts[at + 1]]
    if (before === "(") return next === "*" && texts[at + 3] === ")" && texts[at + 4] === "(" // `(PASCAL *hook)(…)`
    if (before === "]" && texts[at - 2] !== "]" && texts[at - 3] !== "delete") return true
    // After `->`, and in `f(a) TYPE a; {`, it is a type.
    return trails && before !== "->" && next !== "*" && (!decorations.isName(at + 1) || decorations.isMacro(at + 1))
  }

  /** The grammar reads `a.operator+(b)` as a sum, so the operator's name becomes one word. */
  private operatorByName(at: number): number {
    const { texts } = this
    const first = texts[at + 1] === "(" ? at + 3 : at + 2
    const open = first + texts.slice(first, first + MAX_OPERATOR_TOKENS).indexOf("(")
    if (open < first) return at + 1
    this.tokens.fuse(at, open - 1)
    return open
  }

  /** What follows a template's parameters is a declaration like any other. */
  private template(at: number): number {
    if (this.texts[at - 1] === "extern") this.tokens.drop(at - 1)
    const last = this.decorations.withTemplateArguments(at)
    return last > at && this.place.scope.parens === 0 ? this.place.restart(last + 1) : at + 1
  }

  private assembly(at: number): number {
    let open = at + 1
    while (isWord(this.texts[open]) && open < at + 4) open++
    const close = this.tokens.closer(open)
    if (close !== undefined) this.tokens.drop(at, close)
    return (close ?? at) + 1
  }
}

const isOperand = (text: string | undefined): boolean => text === LITERAL || isWord(text)
