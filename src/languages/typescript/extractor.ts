import type { FactsBuilder } from "../builder"
import { builtin, declared, type Expr, functionOf, instance, member, NOTHING, Op, self, UNKNOWN, union } from "../expr"
import { type Declared, Flag, type SymbolKind } from "../facts"
import type { SyntaxNode } from "../syntax"

const FUNCTION_VALUES = new Set(["arrow_function", "function_expression", "generator_function"])
const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  abstract_class_declaration: "class",
  interface_declaration: "interface",
  enum_declaration: "enum",
  type_alias_declaration: "type",
}

export class TypeScriptExtractor {
  private receiver: Expr = UNKNOWN

  constructor(private readonly facts: FactsBuilder) {}

  readonly visit = (node: SyntaxNode | undefined, context?: () => Expr): Expr => {
    if (!node) return UNKNOWN
    const { facts } = this
    if (TYPE_KINDS[node.type]) return this.typeDeclaration(node)
    if (FUNCTION_VALUES.has(node.type))
      return facts.inFunction(() => this.signatureAndBody(node, undefined, context?.()))
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "this":
        return this.receiver
      case "super":
        return member(this.receiver, Op.super)
      case "member_expression":
        return facts.reference(node.field("property") ?? node, this.callee(node))
      case "call_expression":
      case "new_expression":
        return this.call(node)
      case "import_statement":
        return this.import(node)
      case "export_statement":
        return this.export(node)
      case "function_declaration":
      case "generator_function_declaration":
        return this.function(node, node, "function")
      case "method_definition":
      case "method_signature":
      case "abstract_method_signature":
        return this.function(node, node, node.field("name")?.text === "constructor" ? "constructor" : "method")
      case "variable_declarator":
      case "public_field_definition":
      case "property_signature":
        return this.variable(node)
      case "statement_block":
        return facts.block(() => facts.visitAll(node.children, this.visit))
      case "await_expression":
        return member(this.visit(node.children[0]), Op.await)
      case "parenthesized_expression":
      case "non_null_expression":
        return this.visit(node.children[0])
      default:
        return facts.visitAll(node.children, this.visit)
    }
  }

  private type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "type_annotation":
        return this.type(node.children[0])
      case "type_identifier":
      case "identifier":
        return instance(this.facts.use(node))
      case "generic_type":
        return instance(
          this.facts.use(node.children[0]!),
          node.field("type_arguments")?.children.map((arg) => this.type(arg)),
        )
      case "array_type":
        return builtin("Array", this.type(node.children[0]))
      case "union_type":
        return union(node.children.map((option) => this.type(option)))
      case "literal_type":
        return NOTHING
      default:
        return UNKNOWN
    }
  }

  private import(node: SyntaxNode): Expr {
    const { facts } = this
    const module = facts.import(node, facts.module(node.field("source")?.text.slice(1, -1) ?? ""))
    for (const clause of node.child("import_clause")?.children ?? []) {
      if (clause.type === "identifier") facts.alias(clause.text, member(module, "default"))
      else if (clause.type === "namespace_import") facts.alias(clause.children[0]?.text ?? "", module)
      else
        for (const { children } of clause.children)
          facts.alias(children.at(-1)?.text ?? "", member(module, children[0]?.text ?? ""))
    }
    return UNKNOWN
  }

  private export(node: SyntaxNode): Expr {
    const { facts } = this
    const source = node.field("source")
    const module = source && facts.import(node, facts.module(source.text.slice(1, -1)))
    if (module && node.hasToken("*")) facts.alias("*", module, "outside")
    for (const { children } of node.child("export_clause")?.children ?? []) {
      const name = children[0]?.text ?? ""
      facts.alias(children.at(-1)?.text ?? "", module ? member(module, name) : facts.name(name), "outside")
    }
    const value = this.visit(node.field("declaration") ?? node.field("value"))
    if (node.hasToken("default")) facts.alias("default", value, "outside")
    return UNKNOWN
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, body?: SyntaxNode): Declared {
    const statement = node.type === "variable_declarator" ? node.parent! : node
    const exported = statement.parent?.type === "export_statement"
    const flags = exported ? Flag.exported : this.facts.scope < 0 ? Flag.private : 0
    const decl = this.facts.declare(node, name, kind, { flags, body, outer: exported ? statement.parent : statement })
    if (decl.flags & Flag.local && kind !== "method") this.facts.bind(decl.name, declared(decl.index))
    return decl
  }

  private typeDeclaration(node: SyntaxNode): Expr {
    const name = node.field("name")
    if (!name) return UNKNOWN
    const decl = this.declare(node, name, TYPE_KINDS[node.type]!)
    const outer = this.receiver
    this.receiver = self(decl.index)
    this.facts.within(decl, () => {
      const clauses = node.child("class_heritage")?.children ?? [node.child("extends_type_clause") ?? []].flat()
      const bases = clauses.flatMap((clause) => (clause.type.endsWith("_clause") ? clause.children : [clause]))
      decl.bases = bases.filter((base) => base.type !== "type_arguments").map((base) => this.type(base))
      decl.type = node.field("value") && this.type(node.field("value"))
      this.visit(node.field("body"))
    })
    this.receiver = outer
    return declared(decl.index)
  }

  private function(node: SyntaxNode, definition: SyntaxNode, kind: SymbolKind): Expr {
    const name = node.field("name")
    if (!name) return UNKNOWN
    const decl = this.declare(node, name, kind, definition.field("body"))
    this.facts.within(decl, () => this.signatureAndBody(definition, decl))
    return declared(decl.index)
  }

  private signatureAndBody(node: SyntaxNode, decl?: Declared, context: Expr = UNKNOWN): Expr {
    const parameters = node.field("parameters")?.children ?? node.fields("parameter")
    const params = parameters.map((parameter, position) => {
      const name = parameter.field("pattern") ?? parameter
      const type = parameter.field("type") ? this.type(parameter.field("type")) : member(context, Op.param(position))
      this.facts.bind(name.text, type)
      if (decl && parameter.child("accessibility_modifier"))
        this.facts.declare(parameter, name, "field", { parent: decl.parent, type })
      return type
    })
    const body = this.visit(node.field("body"))
    const type = node.field("return_type") ? this.type(node.field("return_type")) : body
    if (decl) Object.assign(decl, { params, type })
    return functionOf(params, type)
  }

  private variable(node: SyntaxNode): Expr {
    const name = node.field("name")
    const value = node.field("value")
    const isField = node.type !== "variable_declarator"
    if (!name || name.type.endsWith("_pattern")) return this.visit(value)
    if (value && FUNCTION_VALUES.has(value.type)) return this.function(node, value, isField ? "method" : "function")
    const annotated = (found: Expr): Expr => (node.field("type") ? this.type(node.field("type")) : found)
    if (this.facts.functionDepth > 0 && !isField) this.facts.bind(name.text, annotated(this.visit(value)))
    else {
      const decl = this.declare(node, name, isField ? "field" : "variable")
      decl.type = this.facts.within(decl, () => annotated(this.visit(value)))
    }
    return UNKNOWN
  }

  private callee(node: SyntaxNode): Expr {
    if (node.type === "identifier") return this.facts.name(node.text)
    if (node.type !== "member_expression") return this.visit(node)
    return member(this.visit(node.field("object")), node.field("property")?.text ?? "")
  }

  private call(node: SyntaxNode): Expr {
    const target = node.field("function") ?? node.field("constructor")
    if (!target) return UNKNOWN
    const callee = this.callee(target)
    const args = this.facts.arguments(callee, node.field("arguments")?.children ?? [], this.visit)
    return this.facts.call(target.field("property") ?? target, callee, args)
  }
}
