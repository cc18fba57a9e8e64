import type { DeclareOptions, FactsBuilder } from "../builder"
import { declared, type Expr, member, Op, typeParam, UNKNOWN } from "../expr"
import { type Declared, Flag, type SymbolKind } from "../facts"
import { folderOf } from "../paths"
import type { SyntaxNode } from "../syntax"
import { GoExpressions } from "./expressions"
import { INTERFACE_METHODS } from "./interfaces"
import { nameSpace, packageSpace } from "./packages"
import { isInDefaultBuild } from "./platforms"
import { GoTypes } from "./types"

export class GoDeclarations {
  private readonly types: GoTypes
  private readonly expressions: GoExpressions
  private space = ""
  private buildFlag = 0

  constructor(private readonly facts: FactsBuilder) {
    this.types = new GoTypes(facts)
    this.expressions = new GoExpressions(facts, this.types, (node) => this.declaration(node))
  }

  file(root: SyntaxNode): void {
    const { path, source, spaces } = this.facts
    const clause = root.child("package_clause")
    const name = clause?.children[0]?.text ?? ""
    this.space = packageSpace(folderOf(path)) + (name.endsWith("_test") ? " test" : "")
    this.buildFlag = isInDefaultBuild(path, source.slice(0, clause?.start ?? 0)) ? 0 : Flag.inactive
    spaces.push(this.space, nameSpace(name))
    this.expressions.visit(root)
  }

  private declaration(node: SyntaxNode): void {
    const name = node.field("name")
    if (node.type === "import_spec") this.import(node)
    else if (node.type === "const_declaration") this.constants(node)
    else if (node.type === "var_spec") this.variables(node, node.fields("name"), node.field("value"))
    else if (node.field("left")) this.variables(node, node.field("left")!.children, node.field("right"))
    else if (name && node.type.startsWith("type_")) this.namedType(node, name)
    else if (name) this.function(node, name)
    else this.expressions.visit(node.field("right"))
  }

  private import(node: SyntaxNode): void {
    const path = node.field("path")?.text.slice(1, -1) ?? ""
    const name = node.field("name")?.text ?? path.replace(/[/.]v\d+$/, "").replace(/.*\/(go-)?/, "")
    this.facts.alias(name === "." ? "*" : name, this.facts.import(node, this.facts.module(path)))
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const { facts } = this
    const flags = (/^\p{Lu}/u.test(name.text) ? Flag.exported : 0) | this.buildFlag | (options.flags ?? 0)
    // The comment of `type T struct` stands before the keyword.
    const outer =
      node.type.endsWith("_spec") || node.type === "type_alias"
        ? node.parent!.hasToken("(")
          ? node
          : node.parent!
        : node
    const space = facts.scope < 0 && facts.functionDepth === 0 ? this.space : undefined
    return facts.declare(node, name, kind, { outer, space, ...options, flags })
  }

  private function(node: SyntaxNode, name: SyntaxNode, options: DeclareOptions = {}): void {
    const { facts, types } = this
    const receiver = node.field("receiver")
    const [holder, ...typeParams] = receiver?.children[0]?.field("type")?.text.match(/[\p{L}\p{N}_]+/gu) ?? []
    const placement = holder ? { container: holder, space: `${this.space}.${holder}` } : options
    const decl = this.declare(node, name, node.type === "function_declaration" ? "function" : "method", placement)
    facts.within(decl, () => {
      for (const parameter of typeParams) facts.bind(parameter, typeParam(parameter))
      const [self] = types.parameters(receiver)
      decl.owner = self
      decl.typeParams = types.bindTypeParameters(node)
      this.signatureAndBody(node, decl)
    })
  }

  private signatureAndBody(node: SyntaxNode, decl: Declared): void {
    const { items, of } = this.types.signature(node)
    decl.params = items
    decl.type = of
    this.expressions.visit(node.field("body"))
  }

  private namedType(node: SyntaxNode, name: SyntaxNode): void {
    const { facts, types } = this
    const type = node.field("type")
    const kind = type?.type === "struct_type" ? "struct" : type?.type === "interface_type" ? "interface" : "type"
    const hasMethods = node.type !== "type_alias" && facts.functionDepth === 0
    const decl = this.declare(node, name, kind, { opens: hasMethods ? `${this.space}.${name.text}` : undefined })
    if (facts.functionDepth > 0) facts.bind(decl.name, declared(decl.index))
    facts.within(decl, () => {
      decl.typeParams = types.bindTypeParameters(node)
      if (kind === "type") decl.type = types.type(type)
      else if (kind === "struct") for (const field of type!.children[0]?.children ?? []) this.field(field, decl)
      else this.interfaceBody(type!, decl)
    })
  }

  private field(node: SyntaxNode, holder: Declared): void {
    const written = node.field("type")
    const type = this.types.type(written)
    const names = node.fields("name")
    if (names.length === 0 && written) {
      const named = written.field("type") ?? written
      names.push(named.field("name") ?? named)
      holder.bases = [...(holder.bases ?? []), type]
    }
    for (const name of names) this.declare(node, name, "field", { type })
  }

  private interfaceBody(body: SyntaxNode, holder: Declared): void {
    const methods = body.children.filter((entry) => entry.field("name"))
    // The longest name is likely to be the rarest.
    const longest = Math.max(...methods.map((method) => method.field("name")!.text.length))
    const telling = methods.find((method) => method.field("name")!.text.length === longest)
    for (const method of methods)
      this.function(method, method.field("name")!, {
        flags: Flag.abstract,
        space: method === telling ? INTERFACE_METHODS : undefined,
      })
    holder.bases = body.children.filter((entry) => !entry.field("name")).map(this.types.type)
  }

  /** A constant without a value repeats the one before it. */
  private constants(group: SyntaxNode): void {
    let previous: Expr | undefined
    for (const spec of group.children)
      previous = this.variables(
        spec,
        spec.fields("name"),
        spec.field("value"),
        spec.field("value") ? undefined : previous,
      )
  }

  /** Returns the first one's value. */
  private variables(node: SyntaxNode, names: SyntaxNode[], written: SyntaxNode | undefined, repeated?: Expr): Expr {
    const { facts } = this
    const nodes = written?.type === "expression_list" ? written.children : written ? [written] : []
    const [name] = names
    if (name && names.length === 1 && nodes[0]?.type === "func_literal" && name.text !== "_") {
      const decl = this.declare(node, name, "function", { body: nodes[0].field("body") })
      facts.within(decl, () => this.signatureAndBody(nodes[0]!, decl))
      if (facts.functionDepth > 0) facts.bind(decl.name, declared(decl.index))
      return UNKNOWN
    }
    const kind = node.type === "const_spec" ? "constant" : "variable"
    const decls =
      facts.functionDepth > 0
        ? []
        : names.map((each) => (each.text === "_" ? undefined : this.declare(node, each, kind)))
    const read = (): Expr[] => {
      const annotated = node.field("type") ? this.types.type(node.field("type")) : repeated
      const values = nodes.map(this.expressions.visit)
      return names.map(
        (_, at) =>
          annotated ?? (values.length === names.length ? values[at]! : member(values[0] ?? UNKNOWN, Op.item(at))),
      )
    }
    const values = decls[0] ? facts.within(decls[0], read) : read()
    for (const [at, value] of values.entries()) {
      if (facts.functionDepth > 0) facts.bind(names[at]!.text, value)
      else if (decls[at]) decls[at].type = value
    }
    return values[0] ?? UNKNOWN
  }
}
