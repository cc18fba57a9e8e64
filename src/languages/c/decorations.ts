import { isWord, LITERAL, type Tokens } from "./tokens"
import { macroLikeness, type WordClass } from "./words"

/** A name in a declaration, with its qualifiers and its template or macro arguments. */
interface Name {
  first: number
  last: number
  /** Where its macro arguments open. */
  call?: number
  likeness: number
  afterPointer: boolean
}

const MAX_TEMPLATE_TOKENS = 120
const MAX_PIECES = 8

/**
 * Removes export and attribute macros. A run of words in a declaration holds at most one type and one name, so any
 * further word is a macro, whatever it is called.
 */
export class Decorations {
  private readonly texts: string[]

  constructor(
    private readonly tokens: Tokens,
    private readonly words: Map<string, WordClass>,
  ) {
    this.texts = tokens.texts
  }

  /** Whether the token is a word that the language does not reserve. */
  isName(index: number): boolean {
    const text = this.texts[index]
    return isWord(text) && !this.words.has(text)
  }

  isMacro(index: number): boolean {
    return this.isName(index) && macroLikeness(this.tokens.textAt(index)) > 0
  }

  /** Drops a word with its arguments, and returns the index after it. */
  dropWord(index: number): number {
    const last = this.tokens.closer(index + 1) ?? index
    this.tokens.drop(index, last)
    return last + 1
  }

  /** Drops the macros at `start` if they are pieces of a string, as in `"%" PRIu64`, and returns the index after them. */
  inString(start: number): number | undefined {
    const { texts, tokens } = this
    let end = start
    for (let count = 0; count < MAX_PIECES && this.isName(end); count++) end = (tokens.closer(end + 1) ?? end) + 1
    if (end === start || (texts[start - 1] !== LITERAL && texts[end] !== LITERAL)) return undefined
    tokens.drop(start, end - 1)
    return end
  }

  /** Cleans the run of words at `start`, and returns the index after it. `holder` names the class around it. */
  run(start: number, holder: string | undefined, followsType: boolean): number {
    const { texts, tokens } = this
    const names: Name[] = []
    let [typed, pointer, adjacent, tag] = [followsType, false, false, ""]
    let at = start
    for (let afterWord = followsType; at < texts.length; ) {
      const text = this.tokens.textAt(at)
      const kind = this.words.get(text)
      if (kind === "annotation") at = this.dropWord(at)
      else if (text === "*" && texts[at + 1] === "[") break
      else if (text === "*" || text === "&") [pointer, afterWord, at] = [true, false, at + 1]
      else if (kind === "keyword" || kind === "asm" || !isWord(text)) break
      else {
        adjacent ||= afterWord
        afterWord = true
        if (kind === undefined) {
          const name = this.name(at, pointer, holder, names.length + Number(typed))
          names.push(name)
          at = name.last + 1
          continue
        }
        // A macro is all that can stand before `int` or `struct`.
        if (kind !== "specifier" && !pointer) for (const name of names.splice(0)) tokens.drop(name.first, name.last)
        if (kind === "tag") tag = text
        else if (kind !== "specifier") typed = true
        const last = (kind === "typeof" && tokens.closer(at + 1)) || at
        tokens.drop(at + 1, last)
        at = last + 1
      }
    }
    if (adjacent) this.trim(names, at, typed, tag, holder)
    else if (names[0]?.call) return names[0].call
    return at
  }

  private trim(names: Name[], end: number, typed: boolean, tag: string, holder: string | undefined): void {
    const { texts, tokens } = this
    const [next, last] = [texts[end], names.at(-1)]
    if (!last) return
    // `Shop::` before `operator` is part of the name.
    if (texts[last.last] === "::") names.pop()
    const isHead = next === "{" || next === "final" || (next === ":" && texts[end + 1] !== "0")
    const isTagAlone = tag !== "" && !last.afterPointer && (tag === "class" || Boolean(names[0]?.likeness)) && isHead
    const isPointerNext = next === "(" && texts[end + 1] === "*" && !this.isArgument(end)
    const isNamed = !isPointerNext && next !== "operator" && next !== "~" && !/^[*&]/.test(this.tokens.textAt(end - 1))
    const isUntyped = typed || isTagAlone || next === "~" || (next === "(" && this.constructs(last, holder))
    const kept = isNamed && (next === "(" || isTagAlone) ? names.pop() : undefined
    const room = Number(!isUntyped) + Number(isNamed && !kept)
    const rank = (name: Name): number =>
      name.likeness + (name.call ? 3 : 0) + (name.afterPointer && (kept || !isNamed) ? 9 : 0)
    const excess = names.length - room
    for (const [place, name] of names.toSorted((one, other) => rank(other) - rank(one)).entries()) {
      if (place < excess) tokens.drop(name.first, name.last)
      else if (name.call) tokens.drop(name.call, name.last)
    }
  }

  /** `Shop copy(*other);` passes a value, where `Shop (*make)(…)` declares a pointer. */
  private isArgument(open: number): boolean {
    const after = this.texts[(this.tokens.closer(open) ?? open) + 1]
    return this.words.has("template") && (after === ";" || after === ",")
  }

  private constructs({ first, last }: Name, holder: string | undefined): boolean {
    const { texts } = this
    if (first === last) return texts[last] === holder
    return texts[last - 1] === "~" || texts.slice(first, last - 1).includes(this.tokens.textAt(last))
  }

  /** `before` counts the types and names that precede it in its run. */
  private name(first: number, afterPointer: boolean, holder: string | undefined, before: number): Name {
    const { texts } = this
    let last = this.withTemplateArguments(first)
    while (texts[last + 1] === "::") {
      const next = texts[last + 2] === "~" ? last + 3 : last + 2
      if (texts[next] === "*") this.tokens.drop(first, last + 1) // a pointer to a member will do as a plain one
      if (!this.isName(next)) return { first, last: last + 1, likeness: 0, afterPointer }
      last = this.withTemplateArguments(next)
    }
    const isPlain = first === last && texts[first] !== holder
    const likeness =
      isPlain && (before > 0 || isWord(texts[last + 1]) || texts[last + 1] === "(")
        ? macroLikeness(this.tokens.textAt(first))
        : 0
    const close = likeness > 0 ? this.tokens.closer(last + 1) : undefined
    if (close === undefined || !this.isDecoration(first, close, before)) return { first, last, likeness, afterPointer }
    return { first, last: close, call: last + 1, likeness, afterPointer }
  }

  /** Whether `WORD(…)` stands before or after what is declared, rather than being the function that is. */
  private isDecoration(word: number, close: number, before: number): boolean {
    const next = this.texts[close + 1]
    if (before >= 2 && !this.isMacro(word - 1) && this.isName(word - 1) && next !== "{") return this.followsName(word)
    if (next === "*") return before === 0 && this.isName(close + 2)
    if (this.isName(close + 1)) return !this.isMacro(close + 1) || (before === 0 && this.isName(close + 2))
    const kind = this.words.get(next ?? "")
    return kind === "type" || kind === "tag" || (kind === "specifier" && (before === 0 || next !== "const"))
  }

  /** A function's parameters would have a type and a name side by side. */
  private followsName(word: number): boolean {
    const [first, second] = [this.texts[word + 2], this.texts[word + 3]]
    return first !== ")" && !this.words.has(first ?? "") && !isWord(second)
  }

  /** The last token of a name and its `<…>`. */
  withTemplateArguments(name: number): number {
    const { texts } = this
    if (texts[name + 1] !== "<" || !this.words.has("template")) return name
    for (let at = name + 1, depth = 0; at < name + MAX_TEMPLATE_TOKENS; at++) {
      const text = texts[at]
      if (text === "<") depth++
      else if (text === ">" && --depth === 0) return at
      else if (text === "(") at = this.tokens.closer(at) ?? at
      else if (text === ";" || text === "{" || text === "}" || text === ")") break
    }
    return name
  }
}
