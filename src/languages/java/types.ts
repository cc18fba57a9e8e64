import { builtin, type Expr, instance, lookup, member, typeParam, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"

export const arrayOf = (element: Expr): Expr => builtin("#array", element)
/** Types and variables are named apart, so a local type is bound under a key of its own. */
export const localTypeKey = (name: string): string => `type ${name}`

const OBJECT = builtin("Object")

/** Reads written types. */
export class JavaTypes {
  constructor(private readonly facts: FactsBuilder) {}

  readonly read = (node: SyntaxNode | undefined): Expr => {
    switch (node?.type) {
      case "type_identifier":
      case "identifier":
      case "scoped_type_identifier":
      case "generic_type": {
        const named = this.named(node)
        return named.k === "param" ? named : instance(named, node.child("type_arguments")?.children.map(this.read))
      }
      case "array_type":
        return this.withDimensions(this.read(node.field("element")), node)
      case "integral_type":
      case "floating_point_type":
      case "boolean_type":
      case "void_type":
        return builtin(node.text)
      case "wildcard":
        return node.children.length > 0 ? this.read(node.children.at(-1)) : OBJECT
      case "annotated_type":
      case "superclass":
        return this.read(node.children.at(-1))
      case "catch_type":
      case "type_bound":
        return union(node.children.map(this.read))
      default:
        return UNKNOWN
    }
  }

  /** Adds the `[]` that `node` carries, as in `int sizes[]`. */
  withDimensions(type: Expr, node: SyntaxNode): Expr {
    const dimensions = node.field("dimensions")?.tokens ?? []
    return dimensions.reduce((element, token) => (token.type === "[" ? arrayOf(element) : element), type)
  }

  /** Binds a declaration's type parameters in the current block, and returns their names. */
  bindParameters(declaration: SyntaxNode): string[] | undefined {
    return declaration.field("type_parameters")?.children.map((parameter) => {
      const name = parameter.child("type_identifier")?.text ?? ""
      this.facts.bind(localTypeKey(name), typeParam(name)) // its bound may mention it
      const bound = parameter.child("type_bound")
      if (bound) this.facts.bind(localTypeKey(name), typeParam(name, this.read(bound)))
      return name
    })
  }

  private named(node: SyntaxNode): Expr {
    const { facts } = this
    const [first] = node.children
    if (!first) {
      const local = facts.local(localTypeKey(node.text))
      return local?.k === "param" ? local : facts.reference(node, local ?? facts.lookup(node.text))
    }
    if (node.type === "generic_type") return this.named(first)
    if (/^[a-z_][\w.]*$/.test(node.text)) return facts.reference(node, lookup(node.text))
    return facts.reference(node, member(this.named(first), node.children.at(-1)!.text))
  }
}
