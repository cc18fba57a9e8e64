import { builtin, type Expr, functionOf, SELF_TYPE, tuple, typeParam, UNKNOWN, union } from "../ir/expr"
import { type Decl, Flag } from "../ir/facts"
import type { Rules, SourceFile } from "./rules"
import { FileScopes } from "./scopes"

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
 * `?` is an unknown type, `Self` the receiver's, and `A | B` a union. Any other undeclared name is external.
 */
const preludes = new WeakMap<Rules, FileScopes>()
const PRELUDE_PATH = "\0prelude"

export function preludeOf(rules: Rules): FileScopes {
  let prelude = preludes.get(rules)
  if (!prelude) {
    const decls = parsePrelude(rules.prelude ?? "")
    prelude = new FileScopes(PRELUDE_PATH, { language: "", decls, bindings: [], spaces: [] }, rules)
    preludes.set(rules, prelude)
  }
  return prelude
}

export function isPrelude(file: SourceFile): boolean {
  return file.path === PRELUDE_PATH
}

function parsePrelude(text: string): Decl[] {
  const lines = text.split("\n").filter((line) => line.trim())
  const margin = Math.min(...lines.map((line) => line.search(/\S/)))
  const decls: Decl[] = []
  let type = -1
  for (const line of lines) {
    const parent = line.search(/\S/) > margin ? type : -1
    if (parent < 0) type = decls.length
    decls.push(new LineParser(line, decls[parent]?.typeParams ?? []).declaration(parent))
  }
  return decls
}

class LineParser {
  private readonly tokens: string[]
  private flags = 0

  constructor(
    private readonly line: string,
    private inScope: string[],
  ) {
    this.tokens = line.match(/=>|\.\.\.|[#\w$][\w$!?]*|\S/g)!
  }

  declaration(parent: number): Decl {
    if (this.take("static")) this.flags |= Flag.static
    const name = this.tokens.shift()!
    const typeParams = this.take("<") ? this.list(">", () => this.tokens.shift()!) : undefined
    this.inScope = [...this.inScope, ...(typeParams ?? [])]
    const params = this.take("(") ? this.types(")") : undefined
    const bases = this.take("extends") ? this.list(undefined, () => this.type()) : undefined
    const type = this.take(":") ? this.type() : undefined
    if (this.tokens.length > 0) throw new Error(`malformed prelude line: ${this.line}`)
    const kind = params ? (parent < 0 ? "function" : "method") : type ? "field" : "class"
    return { name, kind, parent, flags: this.flags, typeParams, params, required: 0, bases, type }
  }

  private type(): Expr {
    const first = this.single()
    return this.take("|") ? union([first, this.type()]) : first
  }

  private single(): Expr {
    if (this.take("...")) this.flags |= Flag.variadic
    if (this.take("[")) return tuple(this.types("]"))
    if (this.take("(")) {
      const params = this.types(")")
      return functionOf(params, this.take("=>") ? this.type() : UNKNOWN)
    }
    const name = this.tokens.shift()!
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

  private take(token: string): boolean {
    return this.tokens[0] === token && this.tokens.shift() !== undefined
  }
}
