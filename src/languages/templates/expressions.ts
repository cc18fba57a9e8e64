// Reads the expressions of Angular, Django and Jinja, which no grammar of a host language takes. Operators do not matter
// to an index, so it reads chains such as `order.lines[0].total()` and filters, and steps over the rest.
import { call, type Expr, member, Op, UNKNOWN } from "../../ir/expr"
import { type Occurrence, OccurrenceFlag } from "../../ir/occurrence"
import type { FactsBuilder } from "../../lower/builder"
import { onlyItem } from "../../platform/lists"
import { gapsBetween, type Range } from "../../syntax/translation"
import { ENTITY } from "./entities"
import { nodeAt } from "./scan"

export interface Dialect {
  keywords: Set<string>
  /** What a name means that the template does not bind. */
  name(name: string): Expr
  filter(name: string): Expr
  /** What follows `is`. */
  test?(name: string): Expr
  /** Whether `name = …` assigns. Otherwise it labels an argument. */
  assigns?: boolean
  /** Whether `this.name` passes over what the template binds. */
  hasThis?: boolean
}

interface Token extends Range {
  text: string
}

const PLAIN_TOKEN = /"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\d[\w.]*|[\p{L}_$][\p{L}\p{N}_$]*|[?!]?\.|\|\||[=!<>]=+|=>|\S/u
const TOKEN = new RegExp(`${ENTITY.source}|${PLAIN_TOKEN.source}`, "gu")
const NAME = /^[\p{L}_$]/u
const MAX_DEPTH = 100

export class ExpressionReader {
  private readonly scopes = [new Map<string, Expr>()]
  private readonly code: Range[] = []
  private tokens: Token[] = []
  private at = 0

  constructor(
    readonly facts: FactsBuilder,
    private readonly dialect: Dialect,
  ) {}

  enter(): void {
    this.scopes.push(new Map())
  }

  leave(): void {
    if (this.scopes.length > 1) this.scopes.pop()
  }

  bind(name: Range | undefined, value: Expr = UNKNOWN): void {
    if (!name) return
    const node = nodeAt(this.facts, name)
    this.facts.markLocal(node)
    this.code.push(name)
    this.scopes.at(-1)?.set(node.text, value)
  }

  /** The names that are bound here, each with its innermost value. */
  bound(): Map<string, Expr> {
    return new Map(this.scopes.slice(-MAX_DEPTH).flatMap((scope) => scope.entries().take(MAX_DEPTH).toArray()))
  }

  occur(at: Range, role: Occurrence["role"], target: Expr, flags = 0): Occurrence {
    this.code.push(at)
    return this.facts.occur(nodeAt(this.facts, at), role, target, flags)
  }

  comment(range: Range): void {
    this.code.push(range)
    this.facts.markSpan("comment", range.start, range.end)
  }

  /** Marks all of the file that was not read as a name or a comment as text. */
  markText(): void {
    for (const { start, end } of gapsBetween(this.code, this.facts.source.length))
      this.facts.markSpan("string", start, end)
  }

  /** Records the names in a range, and returns its value if it is one chain. */
  read(range: Range | undefined): Expr {
    if (!range) return UNKNOWN
    const matches = this.facts.source.slice(range.start, range.end).matchAll(TOKEN)
    this.tokens = Array.from(matches, ({ 0: text, index }) => {
      const start = range.start + index
      return { text, start, end: start + text.length }
    })
    this.at = 0
    const values: Expr[] = []
    while (this.at < this.tokens.length) values.push(onlyItem(this.list("", 0)) ?? UNKNOWN)
    return onlyItem(values) ?? UNKNOWN
  }

  private peek(offset = 0): string {
    return this.tokens[this.at + offset]?.text ?? ""
  }

  /** The values between commas, up to the bracket that closes `opening`. */
  private list(opening: string, depth: number): Expr[] {
    const items: Expr[] = []
    let operands: Expr[] = []
    for (let token = this.tokens[this.at++]; token && !")]}".includes(token.text); token = this.tokens[this.at++]) {
      const isKey = opening === "{" && operands.length === 0 && this.peek() === ":" && this.dialect.assigns === true
      if (token.text === ",") {
        items.push(onlyItem(operands) ?? UNKNOWN)
        operands = []
      } else operands.push(isKey ? UNKNOWN : this.operand(token, depth))
    }
    return operands.length > 0 ? [...items, onlyItem(operands) ?? UNKNOWN] : items
  }

  private operand(token: Token, depth: number): Expr {
    const { text } = token
    const { dialect } = this
    if (depth > MAX_DEPTH) return UNKNOWN
    if ("([{".includes(text)) {
      const inner = onlyItem(this.list(text, depth + 1))
      return this.chain((text === "(" && inner) || UNKNOWN, undefined, depth)
    }
    if (text === "|") return this.applied(dialect.filter)
    if (text === "is" && dialect.test) return this.applied(dialect.test)
    // What follows any other dot is a member of something unknown, such as a string.
    if (text.endsWith(".") && NAME.test(this.peek()) && !/^\d/.test(text)) {
      this.at--
      return this.chain(UNKNOWN, undefined, depth)
    }
    if (!NAME.test(text) || dialect.keywords.has(text)) return UNKNOWN
    const own = text === "this" && this.peek() === "." ? this.tokens[this.at + 1] : undefined
    if (own && dialect.hasThis) {
      this.at += 2
      return this.unbound(own, depth)
    }
    if (this.peek() === "=>") this.bind(token)
    if (this.peek() === "=" && !dialect.assigns) return UNKNOWN
    const local = this.scopes.findLast((scope) => scope.has(text))?.get(text)
    if (local) {
      this.code.push(token)
      this.facts.markLocal(nodeAt(this.facts, token))
      return this.chain(local, undefined, depth)
    }
    return this.unbound(token, depth)
  }

  private unbound(name: Token, depth: number): Expr {
    const value = this.dialect.name(name.text)
    return this.chain(value, this.occur(name, "read", value), depth)
  }

  private applied(lookup: (name: string) => Expr): Expr {
    if (this.peek() === "not") this.at++
    const name = this.tokens[this.at]
    if (!name || !NAME.test(name.text)) return UNKNOWN
    this.at++
    this.occur(name, "call", call(lookup(name.text), [UNKNOWN]))
    return UNKNOWN
  }

  private chain(first: Expr, named: Occurrence | undefined, depth: number): Expr {
    let [value, occurrence] = [first, named]
    for (let steps = 0, step = this.tokens[this.at]; step; step = this.tokens[this.at]) {
      if (steps++ > MAX_DEPTH) value = UNKNOWN
      const name = this.tokens[this.at + 1]
      if (/^[?!]?\.$/.test(step.text) && name && NAME.test(name.text)) {
        this.at += 2
        value = member(value, name.text)
        occurrence = this.occur(name, "read", value, OccurrenceFlag.qualified)
      } else if (step.text === "(" || step.text === "[") {
        this.at++
        const items = this.list(step.text, depth + 1)
        value = step.text === "(" ? call(value, items) : member(value, Op.index)
        if (occurrence && step.text === "(") Object.assign(occurrence, { role: "call", target: value })
        occurrence = undefined
      } else break
    }
    if (occurrence && this.peek() === "=" && this.dialect.assigns) occurrence.role = "write"
    return value
  }
}
