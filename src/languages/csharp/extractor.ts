import { declared, type Expr, functionOf, instance, member, Op, self, typeParam, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag, qualify, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { DeclareOptions } from "../legacy-builder"
import { type Context, ExpressionWalker } from "./expressions"
import { blocksOf, extensionsIn, GLOBAL_USINGS, INDEXER, partsOf, typesIn } from "./spaces"
import { dottedName, simpleName } from "./types"

const TYPE_KINDS = new Map<string, SymbolKind>([
  ["class_declaration", "class"],
  ["record_declaration", "class"],
  ["struct_declaration", "struct"],
  ["interface_declaration", "interface"],
  ["enum_declaration", "enum"],
])
const MODIFIER_FLAGS: Record<string, number> = {
  public: Flag.exported,
  protected: Flag.exported,
  static: Flag.static,
  const: Flag.static,
  file: Flag.private,
}

export class CSharpExtractor extends ExpressionWalker {
  private namespace = ""
  private globalUsings: Declared | undefined

  file(root: SyntaxNode): void {
    const at = root.children.findIndex(({ type }) => type === "file_scoped_namespace_declaration")
    const outermost = at < 0 ? root.children : root.children.slice(0, at)
    this.statements(outermost.flatMap((node) => (node.type === "global_statement" ? node.children : node)))
    if (at >= 0) this.namespaceBlock(root.children[at]!, root.children.slice(at + 1))
    this.importNamedTypes()
  }

  /** A using directive names no file, so a file imports those whose types it names. */
  private importNamedTypes(): void {
    const { occurrences, imports } = this.facts.inner
    const seen = new Set<string>()
    for (const ref of occurrences) {
      const { target } = ref
      if (ref.role !== "read" || (target.k !== "name" && target.k !== "lookup") || seen.has(target.name)) continue
      seen.add(target.name)
      imports.push(ref)
    }
  }

  protected override walk(node: SyntaxNode, context: Context): Expr {
    const kind = TYPE_KINDS.get(node.type)
    if (kind) return this.typeDeclaration(node, kind)
    switch (node.type) {
      case "using_directive":
        return this.using(node)
      case "namespace_declaration":
        return this.namespaceBlock(node, node.field("body")?.children ?? [])
      case "delegate_declaration":
        return this.delegate(node)
      case "method_declaration":
      case "constructor_declaration":
      case "destructor_declaration":
      case "operator_declaration":
      case "conversion_operator_declaration":
        return this.function(node, this.declareMethod(node))
      case "block":
        return this.facts.block(() => this.statements(node.children))
      case "local_function_statement":
        return this.statements([node])
      case "property_declaration":
      case "indexer_declaration":
      case "event_declaration":
        return this.property(node)
      case "variable_declaration":
        return this.variables(node)
      case "enum_member_declaration":
        if (node.field("name")) this.declare(node, node.field("name")!, "variant", { type: this.receiver })
        return this.visit(node.field("value"))
      case "attribute":
        return this.attribute(node)
      default:
        return super.walk(node, context)
    }
  }

  private using(node: SyntaxNode): Expr {
    const { facts } = this
    const [alias, target] = [node.field("name"), node.children.at(-1)]
    if (!target) return UNKNOWN
    const bind = (): void => {
      const named = dottedName(target, facts, (root) => facts.module(root))
      const isGeneric = target.text.endsWith(">")
      facts.import(node, named)
      facts.alias(alias?.text ?? "*", alias ? (isGeneric ? this.type(target) : named) : instance(named))
    }
    if (node.hasToken("global"))
      this.globalUsings ??= facts.declare(node, node, "module", { name: GLOBAL_USINGS, space: GLOBAL_USINGS })
    if (node.hasToken("global")) facts.within(this.globalUsings!, bind)
    else bind()
    return UNKNOWN
  }

  private namespaceBlock(node: SyntaxNode, members: SyntaxNode[]): Expr {
    const { facts, namespace } = this
    const last = members.at(-1) ?? node
    const enter = ([name, ...rest]: SyntaxNode[]): Expr => {
      if (!name) return facts.visitAll(members, this.visit)
      this.namespace = qualify(this.namespace, name.text)
      const decl = facts.declare(node, name, "module", { space: blocksOf(this.namespace) })
      if (last.end > decl.end) Object.assign(decl, { end: last.end, endLine: last.endLine })
      return facts.within(decl, () => enter(rest))
    }
    enter(nameParts(node.field("name")))
    this.namespace = namespace
    return UNKNOWN
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const holder = this.facts.enclosing
    let flags = (options.flags ?? 0) | (holder?.kind === "interface" ? holder.flags & Flag.exported : 0)
    for (const child of node.children) {
      if (child.type === "modifier") flags |= MODIFIER_FLAGS[child.text] ?? 0
      else if (child.type === "attribute_list") flags |= Flag.decorated
    }
    const isOutermost = this.facts.functionDepth === 0 && (!holder || holder.kind === "module")
    const space = isOutermost && kind !== "function" ? typesIn(this.namespace) : holder?.opens
    const decl = this.facts.declare(node, name, kind, { space, ...options, flags })
    if (flags & Flag.decorated)
      this.facts.within(decl, () =>
        this.facts.visitAll(
          node.children.filter(({ type }) => type === "attribute_list"),
          this.visit,
        ),
      )
    return decl
  }

  /** Binds a declaration's type parameters, apart from variables, and returns their names. */
  private typeParameters(node: SyntaxNode): string[] | undefined {
    const names = node.child("type_parameter_list")?.children.map((parameter) => simpleName(parameter).text)
    for (const name of names ?? []) this.facts.bind(`<${name}>`, typeParam(name))
    for (const clause of names ? node.children : []) {
      const [subject, ...constraints] = clause.type === "type_parameter_constraints_clause" ? clause.children : []
      const bounds = constraints.flatMap((constraint) =>
        constraint.field("type") ? this.type(constraint.field("type")) : [],
      )
      if (subject && bounds.length > 0) this.facts.bind(`<${subject.text}>`, typeParam(subject.text, union(bounds)))
    }
    return names
  }

  private typeDeclaration(node: SyntaxNode, kind: SymbolKind): Expr {
    const { facts, receiver } = this
    const name = node.field("name")
    if (!name) return UNKNOWN
    const outer = facts.enclosing?.opens ?? partsOf(this.namespace)
    const decl = this.declare(node, name, node.hasToken("struct") ? "struct" : kind)
    facts.block(() => {
      decl.typeParams = this.typeParameters(node)
      const written = kind === "enum" ? [] : (node.child("base_list")?.children ?? [])
      decl.bases = written.flatMap((base) => (base.type === "argument_list" ? [] : this.type(base)))
      if (hasModifier(node, "partial")) decl.opens = `${outer}.${decl.name}\`${decl.typeParams?.length ?? 0}`
      // Every part of a partial type means the same type by `this`.
      this.receiver = decl.opens
        ? instance(
            facts.lookup(decl.name),
            decl.typeParams?.map((param) => typeParam(param)),
          )
        : self(decl.index)
      facts.within(decl, () => {
        this.primaryConstructor(node, name, decl)
        this.visit(node.field("body"))
      })
    })
    this.receiver = receiver
    return UNKNOWN
  }

  private primaryConstructor(node: SyntaxNode, name: SyntaxNode, type: Declared): void {
    const list = node.child("parameter_list")
    if (!list) return
    const decl = this.facts.declare(list, name, "constructor", {
      flags: type.flags & Flag.exported,
      space: type.opens,
      signature: type.signature,
    })
    this.parameters(list, decl)
    for (const [at, parameter] of node.type === "record_declaration" ? list.children.entries() : []) {
      const property = parameter.field("name")
      if (property)
        this.facts.bind(
          property.text,
          declared(this.declare(parameter, property, "property", { type: decl.params![at] }).index),
          true,
        )
    }
    const bases = node.child("base_list")
    const args = bases?.child("argument_list") ?? bases?.children[0]?.child("argument_list")
    if (args) this.facts.within(decl, () => this.construct(args, type.bases![0] ?? UNKNOWN, args))
  }

  private delegate(node: SyntaxNode): Expr {
    const name = node.field("name")
    if (!name) return UNKNOWN
    const decl = this.declare(node, name, "type")
    this.facts.block(() => {
      decl.typeParams = this.typeParameters(node)
      decl.type = functionOf(this.parameters(node.field("parameters")), this.type(node.field("type")))
    })
    return UNKNOWN
  }

  private declareMethod(node: SyntaxNode): Declared {
    const keyword = node.tokens.find(({ type }) => type === "operator")
    const operator = keyword && `operator ${(node.field("operator") ?? node.field("type"))?.text}`
    const name = node.field("name") ?? keyword ?? node
    const isInstanceConstructor = node.type === "constructor_declaration" && !hasModifier(node, "static")
    const first = node.field("parameters")?.children[0]
    const isExtension = first !== undefined && hasModifier(first, "this")
    // An explicit implementation is only called through its interface, so it loses to a method of the same signature.
    const isSignature = !node.field("body") || node.child("explicit_interface_specifier")
    const prefix =
      node.type === "destructor_declaration"
        ? "~"
        : node.type === "constructor_declaration" && !isInstanceConstructor
          ? "static "
          : ""
    return this.declare(node, name, isInstanceConstructor ? "constructor" : "method", {
      name: operator ?? prefix + (node.field("name")?.text ?? ""),
      flags: (isSignature ? Flag.abstract : 0) | (isExtension ? Flag.explicitSelf : 0),
      ...(isExtension && { space: extensionsIn(this.namespace) }),
    })
  }

  /** A local function can be called before the statement that declares it. */
  private statements(nodes: SyntaxNode[]): Expr {
    const functions = new Map<SyntaxNode, Declared>()
    for (const node of nodes) {
      const name = node.type === "local_function_statement" && node.field("name")
      if (!name) continue
      const decl = this.declare(node, name, "function")
      this.facts.bind(decl.name, declared(decl.index), true)
      functions.set(node, decl)
    }
    return this.facts.visitAll(nodes, (node) =>
      functions.has(node) ? this.function(node, functions.get(node)!) : this.visit(node),
    )
  }

  private function(node: SyntaxNode, decl: Declared): Expr {
    return this.facts.within(decl, () => {
      decl.typeParams = this.typeParameters(node)
      this.parameters(node.field("parameters"), decl)
      const written = node.field("returns") ?? node.field("type")
      decl.type = written && this.type(written)
      const chained = node.child("constructor_initializer")
      if (chained) this.construct(chained, this.operand(chained, undefined), chained.child("argument_list"))
      this.body(node.field("body"), decl.type ?? UNKNOWN)
      return UNKNOWN
    })
  }

  /** Binds parameters and returns their types. The grammar leaves a `params` array loose in the list. */
  private parameters(list: SyntaxNode | undefined, decl?: Declared): Expr[] {
    const parameters = list?.children.filter(({ type }) => type === "parameter") ?? []
    const rest = list?.field("type") ? list : undefined
    const params = [...parameters, ...(rest ? [rest] : [])].map((parameter) => {
      const type = this.type(parameter.field("type"))
      this.bindAll(parameter.field("name"), type)
      return parameter === rest ? member(type, Op.element) : type
    })
    if (decl)
      Object.assign(decl, {
        params,
        required: parameters.filter((parameter) => !parameter.hasToken("=")).length,
        flags: decl.flags | (rest ? Flag.variadic : 0),
      })
    return params
  }

  private property(node: SyntaxNode): Expr {
    const { facts } = this
    const name = node.field("name") ?? node.tokens.find(({ type }) => type === "this")
    if (!name) return UNKNOWN
    const type = this.type(node.field("type"))
    const accessors = node.field("accessors")
    const decl = this.declare(node, name, "property", {
      type,
      name: name.type === "this" ? INDEXER : name.text,
      body: accessors ?? node.field("value"),
    })
    return facts.within(decl, () =>
      facts.inFunction(() => {
        this.parameters(node.field("parameters"))
        if (accessors) facts.bind("value", type, true)
        for (const accessor of accessors?.children ?? []) this.body(accessor.field("body"), type)
        return this.body(node.field("value"), type)
      }),
    )
  }

  private variables(node: SyntaxNode): Expr {
    const { facts } = this
    const type = this.declaredType(node)
    const field = node.parent?.type.endsWith("field_declaration") ? node.parent : undefined
    for (const declarator of node.children.filter((child) => child.type === "variable_declarator")) {
      const [name] = declarator.children
      const written = declarator.children.length > 1 ? declarator.children.at(-1) : undefined
      const value = (): Expr => this.operand(declarator, written, () => type ?? UNKNOWN)
      if (field && name)
        facts.within(this.declare(field, name, hasModifier(field, "const") ? "constant" : "field", { type }), value)
      else {
        const initial = value()
        this.bindAll(name, type ?? initial)
      }
    }
    return UNKNOWN
  }

  private attribute(node: SyntaxNode): Expr {
    const { facts } = this
    const written = node.field("name")
    const named = written && dottedName(written, facts, (root) => facts.lookup(root))
    if (named?.k === "name" || named?.k === "member")
      facts.reference(node, { ...named, name: named.name.replace(/(?:Attribute)?$/, "Attribute") })
    for (const argument of node.child("attribute_argument_list")?.children ?? []) this.visit(argument.children.at(-1))
    return UNKNOWN
  }
}

const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.children.some((child) => child.type === "modifier" && child.text === word)

function nameParts(name: SyntaxNode | undefined): SyntaxNode[] {
  return name?.type === "qualified_name" ? name.children.flatMap(nameParts) : name ? [name] : []
}
