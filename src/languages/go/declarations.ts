import {
  builtin,
  declared,
  type Expr,
  functionOf,
  instance,
  member,
  record,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import { folderOf } from "../../platform/paths"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions, FactsBuilder } from "../legacy-builder"
import { INTERFACE_SPACE } from "./interfaces"
import { packageSpace } from "./packages"
import { isBuilt } from "./platforms"

/** Walks types and functions. `GoExtractor` adds statements and expressions. */
export abstract class GoDeclarations {
  protected readonly space: string
  private readonly buildFlags: number

  constructor(
    protected readonly facts: FactsBuilder,
    protected readonly packageName: string,
  ) {
    this.space = packageSpace(folderOf(facts.path)) + (packageName.endsWith("_test") ? " test" : "")
    this.buildFlags = isBuilt(facts.path, facts.source) ? 0 : Flag.inactive
  }

  protected abstract readonly visit: (node: SyntaxNode | undefined) => Expr

  protected readonly type = (node: SyntaxNode | undefined): Expr => {
    switch (node?.type) {
      case "type_identifier":
      case "identifier":
      case "selector_expression":
      case "qualified_type":
      case "generic_type": {
        const named = this.named(node.field("type") ?? node)
        return named.k === "param" ? named : instance(named, node.field("type_arguments")?.children.map(this.type))
      }
      case "pointer_type":
      case "parenthesized_type":
      case "negated_type":
        return this.type(node.children[0])
      case "type_elem":
      case "type_constraint":
        return union(node.children.map(this.type))
      case "slice_type":
      case "array_type":
      case "implicit_length_array_type":
        return builtin("slice", this.type(node.field("element")))
      case "map_type":
        return builtin("map", this.type(node.field("key")), this.type(node.field("value")))
      case "channel_type":
        return builtin("chan", this.type(node.field("value")))
      case "function_type":
        return this.facts.block(() => this.signatureAndBody(node))
      case "struct_type":
        return this.anonymousStruct(node)
      case "interface_type":
        return this.anonymousInterface(node)
      default:
        return UNKNOWN
    }
  }

  private named(node: SyntaxNode): Expr {
    const [from, name] = node.children
    return from && name
      ? this.facts.reference(node, member(this.facts.name(from.text), name.text))
      : this.facts.use(node)
  }

  private anonymousStruct(node: SyntaxNode): Expr {
    const fields = (node.children[0]?.children ?? []).map((field) => ({ field, type: this.type(field.field("type")) }))
    const named = fields.flatMap(({ field, type }) => fieldNames(field).map(({ text }) => ({ text, type })))
    const embedded = fields.filter(({ field }) => !field.field("name")).map(({ type }) => type)
    return union([
      record(
        named.map(({ text }) => text),
        named.map(({ type }) => type),
      ),
      ...embedded,
    ])
  }

  private anonymousInterface(node: SyntaxNode): Expr {
    if (!node.child("method_elem"))
      return node.children.length > 0 ? union(node.children.map(this.type)) : builtin("any")
    const decl = this.facts.declare(node, node, "interface", { name: "interface", flags: Flag.local })
    this.facts.within(decl, () => this.interfaceMembers(node, decl))
    return instance(declared(decl.index))
  }

  protected declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const flags = (options.flags ?? 0) | this.buildFlags | (/^\p{Lu}/u.test(name.text) ? Flag.exported : 0)
    const isOnlySpec = node.parent?.children.length === 1 && node.parent.type.endsWith("_declaration")
    const space = this.facts.scope < 0 && this.facts.functionDepth === 0 ? this.space : undefined
    return this.facts.declare(node, name, kind, { outer: isOnlySpec ? node.parent : node, space, ...options, flags })
  }

  protected function(node: SyntaxNode, options: DeclareOptions = {}): Expr {
    const name = node.field("name")
    if (!name) return UNKNOWN
    const receiver = node.field("receiver")
    const written = receiver?.children[0]?.field("type")?.text ?? ""
    const [owner, ...typeParams] = written.match(/[\p{L}\p{N}_]+/gu) ?? []
    const placement = owner ? { container: owner, space: `${this.space}.${owner}` } : {}
    const flags = node.field("parameters")?.child("variadic_parameter_declaration") ? Flag.variadic : 0
    const kind = node.type === "function_declaration" ? "function" : "method"
    const decl = this.declare(node, name, kind, { ...placement, ...options, flags: flags | (options.flags ?? 0) })
    this.facts.within(decl, () => {
      for (const typeName of typeParams) this.facts.bind(typeName, typeParam(typeName))
      decl.owner = this.parameters(receiver)[0]
      decl.typeParams = this.typeParameters(node)
      this.signatureAndBody(node, decl)
    })
    return UNKNOWN
  }

  protected signatureAndBody(node: SyntaxNode, decl?: Declared): Expr {
    // A parameter does not hide a package or type of its name from the rest of the signature.
    const bindings: [string, Expr][] = []
    const params = this.parameters(node.field("parameters"), bindings)
    const written = node.field("result")
    const results =
      written?.type === "parameter_list" ? this.parameters(written, bindings) : written ? [this.type(written)] : []
    const type = results.length === 1 ? results[0]! : tuple(results)
    for (const [name, value] of bindings) this.facts.bind(name, value)
    if (decl) Object.assign(decl, { params, type })
    this.visit(node.field("body"))
    return functionOf(params, type)
  }

  private parameters(list: SyntaxNode | undefined, deferred?: [string, Expr][]): Expr[] {
    return (list?.children ?? []).flatMap((parameter) => {
      const type = this.type(parameter.field("type"))
      const value = parameter.hasToken("...") ? builtin("slice", type) : type
      const names = parameter.fields("name")
      for (const { text } of names) {
        if (deferred) deferred.push([text, value])
        else this.facts.bind(text, value)
      }
      return names.length > 0 ? names.map(() => type) : [type]
    })
  }

  private typeParameters(node: SyntaxNode): string[] | undefined {
    const parameters = node.field("type_parameters")?.children
    const names = parameters?.flatMap((parameter) => parameter.fields("name").map(({ text }) => text))
    for (const name of names ?? []) this.facts.bind(name, typeParam(name)) // a constraint may mention any of them
    for (const parameter of parameters ?? []) {
      const bound = this.type(parameter.field("type"))
      for (const { text } of parameter.fields("name")) this.facts.bind(text, typeParam(text, bound))
    }
    return names
  }

  protected typeDeclaration(node: SyntaxNode): Expr {
    const { facts } = this
    const [name, type] = [node.field("name"), node.field("type")]
    if (!name || !type) return UNKNOWN
    const kind = type.type === "struct_type" ? "struct" : type.type === "interface_type" ? "interface" : "type"
    const hasMethods = node.type === "type_spec" && kind !== "interface" && facts.functionDepth === 0
    const decl = this.declare(node, name, kind, { opens: hasMethods ? `${this.space}.${name.text}` : undefined })
    if (facts.functionDepth > 0) facts.bind(name.text, declared(decl.index))
    facts.within(decl, () => {
      decl.typeParams = this.typeParameters(node)
      if (kind === "struct") this.structMembers(type, decl)
      else if (kind === "interface") this.interfaceMembers(type, decl)
      else decl.type = this.type(type)
    })
    return UNKNOWN
  }

  private structMembers(struct: SyntaxNode, decl: Declared): void {
    for (const field of struct.children[0]?.children ?? []) {
      const type = this.type(field.field("type"))
      if (!field.field("name")) decl.bases = [...(decl.bases ?? []), type]
      for (const name of fieldNames(field)) this.declare(field, name, "field", { type })
    }
  }

  private interfaceMembers(node: SyntaxNode, decl: Declared): void {
    const methods = node.children.filter(({ type }) => type === "method_elem")
    const lengthOf = (method: SyntaxNode): number => method.field("name")?.text.length ?? 0
    const rarest =
      decl.flags & Flag.local ? undefined : methods.toSorted((one, other) => lengthOf(other) - lengthOf(one))[0]
    decl.bases = node.children.filter(({ type }) => type === "type_elem").map(this.type)
    for (const method of methods)
      this.function(method, { flags: Flag.abstract, space: method === rarest ? INTERFACE_SPACE : undefined })
  }
}

/** An embedded field is named after its type. */
function fieldNames(field: SyntaxNode): SyntaxNode[] {
  if (field.field("name")) return field.fields("name")
  const written = field.field("type")
  const type = written?.field("type") ?? written
  return type ? [type.field("name") ?? type] : []
}
