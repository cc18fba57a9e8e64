import { builtin, declared, type Expr, functionOf, SELF_TYPE, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions, FactsBuilder } from "../legacy-builder"
import { extensionSpace, TOP } from "./rules"
import { isType, type SwiftScope, typeIn } from "./scope"

const TYPE_KINDS: Record<string, SymbolKind> = {
  struct: "struct",
  enum: "enum",
  protocol: "interface",
  extension: "impl",
}
const HOLDS_MEMBERS = /^(source_file|(enum_)?class_body|protocol_body)$/

export interface Walker {
  visit(node: SyntaxNode | undefined): Expr
  /** Walks an expression of which `type` is expected. */
  expecting(type: Expr, node: SyntaxNode | undefined): Expr
  /** Walks the body of something that returns `type`. */
  returning(type: Expr, body: SyntaxNode | undefined): Expr
  bind(pattern: SyntaxNode | undefined, value: Expr): void
}

export class SwiftDeclarations {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly scope: SwiftScope,
    private readonly walker: Walker,
  ) {}

  /** A class, struct, enum, actor, protocol or extension. */
  type(node: SyntaxNode): Expr {
    const { facts, scope } = this
    const name = node.field("name")
    if (!name) return UNKNOWN
    const kind = TYPE_KINDS[node.field("declaration_kind")?.type ?? ""] ?? "class"
    const last = name.children.findLast(({ type }) => type === "type_identifier")?.text ?? name.text
    const decl = this.declare(
      node,
      name,
      kind,
      kind === "impl" ? { name: last, space: extensionSpace(last) } : { opens: extensionSpace(last) },
    )
    if (facts.functionDepth > 0) facts.bind(decl.name, declared(decl.index))
    facts.block(() => {
      decl.typeParams = scope.typeParameters(node)
      if (kind === "impl") decl.owner = scope.type(name)
      const inherited = node.children.filter(({ type }) => type === "inheritance_specifier")
      if (inherited.length > 0) decl.bases = inherited.map((base) => scope.type(typeIn(base)))
      facts.within(decl, () =>
        scope.inside([self(decl.index), ...scope.receivers], () => this.walker.visit(node.field("body"))),
      )
    })
    return UNKNOWN
  }

  /** A function, initializer, deinitializer or subscript. */
  function(node: SyntaxNode): Expr {
    const { facts, scope, walker } = this
    const keyword = node.type.replace("_declaration", "")
    const at = keyword.endsWith("function") ? nameOf(node) : node.tokens.find(({ type }) => type === keyword)
    if (!at) return UNKNOWN
    const body = node.field("body") ?? node.child("computed_property")
    const isMember = node.parent?.type.endsWith("_body") ?? false
    const kind = keyword === "init" ? "constructor" : isMember ? "method" : "function"
    const decl = this.declare(node, at, kind, { body, flags: body ? 0 : Flag.abstract })
    if (!isMember && facts.functionDepth > 0) facts.bind(decl.name, declared(decl.index))
    facts.within(decl, () => {
      decl.typeParams = scope.typeParameters(node)
      this.parameters(node, decl)
      decl.type = keyword === "init" ? SELF_TYPE : scope.type(node.children.findLast(isType))
      walker.returning(decl.type, body)
    })
    return UNKNOWN
  }

  private parameters(node: SyntaxNode, decl: Declared): void {
    const [params, labels]: [Expr[], string[]] = [[], []]
    for (const [position, child] of node.children.entries()) {
      if (child.type !== "parameter") continue
      const [label, name = label] = child.children.filter(({ type }) => type === "simple_identifier")
      const type = this.scope.type(typeIn(child))
      const next = node.children[position + 1]
      const fallback = next?.role === "default_value" ? next : undefined
      const isVariadic = child.hasToken("...")
      if (fallback) this.walker.expecting(type, fallback)
      if (isVariadic) decl.flags |= Flag.variadic
      // A subscript's parameter has a label only if one is written out.
      const written = decl.name === "subscript" && name === label ? "_" : (label?.text.replaceAll("`", "") ?? "_")
      labels.push(`${isVariadic ? "..." : ""}${written}${isVariadic || fallback ? "?" : ""}`)
      params.push(type)
      this.facts.bind(name?.text ?? "", isVariadic ? builtin("Array", type) : type, true)
    }
    Object.assign(decl, { params, labels, required: labels.filter((label) => !label.endsWith("?")).length })
  }

  /** `let` and `var`, which may declare several names. */
  property(node: SyntaxNode): Expr {
    const groups: SyntaxNode[][] = []
    for (const child of node.children) {
      if (child.type === "pattern") groups.push([])
      groups.at(-1)?.push(child)
    }
    for (const [pattern, ...parts] of groups) {
      const name = pattern!.field("bound_identifier")
      const isDeclared = name && HOLDS_MEMBERS.test(node.parent?.type ?? "")
      const kind =
        this.facts.scope >= 0
          ? "property"
          : node.child("value_binding_pattern")?.text === "let"
            ? "constant"
            : "variable"
      const decl = isDeclared
        ? this.declare(node, name, kind, { body: parts.find(({ role }) => role === "computed_value") })
        : undefined
      if (decl) decl.type = this.facts.within(decl, () => this.initialize(parts))
      else this.walker.bind(pattern, this.initialize(parts))
    }
    return UNKNOWN
  }

  private initialize(parts: SyntaxNode[]): Expr {
    const annotation = parts.find(({ type }) => type === "type_annotation")
    let type = annotation && this.scope.type(typeIn(annotation))
    for (const part of parts) {
      if (part.role === "value") {
        const value = this.walker.expecting(type ?? UNKNOWN, part)
        type ??= value
      } else if (part !== annotation) {
        this.facts.inFunction(() => {
          for (const name of ["newValue", "oldValue"]) this.facts.bind(name, type ?? UNKNOWN)
          this.walker.returning(type ?? UNKNOWN, part)
        })
      }
    }
    return type ?? UNKNOWN
  }

  cases(node: SyntaxNode): Expr {
    const { facts, scope } = this
    let decl: Declared | undefined
    for (const child of node.children) {
      if (child.role === "name") decl = this.declare(node, child, "variant", { type: scope.self, flags: Flag.static })
      else if (child.role === "data_contents" && decl)
        decl.type = functionOf(
          facts.within(decl, () => child.children.filter(isType).map((type) => scope.type(type))),
          scope.self,
        )
    }
    return UNKNOWN
  }

  /** A type alias, or an associated type, which stands for its bound. */
  alias(node: SyntaxNode): Expr {
    const name = node.child("type_identifier")
    if (!name) return UNKNOWN
    const decl = this.declare(node, name, "type")
    if (this.facts.functionDepth > 0) this.facts.bind(decl.name, declared(decl.index))
    this.facts.within(decl, () =>
      Object.assign(decl, { typeParams: this.scope.typeParameters(node), type: this.scope.type(typeIn(node)) }),
    )
    return UNKNOWN
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const { facts } = this
    const modifiers = node.child("modifiers")?.children ?? []
    const has = (pattern: RegExp): boolean => modifiers.some(({ text }) => pattern.test(text))
    const holder = facts.enclosing
    const inherits = holder?.kind === "impl" || holder?.kind === "interface" || kind === "variant"
    const visibility = has(/^(file)?private$/)
      ? Flag.private
      : has(/^(public|open)$/)
        ? Flag.exported
        : inherits && holder
          ? holder.flags & (Flag.private | Flag.exported)
          : 0
    const isStatic = has(/^(static|class)$/) || (kind === "method" && node.hasToken("class"))
    const flags = visibility | (isStatic ? Flag.static : 0) | (has(/^@/) ? Flag.decorated : 0) | (options.flags ?? 0)
    const space =
      facts.functionDepth > 0 ? undefined : !holder ? TOP : holder.kind === "impl" ? holder.space : undefined
    return facts.declare(node, name, kind, { space, name: name.text.replaceAll("`", ""), ...options, flags })
  }
}

/** The grammar gives the result type the same field as an operator's name, which is a token. */
function nameOf(node: SyntaxNode): SyntaxNode | undefined {
  return node.tokens.find(({ role }) => role === "name") ?? node.field("name")
}
