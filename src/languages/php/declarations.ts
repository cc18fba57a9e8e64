import { type Expr, instance, member, Op, self, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { FunctionLocals } from "../function-locals"
import type { DeclareOptions, FactsBuilder } from "../legacy-builder"
import { arrayOf, type PhpNames } from "./names"
import { namespaceSpace } from "./rules"

/** Declares classes, functions and their members. `visit` walks the code inside them. */
export class PhpDeclarations {
  /** What the function that is being walked returns. */
  returns: Expr[] = []
  /** The properties of the current class that have no type, and so hold whatever they are given. */
  private untyped = new Map<string, Declared>()

  constructor(
    private readonly facts: FactsBuilder,
    private readonly names: PhpNames,
    private readonly locals: FunctionLocals,
    private readonly visit: (node: SyntaxNode | undefined) => Expr,
  ) {}

  type(node: SyntaxNode, kind: SymbolKind): Expr {
    const { facts, names, untyped } = this
    const name = node.field("name")
    const listed = (clause: SyntaxNode | undefined): Expr[] =>
      (clause?.children ?? []).filter(({ type }) => type !== "use_list").map((base) => names.class(base))
    const members = node.field("body")?.children ?? []
    const parents = listed(node.child("base_clause"))
    const traits = members.filter(({ type }) => type === "use_declaration").flatMap(listed)
    // In the order in which PHP looks for a method.
    const bases = [...traits, ...parents, ...listed(node.child("class_interface_clause"))].map((base) => instance(base))
    const decl = name
      ? this.declare(node, name, kind, { bases, space: namespaceSpace(names.namespace) })
      : facts.declare(node, node, kind, { bases, name: "class@anonymous", signature: "new class" })
    const outer = names.holder
    names.holder = { decl, parent: parents[0] ?? UNKNOWN }
    this.untyped = new Map()
    names.docblock(node)
    facts.within(decl, () => facts.visitAll([...node.fields("attributes"), ...members], this.visit))
    names.holder = outer
    this.untyped = untyped
    return self(decl.index)
  }

  function(node: SyntaxNode): Expr {
    const name = node.field("name")
    if (!name) return UNKNOWN
    const isMethod = node.type === "method_declaration"
    const kind = !isMethod ? "function" : name.text === "__construct" ? "constructor" : "method"
    const decl = this.declare(node, name, kind, { space: isMethod ? undefined : namespaceSpace(this.names.namespace) })
    if (!node.field("body")) decl.flags |= Flag.abstract
    const { items, of } = this.facts.within(decl, () => this.locals.fresh(() => this.signatureAndBody(node)))
    Object.assign(decl, { params: items, type: kind === "constructor" ? undefined : of })
    return UNKNOWN
  }

  /** `wanted` is the function type that a callee expects, which types the parameters that have none. */
  signatureAndBody(node: SyntaxNode, wanted = UNKNOWN): Expr & { k: "function" } {
    const { names, returns } = this
    const documented = names.docblock(node)
    this.visit(node.field("attributes"))
    const items = (node.field("parameters")?.children ?? []).map((parameter, position) => {
      const name = parameter.field("name")
      const text = name?.text.replace(/^&\s*/, "") ?? ""
      const written = names.best(parameter.field("type"), documented.get(text))
      const type = written === UNKNOWN && wanted !== UNKNOWN ? member(wanted, Op.param(position)) : written
      this.visit(parameter.field("default_value"))
      this.locals.set(text, parameter.type === "variadic_parameter" ? arrayOf(type) : type)
      if (name && parameter.type === "property_promotion_parameter")
        this.declare(parameter, name, "field", { type, name: text, parent: names.holder?.decl.index })
      return type
    })
    const written = names.best(node.field("return_type"), documented.get("return"))
    this.returns = []
    const body = this.visit(node.field("body"))
    const inferred = node.type === "arrow_function" ? body : this.returns.length > 0 ? union(this.returns) : UNKNOWN
    this.returns = returns
    return { k: "function", items, of: written === UNKNOWN ? inferred : written }
  }

  properties(node: SyntaxNode): Expr {
    const documented = this.names.docblock(node)
    for (const element of node.children) {
      const name = element.type === "property_element" ? element.field("name") : undefined
      if (name) {
        const type = this.names.best(node.field("type"), documented.get(name.text) ?? documented.get("var"))
        const decl = this.declare(node, name, "field", { type })
        if (type === UNKNOWN) this.untyped.set(name.text, decl)
        this.visit(element.field("default_value"))
      } else if (element.role === "attributes" || element.type === "property_hook_list") this.visit(element)
    }
    return UNKNOWN
  }

  assignProperty(name: string, value: Expr): void {
    const decl = this.untyped.get(name)
    if (decl) decl.type = decl.type === UNKNOWN ? value : union([decl.type!, value])
  }

  constants(node: SyntaxNode): Expr {
    const space = this.names.holder ? undefined : namespaceSpace(this.names.namespace)
    for (const { type, children } of node.children) {
      if (type === "const_element" && children[0])
        this.declare(node, children[0], "constant", { space, type: this.visit(children[1]) })
    }
    return UNKNOWN
  }

  variant(node: SyntaxNode): Expr {
    const name = node.field("name")
    if (name) this.declare(node, name, "variant", { type: self(this.facts.scope) })
    return UNKNOWN
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions): Declared {
    const flags =
      (node.child("visibility_modifier")?.text === "private" ? 0 : Flag.exported) |
      (node.child("static_modifier") ? Flag.static : 0) |
      (node.field("attributes") ? Flag.decorated : 0)
    return this.facts.declare(node, name, kind, { flags, ...options })
  }
}
