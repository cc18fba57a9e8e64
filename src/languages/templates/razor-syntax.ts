// Razor as the C# class that it compiles to. Markup and code nest in each other: `@` starts code in markup, and a tag
// at the start of a statement starts markup in code.
import { type Range, Translation } from "../../syntax/translation"
import { VOID_ELEMENTS } from "./markup"
import { endOf, groupsIn, insideBracket, matchFrom, offsetOf } from "./scan"

export const RENDER_METHOD = "BuildRenderTree"

const DIRECTIVE =
  /^[ \t]*@(using(?![ \t]*\()|namespace|inherits|implements|inject|model|layout|page|attribute|typeparam|rendermode|preservewhitespace|addTagHelper|removeTagHelper|tagHelperPrefix)\b[ \t]*(.*?);?[ \t]*$/d
const IN_MARKUP = /@|<(\/?)([A-Za-z][\w.:-]*)|\/?>|\n|(?<=\s)([\w@:-]+)=(?=["'])/g
const IN_CODE =
  /[{}]|@[*:]|@?<(?=[A-Za-z])|\/\/.*|\/\*[\s\S]*?\*\/|@\$?"(?:""|[^"])*"|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|@(?=[\w(])/g
const STATEMENT = /(?:if|for|foreach|while|switch|lock|using)\s*(?=\()|(?:try|do)\s*(?=\{)/y
const NEXT_CLAUSE = /\s*(?:(?:else\s+if|catch|while)\s*(?=\()|(?:else|catch|finally)\s*(?=\{))/y
const MEMBERS = /(?:code|functions)\s*(?=\{)/y
const SECTION = /section\s+\w+\s*\{/y
const NAME = /(?:await\s+)?[A-Za-z_]\w*/y
const MEMBER = /[?!]?\.[A-Za-z_]\w*|[?!]?[([]/y
/** Attributes whose whole value is C#. For a component's other parameters, that depends on their types. */
const HOLDS_CODE = /^@(?!bind.*:(event|format)$|formname$)|^(On[A-Z]\w*|\w+Changed)$/
const NAMES_MODEL_PART = /^asp-(validation-)?for$/
const MAX_NESTING = 200
const MAX_INDENT = 200

type Part = string | Range

/** An element whose content has a name of its own, with how many of its kind are open. */
interface NamedContext {
  tag: string
  depth: number
}

export function translateRazor(source: string): Translation {
  const out = new Translation(source)
  const reader = new RazorReader(out)
  const render = reader.collect(() => reader.markup(0))
  const listed = (keyword: string): Range[] => reader.directives.get(keyword) ?? []
  for (const using of listed("using")) out.write("using ", using, ";\n")
  for (const namespace of listed("namespace").slice(0, 1)) out.write("namespace ", namespace, ";\n")
  out.write("class Component")
  for (const [at, base] of [...listed("inherits"), ...listed("implements")].entries())
    out.write(at === 0 ? " : " : ", ", base)
  out.write(" {\n")
  for (const type of listed("model")) out.write(type, " Model { get; }\n")
  for (const property of listed("inject")) out.write(property, " { get; }\n")
  for (const part of reader.members) out.write(part)
  out.write(`override void ${RENDER_METHOD}() {\n`)
  for (const type of listed("layout")) out.write("_ = typeof(", type, ");\n")
  for (const part of render) out.write(part)
  out.write("}\n}\n")
  return out
}

class RazorReader {
  readonly directives = new Map<string, Range[]>()
  members: Part[] = []
  private parts: Part[] = []
  private nesting = 0
  private readonly source: string

  constructor(private readonly out: Translation) {
    this.source = out.source
  }

  collect(read: () => void): Part[] {
    const outer = this.parts
    this.parts = []
    read()
    const { parts } = this
    this.parts = outer
    return parts
  }

  /** Reads to the end of the text, the line, or the element that starts at `start`, and returns that offset. */
  markup(start: number, until: "end" | "line" | "element" = "end"): number {
    const { source } = this
    let outermost: string | undefined
    let depth = 0
    let tag: { name: string; closes: boolean } | undefined
    const contexts: NamedContext[] = []
    const end = (offset: number): number => {
      this.parts.push("}\n".repeat(contexts.length))
      return offset
    }
    let at = start
    for (let match = matchFrom(IN_MARKUP, source, at); match; match = matchFrom(IN_MARKUP, source, at)) {
      const [mark, slash, name, attribute] = match
      at = endOf(match)
      if (mark === "\n" && until === "line") return end(at)
      if (mark === "@") at = this.transition(match.index, tag !== undefined)
      else if (attribute === "Context" && tag) this.nameContext(tag.name, at, contexts)
      else if (attribute && tag) at = this.attribute(attribute, at)
      else if (name) {
        tag = { name, closes: slash === "/" }
        outermost ??= name
        if (/^[A-Z][\w.]*$/.test(name)) this.parts.push("_ = typeof(", { start: at - name.length, end: at }, ");\n")
      } else if (tag && mark.endsWith(">")) {
        const isEmpty = mark === "/>" || VOID_ELEMENTS.has(tag.name)
        if (tag.name === outermost && !isEmpty) depth += tag.closes ? -1 : 1
        this.endTag(tag, isEmpty, contexts)
        if (until === "element" && depth <= 0) return end(at)
        tag = undefined
      }
    }
    return end(source.length)
  }

  /** `Context="order"` names what a component hands to its content. `at` is the opening quote. */
  private nameContext(tag: string, at: number, contexts: NamedContext[]): void {
    const name = matchFrom(/\w+(?=["'])/y, this.source, at + 1)
    if (!name || contexts.length === MAX_NESTING) return
    this.parts.push("{ dynamic ", { start: name.index, end: endOf(name) }, ";\n")
    contexts.push({ tag, depth: 0 })
  }

  private endTag(
    { name, closes }: { name: string; closes: boolean },
    isEmpty: boolean,
    contexts: NamedContext[],
  ): void {
    for (const context of contexts) if (context.tag === name && !isEmpty) context.depth += closes ? -1 : 1
    if (contexts.at(-1)?.depth !== 0) return
    contexts.pop()
    this.parts.push("}\n")
  }

  /** `at` is the opening quote. */
  private attribute(name: string, at: number): number {
    const { source } = this
    const path = NAMES_MODEL_PART.test(name) ? matchFrom(/[\w.]+(?=["'])/y, source, at + 1) : null
    if (path) this.parts.push("_ = this.Model.", { start: path.index, end: endOf(path) }, ";\n")
    if (!HOLDS_CODE.test(name) || source[at + 1] === "@") return at
    let end = at + 1
    while (end < source.length && source[end] !== source[at]) {
      end = "({".includes(source.charAt(end)) ? insideBracket(source, end).end : end + 1
    }
    this.expression({ start: at + 1, end })
    return end
  }

  /** Reads what follows the `@` at `at`. */
  private transition(at: number, isInTag: boolean): number {
    const { source } = this
    const next = at + 1
    const isAddress = /\w/.test(source[at - 1] ?? "") && source[next] !== "("
    if (source[next] === "@") return next + 1
    if (source[next] === "*") return this.comment(at)
    if (isAddress) return next
    if (source[next] === "{") return this.code(next + 1) + 1
    if (source[next] === "(") return this.expression(insideBracket(source, next)) + 1
    const assigned = isInTag && /\s/.test(source[at - 1] ?? "") ? matchFrom(/@[\w:-]+=(?=["'])/y, source, at) : null
    if (assigned) return this.attribute(assigned[0].slice(0, -1), endOf(assigned))
    const members = matchFrom(MEMBERS, source, next)
    if (members) return this.classMembers({ start: at, end: endOf(members) + 1 })
    const section = matchFrom(SECTION, source, next)
    if (section) return endOf(section)
    const statement = matchFrom(STATEMENT, source, next)
    return statement ? this.statement(statement) : (this.directive(at) ?? this.implicit(next))
  }

  /** `@code { … }`. Recovery must see its braces, and the parser must see that one is missing. */
  private classMembers(opening: Range): number {
    let end = opening.end
    const parts = this.collect(() => {
      end = this.code(opening.end)
    })
    const isClosed = end < this.source.length
    this.members = this.members.concat(parts, isClosed ? [] : ["{"])
    this.out.unread.push(opening, { start: end, end: isClosed ? end + 1 : end })
    return end + 1
  }

  private directive(at: number): number | undefined {
    if (!/(^|\n)[ \t]*$/.test(this.source.slice(Math.max(0, at - MAX_INDENT), at))) return undefined
    const line = { start: at, end: offsetOf("\n", this.source, at) }
    const [keyword, value] = groupsIn(this.source, line, DIRECTIVE)
    if (!keyword || !value) return undefined
    if (value.end > value.start) this.directives.getOrInsert(this.out.textOf(keyword), []).push(value)
    return line.end
  }

  /** `@if (…) { … } else { … }` and the like. */
  private statement(first: RegExpExecArray): number {
    const { source } = this
    let at = first.index
    for (let clause: RegExpExecArray | null = first; clause; clause = matchFrom(NEXT_CLAUSE, source, at)) {
      const head = source[endOf(clause)] === "(" ? insideBracket(source, endOf(clause)).end + 1 : endOf(clause)
      const brace = matchFrom(/\s*\{/y, source, head)
      this.parts.push({ start: clause.index, end: Math.min(head, source.length) }, brace ? "{\n" : ";\n")
      if (!brace) return head
      at = this.code(endOf(brace)) + 1
      this.parts.push("}\n")
    }
    return at
  }

  /** `@name.member(arguments)[index]` */
  private implicit(start: number): number {
    const { source } = this
    const name = matchFrom(NAME, source, start)
    if (!name) return start
    let end = endOf(name)
    for (let step = matchFrom(MEMBER, source, end); step; step = matchFrom(MEMBER, source, end)) {
      end = /[([]$/.test(step[0])
        ? Math.min(insideBracket(source, endOf(step) - 1).end + 1, source.length)
        : endOf(step)
    }
    return this.expression({ start, end })
  }

  /** Reads C# up to the brace that closes the block, and returns that offset. */
  private code(start: number): number {
    const { source } = this
    if (this.nesting === MAX_NESTING) return source.length
    this.nesting++
    let [from, at, depth, end] = [start, start, 0, source.length]
    for (let match = matchFrom(IN_CODE, source, at); match; match = matchFrom(IN_CODE, source, at)) {
      const { 0: mark, index } = match
      at = endOf(match)
      if (mark === "{") depth++
      if (mark === "}" && depth-- === 0) {
        end = index
        break
      }
      const isTrivia = /^\/[/*]/.test(mark)
      const startsStatement = (): boolean =>
        /(^|[{};:)]|\belse)\s*$/.test(source.slice(Math.max(from, index - MAX_INDENT), index))
      const leavesCode = /^@[*:<]/.test(mark) || ((mark === "<" || mark === "@") && startsStatement())
      if (!leavesCode && !isTrivia) continue
      this.parts.push({ start: from, end: isTrivia ? at : index }, "\n")
      if (leavesCode) at = this.markupInCode(mark, index)
      from = at
    }
    this.parts.push({ start: from, end }, "\n")
    this.nesting--
    return end
  }

  private markupInCode(mark: string, at: number): number {
    if (mark === "@*") return this.comment(at)
    if (mark === "@") return this.transition(at, false)
    this.parts.push(mark === "@<" ? "() => {\n" : "{\n")
    const end = mark === "@:" ? this.markup(at + mark.length, "line") : this.markup(at + mark.length - 1, "element")
    this.parts.push("}\n")
    return end
  }

  private expression(range: Range): number {
    if (this.out.textOf(range).trim() !== "") this.parts.push("_ = (", range, "\n);\n")
    return range.end
  }

  private comment(start: number): number {
    const end = Math.min(offsetOf("*@", this.source, start + 2) + 2, this.source.length)
    this.out.comments.push({ start, end })
    return end
  }
}
