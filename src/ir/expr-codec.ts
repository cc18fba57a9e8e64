// Each expression is written once, after its parts, and named by number from then on. Equal expressions become one: a
// file that calls `t.Errorf` a hundred times stores that member once, and the resolver then works it out once.
import { type Expr, MIXINGS, REFINEMENTS, ROLES, UNKNOWN, VIAS } from "./expr"
import { Sequences } from "./sequences"
import { damaged, type StreamReader, type StreamWriter, unsigned } from "./stream"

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

/** The number of `UNKNOWN`, which is never written. */
const UNKNOWN_NUMBER = 0

/**
 * An odd tag starts a new expression of some kind. After any of those, an even tag says how far back the one that is
 * meant was written.
 */
export class ExprWriter {
  private readonly numbers = new Map<Expr, number>([[UNKNOWN, UNKNOWN_NUMBER]])
  private readonly distinct = new Sequences()
  /** The kinds and parts of the expressions that are being numbered, innermost last. */
  private readonly pending: number[] = []
  private depth = 0

  /** A part that is an expression is told from the others by its sign. */
  private readonly sink: ExprSink = {
    string: (text) => this.pending.push(this.stream.numberOf(text)),
    number: (value) => this.pending.push(unsigned(value)),
    declaration: (index) => this.pending.push(unsigned(index)),
    expr: (part) => this.pending.push(~this.numberOf(part)),
  }

  constructor(private readonly stream: StreamWriter) {}

  expr(expr: Expr): void {
    const number = this.numberOf(expr)
    this.stream.count(this.distanceTo(number) * 2)
  }

  private numberOf(expr: Expr): number {
    const known = this.numbers.get(expr)
    if (known !== undefined) return known
    const kind = KIND_NUMBERS.get(expr.k)
    if (kind === undefined || this.depth > MAX_DEPTH) return UNKNOWN_NUMBER
    const { pending, distinct } = this
    const start = pending.length
    pending.push(kind * 2 + 1)
    this.depth++
    forEachPart(expr, this.sink)
    this.depth--
    const number = distinct.find(pending, start) ?? this.write(start)
    while (pending.length > start) pending.pop()
    this.numbers.set(expr, number)
    return number
  }

  private write(start: number): number {
    const { pending, stream } = this
    for (let at = start; at < pending.length; at++) {
      const part = pending[at]!
      stream.count(part < 0 ? this.distanceTo(~part) : part)
    }
    return this.distinct.add(pending, start)
  }

  private distanceTo(number: number): number {
    return number === UNKNOWN_NUMBER ? 0 : this.distinct.size + 1 - number
  }
}

export class ExprReader {
  private readonly known: Expr[] = []

  constructor(private readonly stream: StreamReader) {}

  readonly expr = (): Expr => {
    let tag = this.stream.count()
    for (; tag % 2 === 1; tag = this.stream.count()) this.known.push(this.parts(KINDS[tag >> 1]))
    return this.back(tag >> 1)
  }

  private readonly part = (): Expr => this.back(this.stream.count())

  private back(distance: number): Expr {
    return distance === 0 ? UNKNOWN : (this.known[this.known.length - distance] ?? UNKNOWN)
  }

  private parts(k: (typeof KINDS)[number] | undefined): Expr {
    const { stream, part: expr } = this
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
