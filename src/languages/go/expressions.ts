import type { FactsBuilder } from "../builder"
import { applied, type Expr, member, Op, UNKNOWN } from "../expr"
import type { SyntaxNode } from "../syntax"
import type { GoTypes } from "./types"

const ARITHMETIC = /^([-+*/%|^&]|<<|>>|&\^)$/

export class GoExpressions {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly types: GoTypes,
    private readonly declaration: (node: SyntaxNode) => void,
  ) {}

  readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts, types, visit } = this
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "selector_expression":
        return facts.reference(node.field("field") ?? node, this.callee(node))
      case "call_expression":
        return this.call(node)
      case "import_spec":
      case "function_declaration":
      case "method_declaration":
      case "type_spec":
      case "type_alias":
      case "var_spec":
      case "const_declaration":
      case "short_var_declaration":
        this.declaration(node)
        return UNKNOWN
      case "receive_statement":
        if (node.hasToken(":=")) this.declaration(node)
        return node.hasToken(":=") ? UNKNOWN : facts.visitAll(node.children, visit)
      case "func_literal":
        return facts.inFunction(() => [types.signature(node), visit(node.field("body"))][0]!)
      case "range_clause":
        return this.range(node)
      case "type_switch_statement":
        return facts.block(() => this.typeSwitch(node))
      case "block":
      case "if_statement":
      case "for_statement":
      case "expression_switch_statement":
      case "expression_case":
      case "default_case":
      case "communication_case":
        return facts.block(() => facts.visitAll(node.children, visit))
      case "keyed_element":
        // A bare name is a field's, far more often than a constant that keys a map.
        return facts.visitAll(node.children.slice(node.children[0]?.children[0]?.type === "identifier" ? 1 : 0), visit)
      case "type_conversion_expression":
        return this.conversion(node)
      case "composite_literal":
      case "type_assertion_expression":
        visit(node.field("body") ?? node.field("operand"))
        return types.type(node.field("type"))
      case "unary_expression": {
        const operand = visit(node.field("operand"))
        return node.hasToken("<-") ? member(operand, Op.element) : operand
      }
      case "binary_expression": {
        const [left, right] = [visit(node.field("left")), visit(node.field("right"))]
        return !ARITHMETIC.test(node.field("operator")?.type ?? "") ? UNKNOWN : left === UNKNOWN ? right : left
      }
      case "index_expression":
        visit(node.field("index"))
        return member(visit(node.field("operand")), Op.index)
      case "slice_expression":
      case "parenthesized_expression":
        return node.children.map(visit)[0] ?? UNKNOWN
      default:
        return facts.visitAll(node.children, visit)
    }
  }

  private range(node: SyntaxNode): Expr {
    const over = this.visit(node.field("right"))
    for (const [at, name] of (node.hasToken(":=") ? (node.field("left")?.children ?? []) : []).entries()) {
      this.facts.bind(name.text, member(over, at === 0 ? Op.key : Op.element))
    }
    return UNKNOWN
  }

  /** In a case with one type, the variable has that type. */
  private typeSwitch(node: SyntaxNode): Expr {
    this.visit(node.field("initializer"))
    const [name, value] = [node.field("alias")?.text, this.visit(node.field("value"))]
    for (const branch of node.children.filter(({ type }) => type.endsWith("_case"))) {
      this.facts.block(() => {
        const types = branch.fields("type").map(this.types.type)
        if (name) this.facts.bind(name, types.length === 1 ? types[0]! : value)
        this.facts.visitAll(
          branch.children.filter(({ role }) => role !== "type"),
          this.visit,
        )
      })
    }
    return UNKNOWN
  }

  /** The grammar cannot tell `Map[int](x)` from a conversion. */
  private conversion(node: SyntaxNode): Expr {
    const operand = this.visit(node.field("operand"))
    const type = this.types.type(node.field("type"))
    const isGeneric = node.field("type")?.type === "generic_type" && type.k === "instance"
    return isGeneric ? this.facts.call(node, applied(type.of, type.items), [operand]) : type
  }

  private callee(node: SyntaxNode): Expr {
    if (node.type === "identifier") return this.facts.name(node.text)
    if (node.type !== "selector_expression") return this.visit(node)
    return member(this.visit(node.field("operand")), node.field("field")?.text ?? "")
  }

  private call(node: SyntaxNode): Expr {
    const target = node.field("function")
    const args = node.field("arguments")?.children ?? []
    if (!target) return UNKNOWN
    const name = target.type === "identifier" ? target.text : ""
    const isAllocation = (name === "new" || name === "make") && !this.facts.local(name)
    const made = isAllocation ? this.types.type(args[0]) : this.types.predeclared(name)
    if (made) {
      this.facts.visitAll(args.slice(isAllocation ? 1 : 0), this.visit)
      return made
    }
    const callee = applied(this.callee(target), node.field("type_arguments")?.children.map(this.types.type) ?? [])
    return this.facts.call(target.field("field") ?? target, callee, args.map(this.visit))
  }
}
