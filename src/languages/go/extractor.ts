import { applied, call, declared, type Expr, functionOf, lookup, member, Op, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { GoDeclarations } from "./declarations"
import { packageNameSpace, UNNAMED_IMPORT } from "./packages"
import { BASIC_TYPE } from "./rules"

export class GoExtractor extends GoDeclarations {
  /** The type of the previous constant, which one without a value repeats. */
  private constantType = UNKNOWN

  file(root: SyntaxNode): void {
    this.facts.spaces.push(this.space, packageNameSpace(this.packageName))
    this.visit(root)
  }

  protected readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts } = this
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "selector_expression":
        return facts.reference(node.field("field") ?? node, this.selector(node))
      case "call_expression":
        return this.call(node)
      case "import_spec":
        return this.import(node)
      case "function_declaration":
      case "method_declaration":
        return this.function(node)
      case "func_literal":
        return facts.inFunction(() => this.signatureAndBody(node))
      case "type_spec":
      case "type_alias":
        return this.typeDeclaration(node)
      case "var_spec":
      case "const_spec":
        return this.variables(node, node.fields("name"), node.field("value"))
      case "short_var_declaration":
      case "receive_statement":
        return this.variables(node, node.field("left")?.children ?? [], node.field("right"))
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
        return facts.block(() => facts.visitAll(node.children, this.visit))
      case "composite_literal":
      case "type_assertion_expression":
        this.visit(node.field("body") ?? node.field("operand"))
        return this.type(node.field("type"))
      case "type_conversion_expression":
        return this.conversion(node)
      case "keyed_element":
        // A bare key names a field, except in a map.
        if (
          node.children[0]?.children[0]?.type !== "identifier" ||
          node.parent?.parent?.field("type")?.type === "map_type"
        )
          this.visit(node.children[0])
        return this.visit(node.children[1])
      case "unary_expression": {
        const operand = this.visit(node.field("operand"))
        return node.hasToken("<-") ? member(operand, Op.element) : operand
      }
      case "index_expression":
        return lookup(Op.index, this.visit(node.field("operand")), this.visit(node.field("index")))
      case "parenthesized_expression":
      case "slice_expression":
      case "binary_expression":
        return node.children.map(this.visit)[0] ?? UNKNOWN
      default:
        return node.type.endsWith("_type") ? this.type(node) : facts.visitAll(node.children, this.visit)
    }
  }

  private import(node: SyntaxNode): Expr {
    const path = node.field("path")?.text.slice(1, -1) ?? ""
    const imported = this.facts.import(node, this.facts.module(path))
    const name = node.field("name")?.text
    if (!name) this.facts.alias(UNNAMED_IMPORT, imported)
    this.facts.alias(name === "." ? "*" : (name ?? path.replace(/[/.]v\d+$/, "").replace(/.*\/(go-)?/, "")), imported)
    return UNKNOWN
  }

  private variables(node: SyntaxNode, names: SyntaxNode[], written: SyntaxNode | undefined): Expr {
    const { facts } = this
    const nodes = written?.type === "expression_list" ? written.children : [written]
    if (facts.functionDepth > 0 && names.length === 1 && nodes[0]?.type === "func_literal" && !node.field("type"))
      return this.namedClosure(node, names[0]!, nodes[0])
    const isConstant = node.type === "const_spec"
    const annotated = node.field("type")
      ? this.type(node.field("type"))
      : isConstant && !written
        ? this.constantType
        : undefined
    const values = nodes.map(this.visit)
    names.forEach((name, position) => {
      const type =
        annotated ??
        (values.length === names.length ? values[position]! : member(values[0] ?? UNKNOWN, Op.item(position)))
      if (isConstant) this.constantType = type
      if (facts.functionDepth > 0) facts.bind(name.text, type)
      else if (name.text !== "_") this.declare(node, name, isConstant ? "constant" : "variable", { type })
    })
    return UNKNOWN
  }

  private namedClosure(node: SyntaxNode, name: SyntaxNode, literal: SyntaxNode): Expr {
    const decl = this.facts.declare(node, name, "function", { body: literal.field("body") })
    this.facts.within(decl, () => this.signatureAndBody(literal, decl))
    this.facts.bind(name.text, declared(decl.index))
    return UNKNOWN
  }

  private range(node: SyntaxNode): Expr {
    const over = this.visit(node.field("right"))
    node.field("left")?.children.forEach((name, position) => {
      this.facts.bind(name.text, member(over, position === 0 ? Op.key : Op.element))
    })
    return UNKNOWN
  }

  /** In a case that names one type, the variable has that type. */
  private typeSwitch(node: SyntaxNode): Expr {
    this.visit(node.field("initializer"))
    const value = this.visit(node.field("value"))
    for (const clause of node.children.filter(({ type }) => type.endsWith("_case"))) {
      this.facts.block(() => {
        const types = clause.fields("type").map(this.type)
        const alias = node.field("alias")
        if (alias) this.facts.bind(alias.text, types.length === 1 ? types[0]! : value)
        for (const statement of clause.children) if (statement.role !== "type") this.visit(statement)
      })
    }
    return UNKNOWN
  }

  /** To the grammar, `Map[int](items)` is a conversion even where `Map` is a function. */
  private conversion(node: SyntaxNode): Expr {
    const operand = this.visit(node.field("operand"))
    const type = this.type(node.field("type"))
    const isGeneric = node.field("type")?.type === "generic_type" && type.k === "instance"
    return isGeneric ? this.facts.call(node, applied(type.of, type.items), [operand]) : type
  }

  private selector(node: SyntaxNode): Expr {
    return member(this.visit(node.field("operand")), node.field("field")?.text ?? "")
  }

  private call(node: SyntaxNode): Expr {
    const { facts } = this
    const target = node.field("function")
    const nodes = node.field("arguments")?.children ?? []
    if (!target) return UNKNOWN
    const name = target.type === "identifier" ? target.text : undefined
    const local = name && facts.local(name)
    if (name && !local && (name === "new" || name === "make" || BASIC_TYPE.test(name))) {
      const isConversion = BASIC_TYPE.test(name)
      facts.visitAll(nodes.slice(isConversion ? 0 : 1), this.visit)
      return this.type(isConversion ? target : nodes[0])
    }
    const callee = name
      ? facts.name(name)
      : target.type === "selector_expression"
        ? this.selector(target)
        : this.visit(target)
    const args = nodes.map(this.visit)
    // A variable may be given another function at any time, so what it started as proves only the result's type.
    const proven = local && local.k !== "decl" ? functionOf([], call(local, args)) : callee
    return facts.call(
      target.field("field") ?? target,
      applied(proven, node.field("type_arguments")?.children.map(this.type) ?? []),
      args,
    )
  }
}
