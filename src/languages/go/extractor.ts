import type { DeclareOptions, FactsBuilder } from "../builder"
import { builtin, type Expr, functionOf, instance, member, Op, tuple, UNKNOWN } from "../expr"
import { type Declared, Flag, type SymbolKind } from "../facts"
import { folderOf } from "../paths"
import type { SyntaxNode } from "../syntax"
import { packageSpace } from "./rules"

export class GoExtractor {
  private space = ""

  constructor(private readonly facts: FactsBuilder) {}

  file(root: SyntaxNode): void {
    const external = root.child("package_clause")?.text.endsWith("_test")
    this.space = packageSpace(folderOf(this.facts.path)) + (external ? " test" : "")
    this.facts.spaces.push(this.space)
    this.visit(root)
  }

  private readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts } = this
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "selector_expression":
        return facts.reference(node.field("field") ?? node, this.callee(node))
      case "call_expression":
        return this.call(node)
      case "import_spec":
        return this.import(node)
      case "function_declaration":
      case "method_declaration":
      case "method_elem":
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
      case "block":
      case "if_statement":
      case "for_statement":
      case "expression_switch_statement":
      case "expression_case":
      case "communication_case":
        return facts.block(() => facts.visitAll(node.children, this.visit))
      case "composite_literal":
      case "type_assertion_expression":
      case "type_conversion_expression":
        this.visit(node.field("body") ?? node.field("operand"))
        return this.type(node.field("type"))
      case "unary_expression": {
        const operand = this.visit(node.field("operand"))
        return node.hasToken("<-") ? member(operand, Op.element) : operand
      }
      case "index_expression":
        this.visit(node.field("index"))
        return member(this.visit(node.field("operand")), Op.index)
      case "parenthesized_expression":
        return this.visit(node.children[0])
      default:
        return facts.visitAll(node.children, this.visit)
    }
  }

  private type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "type_identifier":
      case "identifier":
        return instance(this.facts.use(node))
      case "qualified_type": {
        const from = this.facts.name(node.field("package")?.text ?? "")
        return instance(this.facts.reference(node, member(from, node.field("name")?.text ?? "")))
      }
      case "pointer_type":
      case "parenthesized_type":
      case "type_elem":
        return this.type(node.children[0])
      case "generic_type":
        return this.type(node.field("type"))
      case "slice_type":
      case "array_type":
        return builtin("slice", this.type(node.field("element")))
      case "map_type":
        return builtin("map", this.type(node.field("key")), this.type(node.field("value")))
      case "channel_type":
        return builtin("chan", this.type(node.field("value")))
      case "function_type":
        return this.facts.block(() => this.signatureAndBody(node))
      default:
        return UNKNOWN
    }
  }

  private import(node: SyntaxNode): Expr {
    const path = node.field("path")?.text.slice(1, -1) ?? ""
    const name = node.field("name")?.text ?? path.replace(/[/.]v\d+$/, "").replace(/.*\/(go-)?/, "")
    this.facts.alias(name === "." ? "*" : name, this.facts.import(node, this.facts.module(path)))
    return UNKNOWN
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const flags = /^\p{Lu}/u.test(name.text) ? Flag.exported : 0
    const outer = node.parent?.children.length === 1 && node.parent.parent ? node.parent : node
    return this.facts.declare(node, name, kind, {
      flags,
      outer,
      space: this.facts.scope < 0 ? this.space : undefined,
      ...options,
    })
  }

  private function(node: SyntaxNode): Expr {
    const name = node.field("name")
    if (!name) return UNKNOWN
    const receiver = node.field("receiver")
    const owner = receiver?.children[0]?.field("type")?.text.match(/[\p{L}\p{N}_]+/u)?.[0]
    const placement = owner ? { container: owner, space: `${this.space}.${owner}` } : {}
    const decl = this.declare(node, name, node.type === "function_declaration" ? "function" : "method", {
      outer: node,
      ...placement,
    })
    this.facts.within(decl, () => {
      this.parameters(receiver)
      this.signatureAndBody(node, decl)
    })
    return UNKNOWN
  }

  private signatureAndBody(node: SyntaxNode, decl?: Declared): Expr {
    const params = this.parameters(node.field("parameters"))
    const written = node.field("result")
    const results = written?.type === "parameter_list" ? this.parameters(written) : [this.type(written)]
    const type = results.length === 1 ? results[0]! : tuple(results)
    if (decl) Object.assign(decl, { params, type })
    this.visit(node.field("body"))
    return functionOf(params, type)
  }

  private parameters(list: SyntaxNode | undefined): Expr[] {
    return (list?.children ?? []).flatMap((parameter) => {
      const written = this.type(parameter.field("type"))
      const type = parameter.hasToken("...") ? builtin("slice", written) : written
      const names = parameter.fields("name")
      for (const name of names) this.facts.bind(name.text, type)
      return names.length > 0 ? names.map(() => type) : [type]
    })
  }

  private typeDeclaration(node: SyntaxNode): Expr {
    const name = node.field("name")
    const type = node.field("type")
    if (!name || !type) return UNKNOWN
    const kind = type.type === "struct_type" ? "struct" : type.type === "interface_type" ? "interface" : "type"
    const decl = this.declare(node, name, kind, { opens: `${this.space}.${name.text}`, bases: [] })
    this.facts.within(decl, () => {
      if (kind === "type") decl.type = this.type(type)
      for (const entry of (kind === "struct" ? type.children[0] : kind === "interface" ? type : undefined)?.children ??
        []) {
        if (entry.type === "method_elem") this.function(entry)
        else if (entry.field("name")) this.variables(entry, entry.fields("name"), undefined)
        else decl.bases!.push(this.type(entry.field("type") ?? entry))
      }
    })
    return UNKNOWN
  }

  private variables(node: SyntaxNode, names: SyntaxNode[], written: SyntaxNode | undefined): Expr {
    const annotated = node.field("type") && this.type(node.field("type"))
    const values = (written?.type === "expression_list" ? written.children : [written]).map(this.visit)
    names.forEach((name, position) => {
      const type =
        annotated ?? (values.length === names.length ? values[position]! : member(values[0]!, Op.item(position)))
      const kind = node.type === "field_declaration" ? "field" : node.type === "const_spec" ? "constant" : "variable"
      if (this.facts.functionDepth > 0 && kind !== "field") this.facts.bind(name.text, type)
      else if (name.text !== "_") this.declare(node, name, kind, { type })
    })
    return UNKNOWN
  }

  private range(node: SyntaxNode): Expr {
    const over = this.visit(node.field("right"))
    node.field("left")?.children.forEach((name, position) => {
      this.facts.bind(name.text, member(over, position === 0 ? Op.key : Op.element))
    })
    return UNKNOWN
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
    if (target.type === "identifier" && (target.text === "new" || target.text === "make")) {
      this.facts.visitAll(args.slice(1), this.visit)
      return this.type(args[0])
    }
    return this.facts.call(target.field("field") ?? target, this.callee(target), args.map(this.visit))
  }
}
