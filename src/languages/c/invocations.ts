import { cleanArguments } from "./arguments"
import type { Decorations } from "./decorations"
import type { Place } from "./place"
import { INVOCATION_MARK } from "./spaces"
import { isWord, type Tokens } from "./tokens"
import type { WordClass } from "./words"

const STARTS_DECLARATION = /^(?:}|~|namespace|template|using|typedef|public|private|protected|static_assert)$/
const BEFORE_STATEMENT = new Set([";", "{", "}", ":", ")", "else", "do"])

/** Deals with macros that stand for whole statements, declarations or entries of a list. */
export class Invocations {
  private readonly texts: string[]

  constructor(
    private readonly tokens: Tokens,
    private readonly words: Map<string, WordClass>,
    private readonly decorations: Decorations,
    private readonly place: Place,
  ) {
    this.texts = tokens.texts
  }

  /** Returns where to go on, if there is such a macro at `at`. */
  skip(at: number): number | undefined {
    const { scope, start } = this.place
    if (scope.kind === "list" || scope.kind === "enum") return this.entries(at)
    return at === start ? this.statement(at) : undefined
  }

  /** What reads as a call may be a macro, which can take anything, and can head a loop. */
  call(open: number): void {
    const { texts, tokens } = this
    const { scope, start } = this.place
    const close = tokens.closer(open)
    if (close === undefined) return
    const before = tokens.textAt(open - 2)
    const next = texts[close + 1]
    const isDeclarator = next === "(" || (next === "[" && close === open + 2 && texts[open + 1] === "*")
    if (isDeclarator || this.words.get(before) === "type") return
    cleanArguments(tokens, this.words, open, close)
    if (texts[open - 1] === "offsetof") tokens.drop(open - 1) // the grammar's own rule takes no `field[at]`
    if (scope.kind !== "code" || scope.parens !== 1 || !BEFORE_STATEMENT.has(before)) return
    const namesType = this.decorations.isName(close + 1) && (texts[close + 2] === "=" || texts[close + 2] === ";")
    const isStatementNext = isWord(next) && (tokens.endsLine(close) || (open - 1 === start && !namesType))
    if (next === "{" || next === "}" || isStatementNext) tokens.append(close, ";")
  }

  private entries(at: number): number | undefined {
    const { texts, tokens, decorations, place } = this
    const startsEntry = place.scope.parens === 0 && (at === place.start || texts[at - 1] === ",")
    if (!startsEntry || !decorations.isName(at)) return undefined
    const last = tokens.closer(at + 1) ?? at
    const next = texts[last + 1]
    const lacksComma =
      (isWord(next) || next === "{" || next === ".") && tokens.endsLine(last) && decorations.isMacro(at)
    const isCallInEnum = place.scope.kind === "enum" && last > at
    return lacksComma || isCallInEnum ? this.dropWhole(at, last + Number(next === ",")) : undefined
  }

  private statement(start: number): number | undefined {
    const { texts, tokens, place } = this
    if (texts[start] === "else" || texts[start] === "do") return place.restart(start + 1)
    let name = start
    while (this.words.get(tokens.textAt(name)) === "specifier" && texts[name] !== "typedef") name++
    if (!this.decorations.isName(name) || texts[name] === place.scope.name) return undefined
    const close = tokens.closer(name + 1)
    if (close === undefined) return name === start && this.standsAlone(name) ? this.dropWhole(name, name) : undefined
    if (place.isDeclaring) return this.declaration(start, name, close)
    if (texts[close + 1] === ";") tokens.drop(start, name - 1) // `static DEFINE_LOCK(name);`
    return undefined
  }

  private standsAlone(word: number): boolean {
    const { texts, tokens, decorations, place } = this
    const next = texts[word + 1]
    if (texts[word] === "emit") return this.words.has("template") && isWord(next) // Qt's
    if (!decorations.isMacro(word)) return false
    if (!place.isDeclaring) return tokens.endsLine(word) && (isWord(next) || next === "}" || next === "{")
    const inClass = place.scope.kind === "class"
    if (next === undefined || STARTS_DECLARATION.test(next) || (inClass && next === ";")) return true
    if (!tokens.endsLine(word) || !decorations.isMacro(word + 1)) return false
    const close = tokens.closer(word + 2)
    return close === undefined ? inClass && tokens.endsLine(word + 1) : texts[close + 1] !== "{"
  }

  /** `NAME(…)` with no type before it, outside functions. */
  private declaration(start: number, name: number, close: number): number | undefined {
    const { texts, tokens, decorations, place } = this
    const [next, inClass] = [texts[close + 1], place.scope.kind === "class"]
    // In C++ it may also be a constructor.
    const isMacro = decorations.isMacro(name) || !this.words.has("template")
    if (texts[name + 2] === "*" || next === "(" || (inClass && !isMacro)) return undefined
    if (next === "{") return decorations.isMacro(name) ? this.functionHead(start, name, close) : undefined
    if (next === "=") return isMacro ? this.variableHead(name, close) : undefined
    if (next !== ";") {
      const isWhole = isMacro && start === name && tokens.endsLine(close) && !this.continues(name, close)
      return isWhole ? this.markWhole(start, close) : undefined
    }
    const isSimple = !/[;({]|\b0 \w|\w 0\b/.test(texts.slice(name + 2, close).join(" "))
    if (inClass || !isSimple)
      return start === name ? this.markWhole(start, close + 1) : this.dropWhole(start, close + 1)
    // The functions that `module_init(start);` names are worth keeping.
    tokens.drop(start, name - 1)
    cleanArguments(tokens, this.words, name + 1, close)
    return place.restart(close + 2)
  }

  /** The C grammar takes `TEST(x) {` for a function, and the C++ grammar `TEST() {`. */
  private functionHead(start: number, name: number, close: number): number {
    const { tokens } = this
    tokens.drop(start, name - 1)
    tokens.drop(name + 2, close - 1)
    if (!this.words.has("template") && close > name + 2) tokens.replace(name + 2, "_")
    this.place.hasParameters = true
    return close + 1
  }

  /** Leaves the macro as the type of `DEFINE(type, name) = …` or `DEFINE(name, …) = …`. */
  private variableHead(name: number, close: number): number {
    const { texts, tokens, decorations } = this
    const isNameFirst = decorations.isName(name + 2) && texts[name + 3] === "," && close > name + 5
    const declared = isNameFirst ? name + 2 : close - 1
    tokens.drop(name + 1, declared - 1)
    tokens.drop(declared + 1, close)
    if (!decorations.isName(declared)) tokens.replace(declared, "_")
    return close + 1
  }

  /** Whether it is the result type of a function on the next line, or a function from before prototypes. */
  private continues(name: number, close: number): boolean {
    const { texts, decorations } = this
    if (!decorations.isMacro(name))
      return this.words.has(this.tokens.textAt(close + 1)) && texts[close + 1] !== "static"
    return decorations.isName(close + 1) && !decorations.isMacro(close + 1) && texts[close + 2] === "("
  }

  /** In C++, what the macro declares is worked out later, so the tree must show where it stood. */
  private markWhole(name: number, last: number): number {
    const next = this.dropWhole(name, last)
    if (this.words.has("template")) this.tokens.overwrite(name, last, INVOCATION_MARK)
    return next
  }

  private dropWhole(first: number, last: number): number {
    this.tokens.drop(first, last)
    return this.place.restart(last + 1)
  }
}
