import { Overlay } from "../overlay"
import { cleanArguments } from "./arguments"
import { Decorations } from "./decorations"
import { isWord, LITERAL, Tokens } from "./tokens"
import type { WordClass } from "./words"

interface Scope {
  kind: "file" | "class" | "code" | "list" | "enum"
  /** A class's name. */
  name?: string
  /** How many parentheses are open in it. */
  parens: number
}

const SECTION_WORDS = new Set(["signals", "slots", "Q_SIGNALS", "Q_SLOTS"])
const BEFORE_DECLARATION = new Set([
  "}",
  "namespace",
  "template",
  "using",
  "typedef",
  "public",
  "private",
  "protected",
  "static_assert",
  "~",
])
const BEFORE_STATEMENT = new Set([";", "{", "}", ":", ")", "else", "do"])

/** Rewrites what only the preprocessor could make sense of, in one pass, so that the grammar need not recover from it. */
export function prepareSource(source: string, words: Map<string, WordClass>): string {
  const overlay = new Overlay(source)
  new Cleaner(new Tokens(overlay), words).clean()
  return overlay.toString()
}

class Cleaner {
  private readonly texts: string[]
  private readonly decorations: Decorations
  private readonly isCpp: boolean
  private readonly outer: Scope[] = []
  private scope: Scope = { kind: "file", parens: 0 }
  /** Where the current statement or declaration starts. */
  private start = 0
  /** The `(` of the function that the current declaration declares. */
  private parameters: number | undefined
  private initialized = false

  constructor(
    private readonly tokens: Tokens,
    private readonly words: Map<string, WordClass>,
  ) {
    this.texts = tokens.texts
    this.decorations = new Decorations(tokens, words)
    this.isCpp = words.has("template")
  }

  clean(): void {
    for (let at = 0; at < this.texts.length; ) {
      const isListing = this.scope.kind === "list" || this.scope.kind === "enum"
      const skipped = isListing ? this.listMacro(at) : at === this.start ? this.leadingMacro(at) : undefined
      at = skipped ?? (isWord(this.texts[at]) ? this.word(at) : this.punctuation(at))
    }
  }

  private get isDeclaring(): boolean {
    return this.scope.kind === "file" || this.scope.kind === "class"
  }

  private restart(at: number): number {
    this.start = at
    this.parameters = undefined
    this.initialized = false
    return at
  }

  private punctuation(at: number): number {
    const { texts, scope } = this
    switch (texts[at]) {
      case "(":
        if (scope.parens++ === 0 && !this.initialized) this.parameters ??= at
        if ((!this.isDeclaring || this.initialized) && this.decorations.isName(at - 1)) this.invocation(at)
        break
      case ")":
        scope.parens = Math.max(0, scope.parens - 1)
        break
      case "=":
        this.initialized ||= scope.parens === 0 && this.parameters === undefined && !this.isOperatorName(at)
        break
      case "*":
        // The C++ grammar knows neither `new Item*[n]` nor `(object->*method)(…)`.
        if (texts[at - 1] === "->") this.tokens.replace(at - 1, "+")
        else if (this.isCpp && texts[at + 1] === "[" && !this.isDeclaring) this.tokens.drop(at)
        break
      case "{":
        if (scope.parens > 0 && texts[at - 1] === "=" && texts[at + 1] === "}" && this.isDeclaring) {
          this.tokens.replace(at, LITERAL) // nor `= {}` as a default argument
          this.tokens.drop(at + 1)
          return at + 2
        }
        this.outer.push(scope)
        this.scope = this.scopeOpenedAt(at)
        return this.restart(at + 1)
      case "}":
        this.scope = this.outer.pop() ?? scope
        if (scope.kind === "code" || scope.kind === "file") return this.restart(at + 1)
        this.restart(at)
        break
      case ";":
        return scope.parens === 0 ? this.restart(at + 1) : at + 1
      case ":":
        if (scope.kind === "class" && SECTION_WORDS.has(texts[at - 1]!)) {
          const standsAlone = at - 1 === this.start
          this.tokens.drop(at - 1, standsAlone ? at : at - 1)
        }
        return this.endsLabel(at) ? this.restart(at + 1) : at + 1
      case "...":
        if (!this.isDeclaring && isOperand(texts[at - 1]) && isOperand(texts[at + 1]) && !this.isCpp)
          this.tokens.replace(at, "|")
    }
    return at + 1
  }

  private isOperatorName(at: number): boolean {
    return this.isCpp && this.texts.slice(Math.max(0, at - 3), at).includes("operator")
  }

  private endsLabel(colon: number): boolean {
    const first = this.texts[this.start]
    if (this.scope.kind === "code") return first === "case" || colon === this.start + 1
    return first === "public" || first === "private" || first === "protected" || SECTION_WORDS.has(first!)
  }

  private scopeOpenedAt(brace: number): Scope {
    const { texts, start, scope } = this
    const before = texts[brace - 1]
    if (before === "=" || (scope.kind === "list" && before !== ")" && before !== "("))
      return { kind: "list", parens: 0 }
    if (this.parameters === undefined && !this.initialized && scope.parens === 0) {
      const head = texts.slice(start, brace)
      if (head.includes("enum")) return { kind: "enum", parens: 0 }
      const tag = head.findLastIndex((text) => this.words.get(text) === "tag")
      const end = head.findIndex((text, at) => at > tag && (text === ":" || text === "final" || text === "<"))
      if (tag >= 0) return { kind: "class", name: head.at(end < 0 ? -1 : end - 1), parens: 0 }
      if (scope.kind === "file" && (head.includes("namespace") || head.includes("extern")))
        return { kind: "file", parens: 0 }
    }
    return { kind: "code", parens: 0 }
  }

  private word(at: number): number {
    const { texts, decorations } = this
    const kind = this.words.get(texts[at]!)
    if (kind === "asm") return this.assembly(at)
    if (kind === "keyword") return texts[at] === "template" ? this.template(at) : at + 1
    // A calling convention, in `(PASCAL *hook)(…)`.
    if (
      texts[at - 1] === "(" &&
      texts[at + 1] === "*" &&
      texts[at + 3] === ")" &&
      texts[at + 4] === "(" &&
      decorations.isMacro(at)
    )
      return decorations.dropWord(at)
    const before = texts[at - 1]
    if (before === "." || (before === "->" && !this.isDeclaring)) return at + 1
    const spliced =
      this.scope.parens > 0 || this.scope.kind === "list" || this.initialized ? decorations.inString(at) : undefined
    if (spliced !== undefined) return spliced
    const trails = this.isDeclaring && this.scope.parens === 0 && !this.initialized && at !== this.start
    const followsDeclarator = trails && this.parameters !== undefined && before !== "," && before !== ":"
    if (followsDeclarator && kind === "specifier") return at + 1
    const followsArray = before === "]" && texts[at - 2] !== "]" && texts[at - 3] !== "delete"
    if (decorations.isMacro(at) && (followsArray || (followsDeclarator && this.isTrailing(at))))
      return decorations.dropWord(at)
    return decorations.run(at, this.scope.name, before === "}" && at !== this.start)
  }

  /** Whether a word after a function's parameters is an attribute, not a type as in `f(a) TYPE a; {`. */
  private isTrailing(at: number): boolean {
    return (
      this.texts[at - 1] !== "->" &&
      this.texts[at + 1] !== "*" &&
      (!this.decorations.isName(at + 1) || this.decorations.isMacro(at + 1))
    )
  }

  /** What follows a template's parameters is a declaration like any other. */
  private template(at: number): number {
    if (this.texts[at - 1] === "extern") this.tokens.drop(at - 1)
    const last = this.decorations.withTemplateArguments(at)
    return last > at && this.scope.parens === 0 ? this.restart(last + 1) : at + 1
  }

  private assembly(at: number): number {
    let open = at + 1
    while (isWord(this.texts[open]) && open < at + 4) open++
    const close = this.tokens.closer(open)
    if (close !== undefined) this.tokens.drop(at, close)
    return (close ?? at) + 1
  }

  /** Drops a macro that stands for entries of a list, commas and all. */
  private listMacro(at: number): number | undefined {
    const { texts, tokens, scope } = this
    if (scope.parens > 0 || (at !== this.start && texts[at - 1] !== ",") || !this.decorations.isName(at))
      return undefined
    const close = tokens.closer(at + 1)
    const next = texts[(close ?? at) + 1]
    const isCallInEnum = scope.kind === "enum" && close !== undefined
    const lacksComma =
      (isWord(next) || next === "{" || next === ".") && tokens.endsLine(close ?? at) && this.decorations.isMacro(at)
    if (!isCallInEnum && !lacksComma) return undefined
    const last = (close ?? at) + Number(next === ",")
    tokens.drop(at, last)
    return this.restart(last + 1)
  }

  /** Deals with a macro that stands for a whole statement or declaration. Returns where to go on, if there is one. */
  private leadingMacro(start: number): number | undefined {
    const { texts, tokens, decorations } = this
    let at = start
    while (this.words.get(texts[at]!) === "specifier" && texts[at] !== "typedef") at++
    if (this.scope.kind === "code" && (texts[at] === "else" || texts[at] === "do")) return this.restart(at + 1)
    const close = tokens.closer(at + 1)
    if (!decorations.isName(at) || texts[at] === this.scope.name) return undefined
    if (close !== undefined)
      return this.isDeclaring ? this.macroDeclaration(start, at, close) : this.macroStatement(start, at, close)
    const next = texts[at + 1]
    const standsAlone = this.isDeclaring
      ? next === undefined ||
        BEFORE_DECLARATION.has(next) ||
        (next === ";" && this.scope.kind === "class") ||
        this.isCall(at + 1) ||
        (this.scope.kind === "class" && decorations.isMacro(at + 1) && tokens.endsLine(at) && tokens.endsLine(at + 1))
      : tokens.endsLine(at) && (isWord(next) || next === "}" || next === "{")
    const isQtEmit = texts[at] === "emit" && this.isCpp && isWord(next)
    if (at !== start || !(isQtEmit || (standsAlone && decorations.isMacro(at)))) return undefined
    tokens.drop(at)
    return this.restart(at + 1)
  }

  private isCall(at: number): boolean {
    const close = this.tokens.closer(at + 1)
    return (
      close !== undefined &&
      this.tokens.endsLine(at - 1) &&
      this.decorations.isMacro(at) &&
      this.texts[close + 1] !== "{"
    )
  }

  private macroStatement(start: number, name: number, close: number): undefined {
    if (this.texts[close + 1] === ";") this.tokens.drop(start, name - 1)
    return undefined
  }

  /** `NAME(…)` with no type before it, outside functions. */
  private macroDeclaration(start: number, name: number, close: number): number | undefined {
    const { texts, tokens, decorations } = this
    const [next, inClass] = [texts[close + 1], this.scope.kind === "class"]
    const isMacro = decorations.isMacro(name) || !this.isCpp
    if (texts[name + 2] === "*" || next === "(" || (inClass && !isMacro)) return undefined
    if (next === "{") {
      if (!decorations.isMacro(name)) return undefined
      // The C grammar takes `TEST(x) {` for a function, and the C++ grammar `TEST() {`.
      tokens.drop(start, name - 1)
      tokens.drop(name + 2, close - 1)
      if (!this.isCpp && close > name + 2) tokens.replace(name + 2, "_")
      this.parameters = name + 1
      return close + 1
    }
    if (next === "=" && isMacro) {
      const declared =
        decorations.isName(name + 2) && texts[name + 3] === "," && close > name + 5 ? name + 2 : close - 1
      tokens.drop(name + 1, declared - 1)
      tokens.drop(declared + 1, close)
      if (!decorations.isName(declared)) tokens.replace(declared, "_")
      return close + 1
    }
    if (next !== ";" && !(tokens.endsLine(close) && isMacro && start === name && !this.isOldStyle(name, close)))
      return undefined
    // The functions that `module_init(start);` names are worth keeping.
    const isKept =
      next === ";" &&
      !inClass &&
      texts.slice(name + 2, close).every((text) => text !== ";" && text !== "(" && text !== "{")
    tokens.drop(start, isKept ? name - 1 : close + Number(next === ";"))
    if (isKept) {
      cleanArguments(tokens, this.words, name + 1, close)
      for (let at = name + 2; at < close; at++)
        if (texts[at] === LITERAL && texts[at - 1] === "(") tokens.replace(at, LITERAL)
    }
    return this.restart(close + 1 + Number(next === ";"))
  }

  /** A definition from before prototypes, or a macro that spells a result type on a line of its own. */
  private isOldStyle(name: number, close: number): boolean {
    const { decorations } = this
    const isFunctionNext =
      decorations.isName(close + 1) &&
      !decorations.isMacro(close + 1) &&
      decorations.isMacro(name) &&
      this.texts[close + 2] === "("
    return (
      isFunctionNext ||
      (!decorations.isMacro(name) && this.words.has(this.texts[close + 1]!) && this.texts[close + 1] !== "static")
    )
  }

  /** What reads as a call may be a macro, which can take anything, and can head a loop. */
  private invocation(open: number): void {
    const { texts, tokens, scope } = this
    const close = tokens.closer(open)
    if (close === undefined) return
    const [before, next] = [texts[open - 2]!, texts[close + 1]]
    if (next === "(" || texts[open + 1] + texts[open + 2]! + next === "*)[" || this.words.get(before) === "type") return
    cleanArguments(tokens, this.words, open, close)
    const startsStatement = scope.kind === "code" && scope.parens === 1 && BEFORE_STATEMENT.has(before)
    const isWordNext = isWord(next) && (tokens.endsLine(close) || open - 1 === this.start)
    const isBodyNext = next === "{" || next === "}" || (isWordNext && !this.isAnnotation(close + 1))
    if (startsStatement && isBodyNext) tokens.append(close, ";")
  }

  private isAnnotation(at: number): boolean {
    return (
      this.decorations.isName(at) &&
      !this.tokens.endsLine(at - 1) &&
      (this.texts[at + 1] === "=" || this.texts[at + 1] === ";")
    )
  }
}

const isOperand = (text: string | undefined): boolean => text === LITERAL || isWord(text)
