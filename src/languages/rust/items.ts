import { builtin, declared, type Expr, functionOf, record, self, typeParam, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions, FactsBuilder } from "../legacy-builder"
import { RustExpressions } from "./expressions"
import { implSpace, MACROS } from "./rules"
import { RustTypes } from "./types"
import { declareUse } from "./uses"

const TYPE_KINDS: Record<string, SymbolKind> = {
  struct_item: "struct",
  union_item: "struct",
  enum_item: "enum",
  trait_item: "trait",
}
/** Of twins under `cfg`, these are the ones that a usual build leaves out. */
const UNUSUAL_BUILD = /^#\[cfg\((not\((feature|unix)|windows|target_os = "(?!linux))/

export class RustItems {
  private readonly types: RustTypes
  private readonly expressions: RustExpressions
  /** Those of the item that is being declared. */
  private attributes: string[] = []

  constructor(private readonly facts: FactsBuilder) {
    this.types = new RustTypes(facts)
    this.expressions = new RustExpressions(facts, this.types, (block) => this.body(block))
  }

  /** A file, module or block. Items are visible throughout it, so they come first. Returns its last expression. */
  body(node: SyntaxNode | undefined): Expr {
    const statements: SyntaxNode[] = []
    let attributes: string[] = []
    for (const child of node?.children ?? []) {
      if (child.type === "attribute_item") attributes.push(child.text)
      else {
        this.attributes = attributes
        if (!this.item(child)) statements.push(child)
        attributes = []
      }
    }
    return statements.reduce((_, statement) => this.expressions.visit(statement), UNKNOWN)
  }

  private item(node: SyntaxNode): boolean {
    const name = node.field("name")
    if (node.type === "use_declaration") declareUse(this.facts, node.field("argument"))
    else if (node.type === "impl_item") this.impl(node)
    else if (node.type === "foreign_mod_item") this.body(node.field("body"))
    else if (!name || !/_item$|^(macro_definition|associated_type|extern_crate_declaration)$/.test(node.type))
      return false
    else if (node.type.startsWith("function")) this.function(node, name)
    else if (TYPE_KINDS[node.type]) this.nominalType(node, name)
    else if (node.type === "mod_item") this.module(node, name)
    else if (node.type === "macro_definition") this.declare(node, name, "macro", { space: MACROS })
    else if (node.type === "extern_crate_declaration") {
      const alias = node.field("alias")
      if (alias)
        this.facts.alias(
          alias.text,
          name.text === "self" ? this.facts.module("crate") : this.facts.lookup(name.text),
          "both",
        )
    } else this.typed(node, name)
    return true
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const { facts, attributes } = this
    const holder = facts.enclosing
    const isMember = holder?.kind === "impl" || holder?.kind === "trait" || kind === "field" || kind === "variant"
    const inherits =
      holder?.kind === "impl"
        ? holder.bases !== undefined
        : kind !== "field" && isMember && holder!.flags & Flag.exported
    const isPublic =
      inherits || node.child("visibility_modifier")?.text === "pub" || attributes.includes("#[macro_export]")
    const flags =
      (options.flags ?? 0) |
      (isPublic ? Flag.exported : 0) |
      (attributes.some((text) => !/^#\[(cfg|inline|allow|doc|derive|must_use)/.test(text)) ? Flag.decorated : 0) |
      (attributes.some((text) => UNUSUAL_BUILD.test(text)) ? Flag.inactive : 0)
    const decl = facts.declare(node, name, kind, {
      space: holder?.kind === "impl" ? holder.space : undefined,
      ...options,
      flags,
    })
    if (facts.functionDepth > 0 && !isMember && kind !== "impl" && kind !== "macro")
      facts.bind(decl.name, declared(decl.index))
    this.attributes = []
    return decl
  }

  private module(node: SyntaxNode, name: SyntaxNode): void {
    const { facts } = this
    if (node.field("body")) facts.within(this.declare(node, name, "module"), () => this.body(node.field("body")))
    else {
      const path = this.attributes.map((text) => text.match(/^#\[path\s*=\s*"(.+)"/)?.[1]).find(Boolean)
      const file = facts.import(node, facts.module(path ? `path ${path}` : `mod ${name.text}`))
      facts.alias(name.text, { k: "lookup", name: "module", items: [file] }, "both")
    }
  }

  /** A constant, a static, an alias or an associated type. */
  private typed(node: SyntaxNode, name: SyntaxNode): void {
    const kind = node.type === "const_item" ? "constant" : node.type === "static_item" ? "variable" : "type"
    const decl = this.declare(node, name, kind)
    this.facts.within(decl, () => {
      decl.typeParams = this.types.bindParameters(node)
      decl.type = this.types.type(node.field("type") ?? node.field("bounds"))
      this.expressions.visit(node.field("value"))
    })
  }

  private nominalType(node: SyntaxNode, name: SyntaxNode): void {
    const { facts, types } = this
    const decl = this.declare(node, name, TYPE_KINDS[node.type]!, { opens: implSpace(name.text) })
    const body = node.field("body")
    facts.within(decl, () => {
      decl.typeParams = types.bindParameters(node)
      facts.bind("Self", decl.kind === "trait" ? typeParam("Self", self(decl.index)) : self(decl.index))
      decl.bases = node
        .field("bounds")
        ?.children.flatMap((bound) => (bound.type === "lifetime" ? [] : types.type(bound)))
      if (decl.kind === "trait") this.body(body)
      else if (decl.kind === "enum") for (const variant of body?.children ?? []) this.variant(variant, decl)
      else
        for (const field of fieldsOf(body))
          this.declare(field.node, field.at, "field", { name: field.name, type: types.type(field.type) })
    })
  }

  /** A tuple variant is a function to its enum, and one with named fields a record of them. */
  private variant(node: SyntaxNode, holder: Declared): void {
    const [name, body] = [node.field("name"), node.field("body")]
    if (!name) return
    const fields = fieldsOf(body)
    const types = fields.map((field) => this.types.type(field.type))
    const type = !body
      ? self(holder.index)
      : body.type === "field_declaration_list"
        ? record(
            fields.map((field) => field.name),
            types,
          )
        : functionOf(types, self(holder.index))
    this.declare(node, name, "variant", { type })
  }

  private impl(node: SyntaxNode): void {
    const { facts, types } = this
    const [written, trait, body] = [node.field("type"), node.field("trait"), node.field("body")]
    if (!written) return
    const name = nameOfType(written)
    const decl = this.declare(node, name, "impl", { space: implSpace(name.type === "array_type" ? "Vec" : name.text) })
    facts.within(decl, () => {
      decl.typeParams = types.bindParameters(node)
      decl.owner = types.type(written)
      facts.bind("Self", self(decl.index))
      const item =
        trait?.text === "Iterator" ? body?.children.find((child) => child.field("name")?.text === "Item") : undefined
      decl.bases = trait && [item ? builtin("Iterator", types.type(item.field("type"))) : types.type(trait)]
      this.body(body)
    })
  }

  private function(node: SyntaxNode, name: SyntaxNode): void {
    const { facts, types } = this
    const parameters = node.field("parameters")?.children.filter(({ type }) => type.endsWith("parameter")) ?? []
    const hasSelf = parameters[0]?.type === "self_parameter" || parameters[0]?.field("pattern")?.type === "self"
    const isMember = facts.enclosing?.kind === "impl" || facts.enclosing?.kind === "trait"
    const flags = (hasSelf ? Flag.explicitSelf : isMember ? Flag.static : 0) | (node.field("body") ? 0 : Flag.abstract)
    const decl = this.declare(node, name, isMember ? "method" : "function", { flags })
    facts.within(decl, () => {
      decl.typeParams = types.bindParameters(node)
      decl.params = parameters.map((parameter) => {
        const type =
          parameter.type === "self_parameter" ? (facts.local("Self") ?? UNKNOWN) : types.type(parameter.field("type"))
        this.expressions.bind(parameter.field("pattern") ?? parameter.child("self"), type)
        return type
      })
      const result = types.type(node.field("return_type"))
      decl.type = node.child("function_modifiers")?.hasToken("async") ? builtin("Future", result) : result
      this.body(node.field("body"))
    })
  }
}

function fieldsOf(
  list: SyntaxNode | undefined,
): { node: SyntaxNode; at: SyntaxNode; name: string; type: SyntaxNode | undefined }[] {
  if (list?.type === "ordered_field_declaration_list")
    return list.fields("type").map((type, at) => ({ node: type, at: type, name: String(at), type }))
  return (list?.children ?? []).flatMap((node) => {
    const at = node.field("name")
    return at ? { node, at, name: at.text, type: node.field("type") } : []
  })
}

function nameOfType(type: SyntaxNode): SyntaxNode {
  const inner = type.field("type") ?? type.field("trait") ?? type.field("name")
  return inner ? nameOfType(inner) : type
}
