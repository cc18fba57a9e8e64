import {
  applied,
  builtin,
  type Expr,
  functionOf,
  instance,
  member,
  NOTHING,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"

/** What `path` names among types and modules, which Rust keeps apart from values. */
export const asType = (path: Expr): Expr =>
  path.k === "name" || path.k === "member" ? { k: "lookup", name: "type", items: [path] } : path

/** Paths and types. References and pointers are seen through, as method calls see through them. */
export class RustTypes {
  constructor(private readonly facts: FactsBuilder) {}

  /** The first name of a path. Locals are passed over where a module or a type is meant. */
  root(name: string, isPrefix: boolean): Expr {
    const { facts } = this
    if (name === "crate" || name === "$crate") return facts.module("crate")
    if (name === "super" || (name === "self" && isPrefix)) return facts.module(name)
    const local = facts.local(name)
    return local && (!isPrefix || /^\p{Lu}/u.test(name) || facts.local(`use ${name}`) === local)
      ? local
      : facts.lookup(name)
  }

  path(node: SyntaxNode | undefined, isPrefix = false): Expr {
    if (!node) return UNKNOWN
    switch (node.type) {
      case "scoped_identifier":
      case "scoped_type_identifier": {
        const [prefix, name] = [node.field("path"), node.field("name")?.text ?? ""]
        return prefix ? member(this.prefix(prefix), name) : this.facts.lookup(name)
      }
      case "generic_type":
      case "generic_type_with_turbofish":
        return applied(asType(this.path(node.field("type"), true)), this.arguments(node))
      case "bracketed_type":
        return this.type(node.children[0]?.field("type") ?? node.children[0])
      default:
        return this.root(node.text, isPrefix)
    }
  }

  type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "primitive_type":
        return builtin(node.text)
      case "type_identifier":
      case "scoped_type_identifier":
      case "identifier":
      case "scoped_identifier":
        return instance(this.prefix(node))
      case "generic_type":
      case "generic_type_with_turbofish":
        return instance(this.prefix(node.field("type") ?? node), this.arguments(node))
      case "reference_type":
      case "pointer_type":
      case "type_binding":
      case "higher_ranked_trait_bound":
        return this.type(node.field("type"))
      case "abstract_type":
      case "dynamic_type":
        return this.type(node.field("trait"))
      case "array_type":
        return builtin("Vec", this.type(node.field("element")))
      case "tuple_type":
        return tuple(node.children.map((item) => this.type(item)))
      case "bounded_type":
      case "trait_bounds":
        return union(node.children.map((bound) => this.type(bound)))
      case "function_type":
        return functionOf(
          node.field("parameters")?.children.map((item) => this.type(item.field("type") ?? item)) ?? [],
          this.type(node.field("return_type")),
        )
      case "lifetime":
      case "removed_trait_bound":
        return NOTHING
      default:
        return UNKNOWN
    }
  }

  arguments(node: SyntaxNode): Expr[] {
    return (
      node.field("type_arguments")?.children.flatMap((item) => (item.type === "lifetime" ? [] : this.type(item))) ?? []
    )
  }

  /** Binds an item's type parameters, with the bounds of its `where` clause too, and returns their names. */
  bindParameters(item: SyntaxNode): string[] | undefined {
    const written = item.field("type_parameters")?.children.filter(({ type }) => type === "type_parameter") ?? []
    const names = written.map((parameter) => parameter.field("name")?.text ?? "")
    for (const name of names) this.facts.bind(name, typeParam(name))
    for (const clause of [...written, ...(item.child("where_clause")?.children ?? [])]) {
      const name = (clause.field("name") ?? clause.field("left"))?.text ?? ""
      const known = this.facts.local(name)
      if (known?.k !== "param" || !clause.field("bounds")) continue
      this.facts.bind(
        name,
        typeParam(name, union([known.of === UNKNOWN ? NOTHING : known.of, this.type(clause.field("bounds"))])),
      )
    }
    return names.length > 0 ? names : undefined
  }

  private prefix(node: SyntaxNode): Expr {
    const named = asType(this.path(node, true))
    return named.k === "lookup" || named.k === "decl" ? this.facts.reference(node.field("name") ?? node, named) : named
  }
}
