import { builtin, call, declared, type Expr, member, self, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions, FactsBuilder } from "../legacy-builder"
import { type Link, linked, methodOf, ownMethod, spaceIn, TOP } from "./lookups"

/** Where a `def` puts its method. */
export interface Definee {
  /** Absent at the top level. */
  owner?: Declared
  /** Absent where only running the code would tell. */
  space: string | undefined
  singleton: boolean
  /** Under a bare `private` or `protected`. */
  hidden: boolean
  /** In a top-level block, such as an example group, whose methods other files cannot call. */
  confined?: boolean
  /** Its methods and instance variables so far, by name. */
  members: Map<string, Declared>
}

export const newDefinee = (space: string | undefined, owner?: Declared, singleton = false): Definee => ({
  owner,
  space,
  singleton,
  hidden: false,
  members: new Map(),
})

/** The text of a symbol or a plain string. */
export function literalName(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === "simple_symbol") return node.text.slice(1)
  const [content, more] = node?.type === "string" ? node.children : []
  return content?.type === "string_content" && !more ? content.text : undefined
}

/** Declares the members of classes and modules, including those that a call in the class body makes. */
export class RubyDeclarations {
  definee = newDefinee(TOP)

  constructor(private readonly facts: FactsBuilder) {}

  /** What `self` is inside a method of the current definee. */
  receiver(singleton = this.definee.singleton): Expr {
    const { owner } = this.definee
    return !owner ? UNKNOWN : singleton ? declared(owner.index) : self(owner.index)
  }

  /** Where a `def` inside a block goes. `rebinds` tells that the block runs on some other object. */
  inBlock(rebinds: boolean): Definee {
    const { definee } = this
    if (!definee.owner) return { ...definee, confined: true }
    return rebinds ? newDefinee(undefined) : definee
  }

  /** A class, module or constant, whose name may be a path such as `A::B`. */
  constant(node: SyntaxNode, path: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const name = path.field("name") ?? path
    const prefix = path === name ? [] : path.text.split("::").slice(0, -1)
    const space = prefix.filter(Boolean).reduce(spaceIn, this.spaceHolding(prefix[0]))
    const opens = kind === "constant" ? undefined : spaceIn(space, name.text)
    const decl = this.facts.declare(node, name, kind, { flags: Flag.exported, space, opens, ...options })
    if (prefix.length > 0) decl.container = space.slice(TOP.length).replaceAll("::", ".")
    return decl
  }

  /** The space in which a path that starts with `first` begins. */
  private spaceHolding(first: string | undefined): string {
    if (first === "") return TOP
    const { decls } = this.facts
    let innermost: string | undefined
    for (let decl = this.facts.enclosing; decl; decl = decls[decl.parent]) {
      if (decl.opens !== undefined && decl.name === first) return decl.space ?? TOP
      innermost ??= decl.opens
    }
    return innermost ?? TOP
  }

  method(node: SyntaxNode, at: SyntaxNode, name: string, singleton: boolean, options: DeclareOptions = {}): Declared {
    const { owner, space, hidden, confined, members } = this.definee
    const kind = !owner ? "function" : name === "initialize" && !singleton ? "constructor" : "method"
    const visibility = confined ? Flag.private : hidden && singleton === this.definee.singleton ? 0 : Flag.exported
    const flags = visibility | (singleton ? Flag.static : 0)
    const decl = this.facts.declare(node, at, kind, { name, flags, space, ...options })
    members.set(name, decl)
    return decl
  }

  /** An instance variable is declared by its first assignment, and may hold what any assignment gives it. */
  variable(at: SyntaxNode, value: Expr, singleton: boolean): void {
    const { owner, space, members } = this.definee
    if (!owner) return
    const key = `${singleton}${at.text}`
    const known = members.get(key)
    if (known) known.type = union([known.type!, value])
    else {
      const options = { parent: owner.index, space, type: value, flags: singleton ? Flag.static : 0 }
      members.set(key, this.facts.declare(at.parent ?? at, at, "field", options))
    }
  }

  accessors(node: SyntaxNode, names: SyntaxNode[], reads: boolean, writes: boolean): void {
    const { singleton } = this.definee
    for (const at of names) {
      const name = literalName(at)
      if (!name) continue
      if (reads) this.method(node, at, name, singleton, { type: methodOf(this.receiver(), `@${name}`) })
      if (writes) this.method(node, at, `${name}=`, singleton)
    }
  }

  alias(node: SyntaxNode, at: SyntaxNode | undefined, original: SyntaxNode | undefined): void {
    if (!at || !original || at.type === "global_variable") return
    const type = call(ownMethod(this.receiver(), literalName(original) ?? original.text), [])
    this.method(node, at, literalName(at) ?? at.text, this.definee.singleton, { type })
  }

  link(link: Link, constants: Expr[]): void {
    const { owner, singleton } = this.definee
    // `include A, B` searches A first, as if B had been included before it.
    for (const constant of constants.toReversed()) owner?.bases?.push(linked(singleton ? "#extend" : link, constant))
  }

  /** Acts on a call in a class body that declares something, given its evaluated arguments. */
  macro(node: SyntaxNode, name: string, args: SyntaxNode[], values: Expr[]): void {
    const { definee } = this
    if (name === "include" || name === "prepend" || name === "extend") this.link(`#${name}`, values)
    else if (/^attr(_reader|_writer|_accessor)?$/.test(name))
      this.accessors(node, args, name !== "attr_writer", name === "attr_writer" || name === "attr_accessor")
    else if (name === "alias_method" && literalName(args[0])) this.alias(node, args[0], args[1])
    else if (name === "module_function") this.link("#extend", [this.receiver(true)])
    else if (name === "private" || name === "protected" || name === "public") {
      if (args.length === 0) definee.hidden = name !== "public"
      for (const arg of name === "public" ? [] : args) {
        const method = definee.members.get(literalName(arg) ?? arg.field("name")?.text ?? "")
        if (method) method.flags &= ~Flag.exported
      }
    }
  }

  /** The types that YARD tags give to parameters, and to the result under the name `return`. */
  documentedTypes(node: SyntaxNode): Map<string, Expr> {
    const types = new Map<string, Expr>()
    for (const comment of node.comments) {
      const [, tag, before, type, after] =
        comment.text.match(/@(param|return)\s+(?:(\w+)\s+)?\[([^\]]+)\]\s*(\w*)/) ?? []
      if (type) types.set(tag === "return" ? tag : (before ?? after!), this.documentedType(type))
    }
    return types
  }

  private documentedType(text: string): Expr {
    const element = text.match(/^Array<([^<>]+)>(?:,\s*nil)?$/)?.[1]
    if (element) return builtin("Array", this.documentedType(element))
    const paths = text.split(/\s*,\s*/).filter((path) => path !== "nil")
    if (!paths.every((path) => /^[A-Z]\w*(::\w+)*$/.test(path))) return UNKNOWN
    return union(
      paths.map((path) => {
        const [first, ...rest] = path.split("::")
        return linked("#superclass", rest.reduce(member, this.facts.lookup(first!)))
      }),
    )
  }
}
