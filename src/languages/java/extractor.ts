import { builtin, declared, type Expr, instance, lookup, member, Op, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions } from "../legacy-builder"
import { JavaExpressions } from "./expressions"
import { packageSpace } from "./rules"
import { arrayOf, localTypeKey } from "./types"

const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  record_declaration: "class",
  interface_declaration: "interface",
  annotation_type_declaration: "interface",
  enum_declaration: "enum",
}

export class JavaExtractor extends JavaExpressions {
  private space = ""

  file(root: SyntaxNode): void {
    this.space = packageSpace(root.child("package_declaration")?.children.at(-1)?.text ?? "")
    this.facts.spaces.push(this.space)
    this.visitChildren(root)
  }

  protected statement(node: SyntaxNode): void {
    const { facts } = this
    switch (node.type) {
      case "import_declaration":
        this.import(node)
        break
      case "method_declaration":
      case "annotation_type_element_declaration":
      case "constructor_declaration":
      case "compact_constructor_declaration":
        this.method(node)
        break
      case "field_declaration":
      case "constant_declaration":
        this.fields(node)
        break
      case "enum_constant":
        this.enumConstant(node)
        break
      case "local_variable_declaration":
        for (const declarator of node.fields("declarator")) this.local(node, declarator)
        break
      case "resource":
        this.local(node, node)
        break
      case "catch_formal_parameter":
        facts.bind(node.field("name")?.text ?? "", this.types.read(node.child("catch_type")))
        break
      case "type_pattern":
      case "record_pattern_component":
        facts.bind(node.children.at(-1)?.text ?? "", this.types.read(node.children[0]))
        break
      case "enhanced_for_statement":
        facts.block(() => {
          this.local(node, node)
          this.visit(node.field("body"))
        })
        break
      case "return_statement":
        this.returning.values.push(this.visit(node.children[0], this.returning.context))
        break
      case "block":
      case "for_statement":
      case "catch_clause":
      case "switch_block":
      case "try_with_resources_statement":
        facts.inFunction(() => this.visitChildren(node))
        break
      case "element_value_pair":
        this.visit(node.field("value"))
        break
      case "package_declaration":
      case "module_declaration":
      case "break_statement":
      case "continue_statement":
        break
      default:
        if (node.type in TYPE_KINDS) this.type(node)
        else this.visitChildren(node)
    }
  }

  private visitChildren(node: SyntaxNode | undefined): void {
    for (const child of node?.children ?? []) this.visit(child)
  }

  private import(node: SyntaxNode): void {
    const [path] = node.children
    if (!path) return
    const name = path.field("name")?.text ?? path.text
    const imported = this.facts.import(node, this.facts.module(path.text))
    if (node.child("asterisk")) this.facts.alias("*", imported)
    else if (node.hasToken("static")) this.facts.alias(name, member(lookup(path.field("scope")?.text ?? ""), name))
    else this.facts.alias(name, lookup(path.text))
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const modifiers = node.child("modifiers")
    const isPublic =
      this.facts.enclosing?.kind === "interface" || modifiers?.hasToken("public") || modifiers?.hasToken("protected")
    const flags =
      (options.flags ?? 0) |
      (isPublic ? Flag.exported : 0) |
      (modifiers?.hasToken("static") ? Flag.static : 0) |
      (modifiers?.children.some(({ text }) => text !== "@Override") ? Flag.decorated : 0)
    return this.facts.declare(node, name, kind, { ...options, flags })
  }

  private type(node: SyntaxNode): void {
    const { facts, types } = this
    const name = node.field("name")
    if (!name) return
    const decl = this.declare(node, name, TYPE_KINDS[node.type]!, { space: facts.scope < 0 ? this.space : undefined })
    if (facts.functionDepth > 0 && facts.enclosing?.kind !== "class") {
      facts.bind(name.text, declared(decl.index))
      facts.bind(localTypeKey(name.text), declared(decl.index))
    }
    facts.block(() => {
      decl.typeParams = types.bindParameters(node)
      const interfaces = (node.field("interfaces") ?? node.child("extends_interfaces"))?.children[0]?.children ?? []
      decl.bases = [...node.fields("superclass"), ...interfaces].map(types.read)
      if (decl.kind === "enum") decl.bases.unshift(builtin("Enum", self(decl.index)))
      facts.within(decl, () => {
        this.visit(node.child("modifiers"))
        this.recordComponents(node)
        this.visitChildren(node.field("body"))
      })
    })
  }

  /** Each is a field, and an accessor unless the record declares its own. */
  private recordComponents(record: SyntaxNode): void {
    const members = record.field("body")?.children ?? []
    for (const component of record.field("parameters")?.children ?? []) {
      const name = component.field("name")
      if (!name) continue
      const type = this.types.read(component.field("type"))
      const isDeclared = members.some(
        (method) => method.field("name")?.text === name.text && method.field("parameters")?.children.length === 0,
      )
      if (!isDeclared) this.declare(component, name, "method", { type, params: [], flags: Flag.exported })
      this.declare(component, name, "field", { type })
    }
  }

  protected anonymousClass(body: SyntaxNode, name: SyntaxNode, base: Expr): Expr {
    const written = name.text.replace(/<[\s\S]*/, "").replace(/.*\./, "")
    const decl = this.facts.declare(body.parent!, name, "class", {
      name: `new ${written}`,
      flags: Flag.local,
      bases: [base],
      body,
    })
    this.facts.within(decl, () => this.visitChildren(body))
    return instance(declared(decl.index))
  }

  private method(node: SyntaxNode): void {
    const name = node.field("name")
    if (!name) return
    const body = node.field("body")
    const list = node.field("parameters") ?? node.parent?.parent?.field("parameters")
    const flags =
      (body || node.child("modifiers")?.hasToken("native") ? 0 : Flag.abstract) |
      (list?.child("spread_parameter") ? Flag.variadic : 0)
    const decl = this.declare(node, name, node.type.includes("constructor") ? "constructor" : "method", { flags })
    this.facts.within(decl, () => {
      this.visit(node.child("modifiers"))
      decl.typeParams = this.types.bindParameters(node)
      decl.params = this.bindParameters(list)
      const result = this.types.read(node.field("type"))
      decl.type = result
      this.visit(node.child("throws"))
      this.body(body, () => result)
    })
  }

  protected bindParameters(list: SyntaxNode | undefined): Expr[] {
    return (list?.children ?? []).flatMap((parameter) => {
      if (parameter.type === "receiver_parameter") return []
      const spread = parameter.child("variable_declarator")
      const written = parameter.field("type") ?? parameter.children.find(({ type }) => type !== "modifiers")
      const type = this.types.withDimensions(this.types.read(written), parameter)
      this.facts.bind((spread ?? parameter).field("name")?.text ?? "", spread ? arrayOf(type) : type)
      return type
    })
  }

  private fields(node: SyntaxNode): void {
    const modifiers = node.child("modifiers")
    const isConstant =
      node.type === "constant_declaration" || (modifiers?.hasToken("static") && modifiers.hasToken("final"))
    const written = this.types.read(node.field("type"))
    this.visit(modifiers)
    for (const declarator of node.fields("declarator")) {
      const type = this.types.withDimensions(written, declarator)
      const decl = this.declare(node, declarator.field("name") ?? declarator, isConstant ? "constant" : "field", {
        type,
      })
      const value = declarator.field("value")
      if (value) this.facts.within(decl, () => this.visit(value, () => type))
    }
  }

  private enumConstant(node: SyntaxNode): void {
    const name = node.field("name")
    if (!name || this.facts.scope < 0) return
    const type = self(this.facts.scope)
    const decl = this.declare(node, name, "variant", { type, flags: Flag.static | Flag.exported })
    this.facts.within(decl, () => {
      if (node.field("arguments")) this.call(name, member(type, Op.class), node)
      const body = node.field("body")
      if (body) this.anonymousClass(body, name, type)
    })
  }

  private local(declaration: SyntaxNode, declarator: SyntaxNode): void {
    const written = declaration.field("type")
    const annotated =
      written?.text === "var" ? undefined : this.types.withDimensions(this.types.read(written), declarator)
    const value = this.visit(declarator.field("value"), () => annotated ?? UNKNOWN)
    const inferred = declaration.type === "enhanced_for_statement" ? member(value, Op.element) : value
    this.facts.bind(declarator.field("name")?.text ?? "", annotated ?? inferred)
  }
}
