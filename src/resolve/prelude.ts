import { builtin, type Expr, functionOf, SELF_TYPE, tuple, typeParam, UNKNOWN, union } from "../ir/expr"
import { type Decl, Flag, type SymbolKind } from "../ir/facts"
import type { Rules } from "./rules"
import { FileScopes } from "./scopes"
import type { SourceFile } from "./values"

/*
 * A prelude says how types flow through a language's standard library. A line declares a type, function or value,
 * and the lines indented under a type declare its members:
 *
 *   Array<T> extends Iterable<T>
 *     #index: T
 *     map<U>((T) => U): Array<U>
 *     entries(): Array<[number, T]>
 *     static of<U>(...U): Array<U>
 *   first<T>(Array<T>): T
 *
 * `?` is an unknown type, `Self` the receiver's, `A | B` a union, and `(this: T) => R` a function with a receiver. Any
 * other undeclared name is external. Several names before one signature share it: `pop shift(): T`.
 */
const preludes = new WeakMap<Rules, FileScopes>()
const PRELUDE_PATH = "\0prelude"

export function preludeOf(rules: Rules): FileScopes {
  return preludes.get(rules) ?? preludes.getOrInsert(rules, readPrelude(rules))
}

export function isPrelude(file: SourceFile): boolean {
  return file.path === PRELUDE_PATH
}

function readPrelude(rules: Rules): FileScopes {
  const decls: Decl[] = []
  const lines = (rules.prelude ?? "").split("\n").filter((line) => line.trim())
  const margin = Math.min(...lines.map((line) => line.search(/\S/)))
  /** The types that the last line at the margin declared, each with its index. */
  let types: [number, Decl][] = []
  for (const line of lines) {
    if (line.search(/\S/) > margin) {
      for (const [index, { typeParams = [] }] of types)
        decls.push(...new LineParser(line, typeParams).declarations(index))
    } else types = new LineParser(line, []).declarations(-1).map((decl) => [decls.push(decl) - 1, decl])
  }
  return new FileScopes(PRELUDE_PATH, { language: "", decls, bindings: [], spaces: [] }, rules)
}

const NAME = /^[#\w$]/

class LineParser {
  private readonly tokens: string[]
  private flags = 0

  constructor(
    private readonly line: string,
    private inScope: string[],
  ) {
    this.tokens = line.match(/=>|\.\.\.|[#\w$][\w$!?]*|\S/g) ?? []
  }

  declarations(parent: number): Decl[] {
    if (this.take("static")) this.flags |= Flag.static
    const names = [this.next()]
    while (NAME.test(this.tokens[0] ?? "") && this.tokens[0] !== "extends") names.push(this.next())
    const typeParams = this.take("<") ? this.list(">", () => this.next()) : undefined
    this.inScope = [...this.inScope, ...(typeParams ?? [])]
    const params = this.take("(") ? this.types(")") : undefined
    const bases = this.take("extends") ? this.list(undefined, () => this.type()) : undefined
    const type = this.take(":") ? this.type() : undefined
    if (this.tokens.length > 0) throw this.malformed()
    const kind = kindOf(parent, params, type)
    return names.map((name) => ({
      name,
      kind,
      parent,
      flags: this.flags,
      typeParams,
      params,
      required: 0,
      bases,
      type,
    }))
  }

  private type(): Expr {
    const first = this.single()
    return this.take("|") ? union([first, this.type()]) : first
  }

  private single(): Expr {
    if (this.take("...")) this.flags |= Flag.variadic
    if (this.take("[")) return tuple(this.types("]"))
    if (this.take("(")) {
      const receiver = this.take("this") && this.take(":") ? this.type() : undefined
      const params = this.types(")")
      return functionOf(params, this.take("=>") ? this.type() : UNKNOWN, receiver)
    }
    const name = this.next()
    if (name === "?") return UNKNOWN
    if (name === "Self") return SELF_TYPE
    return this.inScope.includes(name) ? typeParam(name) : builtin(name, ...(this.take("<") ? this.types(">") : []))
  }

  private types(close: string): Expr[] {
    return this.list(close, () => this.type())
  }

  private list<T>(close: string | undefined, item: () => T): T[] {
    const items: T[] = []
    while (this.tokens.length > 0 && this.tokens[0] !== close) {
      items.push(item())
      this.take(",")
    }
    if (close) this.take(close)
    return items
  }

  private next(): string {
    const token = this.tokens.shift()
    if (token === undefined) throw this.malformed()
    return token
  }

  private take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined
  }

  private malformed(): Error {
    return new Error(`malformed prelude line: ${this.line}`)
  }
}

function kindOf(parent: number, params: Expr[] | undefined, type: Expr | undefined): SymbolKind {
  if (params) return parent < 0 ? "function" : "method"
  return type ? "field" : "class"
}
