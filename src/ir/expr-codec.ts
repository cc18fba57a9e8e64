// Expressions share their parts, so each is written once, where it is first needed, and named by number after that.
import { type Expr, MIXINGS, REFINEMENTS, ROLES, UNKNOWN, VIAS } from "./expr"
import { damaged, type StreamReader, type StreamWriter } from "./stream"

/** These are stored by position. */
const KINDS = [
  "name",
  "decl",
  "self",
  "module",
  "builtin",
  "applied",
  "member",
  "call",
  "instance",
  "expected",
  "label",
  "param",
  "function",
  "tuple",
  "union",
  "record",
  "as",
  "subscript",
  "fallback",
  "ifDeclared",
  "refined",
  "tagged",
  "held",
  "mixin",
  "send",
  "without",
] as const
const KIND_NUMBERS = new Map<string, number>(KINDS.map((kind, number) => [kind, number]))

/** A longer chain of expressions, as from `x = x.next()` a thousand times, starts from unknown. */
const MAX_DEPTH = 400

/** Takes the parts of an expression, in their stored order. */
export interface ExprSink {
  string(text: string): void
  number(value: number): void
  /** The index of a declaration of the same file, or -1. */
  declaration(index: number): void
  expr(part: Expr): void
}

export function forEachPart(expr: Expr, sink: ExprSink): void {
  switch (expr.k) {
    case "unknown":
      break
    case "name":
    case "module":
      sink.string(expr.name)
      sink.declaration(expr.scope)
      break
    case "decl":
    case "self":
      sink.declaration(expr.index)
      break
    case "builtin":
      sink.string(expr.name)
      giveExprs(expr.items, sink)
      break
    case "member":
    case "param":
    case "label":
      sink.string(expr.name)
      sink.expr(expr.of)
      break
    case "call":
    case "applied":
    case "instance":
      sink.expr(expr.of)
      giveExprs(expr.items, sink)
      break
    case "function":
      sink.expr(expr.of)
      giveExprs(expr.items, sink)
      giveExprs(expr.receiver ? [expr.receiver] : [], sink)
      break
    case "expected":
      sink.expr(expr.of)
      giveExprs(expr.items, sink)
      sink.number(expr.count)
      break
    case "tuple":
    case "union":
      giveExprs(expr.items, sink)
      break
    case "record":
      giveStrings(expr.names, sink)
      giveExprs(expr.items, sink)
      break
    case "without":
      sink.expr(expr.of)
      giveStrings(expr.names, sink)
      break
    case "as":
      sink.string(expr.role)
      sink.expr(expr.of)
      break
    case "subscript":
      sink.expr(expr.of)
      sink.expr(expr.index)
      break
    case "fallback":
      sink.expr(expr.of)
      sink.expr(expr.otherwise)
      break
    case "ifDeclared":
      sink.expr(expr.test)
      sink.expr(expr.yes)
      sink.expr(expr.no)
      break
    case "refined":
      sink.string(expr.how)
      sink.expr(expr.of)
      sink.expr(expr.by)
      break
    case "tagged":
      sink.expr(expr.of)
      sink.string(expr.key)
      sink.expr(expr.tag)
      sink.number(Number(expr.equal))
      break
    case "held":
      sink.expr(expr.of)
      break
    case "mixin":
      sink.string(expr.how)
      sink.expr(expr.of)
      break
    case "send":
      sink.string(expr.name)
      sink.string(expr.via)
      giveExprs(expr.receivers, sink)
      sink.expr(expr.plain)
      giveStrings(expr.labels, sink)
      sink.number(expr.typeArgCount)
  }
}

function giveExprs(items: Expr[], sink: ExprSink): void {
  sink.number(items.length)
  for (const item of items) sink.expr(item)
}

function giveStrings(items: string[], sink: ExprSink): void {
  sink.number(items.length)
  for (const item of items) sink.string(item)
}

/** Writes 0 for unknown, an odd tag for a new expression's kind, and an even one for how far back an old one is. */
export class ExprWriter implements ExprSink {
  private readonly numbers = new Map<Expr, number>()
  private written = 0
  private depth = 0

  constructor(private readonly stream: StreamWriter) {}

  expr(expr: Expr): void {
    const number = this.numbers.get(expr)
    const kind = number === undefined ? KIND_NUMBERS.get(expr.k) : undefined
    if (number !== undefined) this.stream.count((this.written - number) * 2)
    else if (kind === undefined || this.depth > MAX_DEPTH) this.stream.count(0)
    else {
      this.stream.count(kind * 2 + 1)
      this.depth++
      forEachPart(expr, this)
      this.depth--
      this.numbers.set(expr, this.written++)
    }
  }

  string(text: string): void {
    this.stream.string(text)
  }

  number(value: number): void {
    this.stream.integer(value)
  }

  declaration(index: number): void {
    this.stream.integer(index)
  }
}

export class ExprReader {
  private readonly known: Expr[] = []

  constructor(private readonly stream: StreamReader) {}

  readonly expr = (): Expr => {
    const tag = this.stream.count()
    if (tag % 2 === 0) return this.known[this.known.length - tag / 2] ?? UNKNOWN
    const expr = this.parts(KINDS[tag >> 1])
    this.known.push(expr)
    return expr
  }

  private parts(k: (typeof KINDS)[number] | undefined): Expr {
    const { stream, expr } = this
    switch (k) {
      case "name":
      case "module":
        return { k, name: stream.string(), scope: stream.integer() }
      case "decl":
      case "self":
        return { k, index: stream.integer() }
      case "builtin":
        return { k, name: stream.string(), items: this.many(expr) }
      case "member":
      case "param":
      case "label":
        return { k, name: stream.string(), of: expr() }
      case "call":
      case "applied":
      case "instance":
        return { k, of: expr(), items: this.many(expr) }
      case "function":
        return { k, of: expr(), items: this.many(expr), receiver: this.many(expr)[0] }
      case "expected":
        return { k, of: expr(), items: this.many(expr), count: stream.integer() }
      case "tuple":
      case "union":
        return { k, items: this.many(expr) }
      case "record":
        return { k, names: this.strings(), items: this.many(expr) }
      case "without":
        return { k, of: expr(), names: this.strings() }
      case "as":
        return { k, role: this.word(ROLES), of: expr() }
      case "subscript":
        return { k, of: expr(), index: expr() }
      case "fallback":
        return { k, of: expr(), otherwise: expr() }
      case "ifDeclared":
        return { k, test: expr(), yes: expr(), no: expr() }
      case "refined":
        return { k, how: this.word(REFINEMENTS), of: expr(), by: expr() }
      case "tagged":
        return { k, of: expr(), key: stream.string(), tag: expr(), equal: stream.integer() === 1 }
      case "held":
        return { k, of: expr() }
      case "mixin":
        return { k, how: this.word(MIXINGS), of: expr() }
      case "send":
        return {
          k,
          name: stream.string(),
          via: this.word(VIAS),
          receivers: this.many(expr),
          plain: expr(),
          labels: this.strings(),
          typeArgCount: stream.integer(),
        }
      case undefined:
        throw damaged()
    }
  }

  private many<T>(read: () => T): T[] {
    const items: T[] = []
    for (let left = this.stream.integer(); left > 0; left--) items.push(read())
    return items
  }

  private strings(): string[] {
    return this.many(() => this.stream.string())
  }

  private word<T extends string>(words: readonly T[]): T {
    const written = this.stream.string()
    const word = words.find((each) => each === written)
    if (!word) throw damaged()
    return word
  }
}
