import { builtin, type Expr, member, NOTHING, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"

/** Walks C's statements and expressions. A pointer or an array counts as what it holds. */
export abstract class ExpressionWalker {
  constructor(protected readonly facts: FactsBuilder) {}

  protected abstract type(node: SyntaxNode | undefined): Expr

  protected readonly visit = (node: SyntaxNode | undefined): Expr => (node ? this.walk(node) : UNKNOWN)

  protected walk(node: SyntaxNode): Expr {
    const { facts, visit } = this
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "field_expression":
        return this.callee(node)
      case "call_expression":
        return this.call(node)
      case "compound_statement":
      case "for_statement":
      case "if_statement":
      case "while_statement":
      case "switch_statement":
        return facts.block(() => facts.visitAll(node.children, visit))
      case "parenthesized_expression":
        return visit(node.children[0])
      case "pointer_expression":
      case "update_expression":
        return visit(node.field("argument"))
      case "subscript_expression":
        visit(node.field("index"))
        return visit(node.field("argument"))
      case "cast_expression":
      case "compound_literal_expression":
        visit(node.field("value"))
        return this.type(node.field("type"))
      case "type_descriptor":
        return this.type(node)
      case "conditional_expression":
        visit(node.field("condition"))
        return union([visit(node.field("consequence")), visit(node.field("alternative"))])
      case "assignment_expression":
        return this.assignment(node)
      case "null":
        return NOTHING
      default:
        return facts.visitAll(node.children, visit)
    }
  }

  /** What is called, without the reference that a mere mention of it would be. */
  protected callee(node: SyntaxNode): Expr {
    switch (node.type) {
      case "identifier":
        return this.facts.name(node.text)
      case "field_expression":
        return member(this.visit(node.field("argument")), node.field("field")?.text ?? "")
      case "parenthesized_expression":
      case "pointer_expression":
        return node.children[0] ? this.callee(node.children[0]) : UNKNOWN
      default:
        return this.visit(node)
    }
  }

  protected call(node: SyntaxNode): Expr {
    const target = node.field("function")
    const args = node.field("arguments")?.children ?? []
    if (!target) return UNKNOWN
    // Without the typedefs, `(size_t)(n)` reads as a call.
    const isCast = target.type === "parenthesized_expression" && target.children[0]?.type === "identifier"
    if (isCast && args.length === 1) return this.facts.visitAll([target, ...args], this.visit)
    return this.invoke(this.nameOf(target), this.callee(target), args)
  }

  protected invoke(at: SyntaxNode, callee: Expr, nodes: SyntaxNode[]): Expr {
    // No function of C is chosen by its arguments, so they need not be kept.
    this.facts.visitAll(nodes, this.visit)
    return this.facts.call(at, callee, [])
  }

  protected nameOf(callee: SyntaxNode): SyntaxNode {
    return callee.field("field") ?? callee
  }

  private assignment(node: SyntaxNode): Expr {
    const left = node.field("left")
    const target = this.visit(left)
    const value = this.visit(node.field("right"))
    if (left?.type === "identifier") this.facts.assign(left.text, value)
    return target
  }
}

/** A built-in type, under one name for all its spellings. */
export function primitive(text: string): Expr {
  return builtin(text.replace(/\s+/g, " ").replace(/(?<=long|short|unsigned) int$/, ""))
}
