import { builtin, declared, type Expr, functionOf, member, Op, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { packageSpace } from "../java/rules"
import type { DeclareOptions, FactsBuilder } from "../legacy-builder"
import { isType, type KotlinScope, typeIn } from "./scope"

const HOLDS_MEMBERS = /^(source_file|class_body|enum_class_body)$/
const NOT_A_VALUE = /^(modifiers|type_parameters|type_constraints|getter|setter|(multi_)?variable_declaration)$/

interface Parameters {
  names: string[]
  params: Expr[]
  required: number
  flags: number
}

export interface Walker {
  visit(node: SyntaxNode | undefined): Expr
  /** Records a call of `callee` with the arguments that `node` holds. */
  invoke(at: SyntaxNode, callee: Expr, node: SyntaxNode): Expr
}

const hasModifier = (node: SyntaxNode, ...words: string[]): boolean =>
  node.child("modifiers")?.children.some(({ type, text }) => type !== "annotation" && words.includes(text)) ?? false

export class KotlinDeclarations {
  space = packageSpace("")

  constructor(
    private readonly facts: FactsBuilder,
    private readonly scope: KotlinScope,
    private readonly walker: Walker,
  ) {}

  /** A class, interface, object, companion or object expression. */
  type(node: SyntaxNode): Expr {
    const { facts, scope } = this
    const name = node.field("name")
    const isCompanion = node.type === "companion_object"
    const body = node.child("class_body") ?? node.child("enum_class_body")
    const kind = node.hasToken("interface") ? "interface" : hasModifier(node, "enum") ? "enum" : "class"
    const unnamed = isCompanion
      ? { name: "Companion", signature: "companion object" }
      : { name: "object", signature: "object" }
    const holder = facts.enclosing
    const decl = this.declare(node, name ?? node.tokens[0] ?? node, kind, { body, ...(name ? {} : unnamed) })
    // A class passes on to its companion what it does not have itself.
    if (isCompanion && holder) Object.assign(holder, { type: self(decl.index), opens: `${this.space} ${holder.name}` })
    if (name && facts.functionDepth > 0) facts.bind(decl.name, declared(decl.index))
    facts.block(() => {
      decl.typeParams = scope.typeParameters(node)
      const specifiers = node.child("delegation_specifiers")?.children ?? []
      decl.bases = specifiers.map((specifier) => scope.type(typeIn(specifier) ?? typeIn(specifier.children.at(-1))))
      facts.within(decl, () => {
        this.walker.visit(node.child("modifiers"))
        const bindPrimary = this.primaryConstructor(node, decl, body)
        bindPrimary(() => this.delegate(specifiers))
        scope.withReceiver(decl.name, self(decl.index), () => {
          for (const entry of body?.children ?? []) {
            const initializes = entry.type === "anonymous_initializer" || entry.type === "property_declaration"
            if (initializes) bindPrimary(() => this.walker.visit(entry))
            else this.walker.visit(entry)
          }
        })
      })
    })
    return self(decl.index)
  }

  private delegate(specifiers: SyntaxNode[]): void {
    for (const { children } of specifiers) {
      const inner = children.at(-1)
      if (inner?.type === "constructor_invocation") this.walker.visit(inner)
      else if (inner?.type === "explicit_delegation") this.walker.visit(inner.children.at(-1))
    }
  }

  /** Declares its properties, and returns a function that walks code which sees its parameters. */
  private primaryConstructor(
    node: SyntaxNode,
    type: Declared,
    body: SyntaxNode | undefined,
  ): (walk: () => void) => void {
    const primary = node.child("primary_constructor")
    const list = primary?.child("class_parameters")
    const { names, params, required, flags } = this.facts.block(() => this.parameters(list))
    if (primary && (params.length > 0 || body?.child("secondary_constructor")))
      this.declare(primary, primary, "constructor", { name: type.name, params, required, flags })
    return (walk) =>
      this.facts.block(() => {
        for (const [position, name] of names.entries()) this.facts.bind(name, params[position]!)
        walk()
      })
  }

  private parameters(list: SyntaxNode | undefined): Parameters {
    const result: Parameters = { names: [], params: [], required: 0, flags: 0 }
    let variadic = false
    for (const child of list?.children ?? []) {
      if (child.type === "parameter_modifiers") variadic = /\bvararg\b/.test(child.text)
      else if (child.type !== "parameter" && child.type !== "class_parameter") {
        this.walker.visit(child)
        result.required--
      } else {
        variadic ||= hasModifier(child, "vararg")
        const [name, written] = [child.child("identifier") ?? child, this.scope.type(typeIn(child))]
        const type = variadic ? builtin("Array", written) : written
        if (child.hasToken("=")) this.walker.visit(child.children.at(-1))
        else if (!variadic) result.required++
        if (variadic) result.flags = Flag.variadic
        if (child.hasToken("val") || child.hasToken("var")) this.declare(child, name, "property", { type })
        this.facts.bind(name.text, type, true)
        result.names.push(name.text)
        result.params.push(written)
        variadic = false
      }
    }
    return result
  }

  /** A named or anonymous function, or a secondary constructor. */
  function(node: SyntaxNode): Expr {
    const { facts, scope, walker } = this
    const [list, name] = [node.child("function_value_parameters"), node.field("name")]
    const body = node.child("function_body") ?? node.child("block")
    const isConstructor = node.type === "secondary_constructor"
    const holder = facts.scope
    const kind = isConstructor ? "constructor" : node.parent?.type.endsWith("class_body") ? "method" : "function"
    const at = name ?? (isConstructor ? node.tokens[0] : undefined)
    const decl =
      at &&
      this.declare(node, at, kind, {
        body,
        name: isConstructor ? facts.enclosing?.name : undefined,
        flags: body || isConstructor ? 0 : Flag.abstract,
      })
    if (decl && kind === "function" && facts.functionDepth > 0) facts.bind(decl.name, declared(decl.index))
    const [extended, result] = [true, false].map((before) =>
      node.children.find((child) => isType(child) && child.start < (list?.start ?? 0) === before),
    )
    return facts.block(() => {
      const typeParams = scope.typeParameters(node)
      const owner = extended && scope.type(extended)
      const walk = (): Expr => {
        walker.visit(node.child("modifiers"))
        const { params, required, flags } = this.parameters(list)
        const written = result && scope.type(result)
        this.delegateConstructor(node.child("constructor_delegation_call"), holder)
        const value = this.extending(decl?.name ?? "", owner, () => walker.visit(body))
        const type = written ?? (body?.hasToken("=") ? value : UNKNOWN)
        // The receiver settles the type parameters that it mentions.
        const mentioned: string[] = extended?.text.match(/\w+/g) ?? []
        const open = typeParams.filter((param) => !mentioned.includes(param))
        if (decl)
          Object.assign(decl, {
            params,
            required,
            type,
            owner,
            flags: decl.flags | flags,
            typeParams: open.length > 0 ? open : undefined,
          })
        return functionOf(params, type)
      }
      return decl ? facts.within(decl, walk) : facts.inFunction(walk)
    })
  }

  private delegateConstructor(call: SyntaxNode | undefined, holder: number): void {
    if (!call || holder < 0) return
    const target = call.hasToken("super") ? member(member(self(holder), Op.super), Op.class) : declared(holder)
    this.walker.invoke(call, target, call)
  }

  private extending<T>(label: string, owner: Expr | undefined, walk: () => T): T {
    return owner ? this.scope.withReceiver(label, owner, walk) : walk()
  }

  property(node: SyntaxNode): Expr {
    const { facts, scope, walker } = this
    const variable = node.child("variable_declaration")
    const name = variable?.child("identifier")
    const initial = node.children.find((child) => !NOT_A_VALUE.test(child.type) && !isType(child))
    if (!name || !HOLDS_MEMBERS.test(node.parent?.type ?? "")) {
      this.bind(variable ?? node.child("multi_variable_declaration"), walker.visit(initial))
      return UNKNOWN
    }
    const decl = this.declare(
      node,
      name,
      hasModifier(node, "const") ? "constant" : facts.scope < 0 ? "variable" : "property",
    )
    facts.block(() => {
      scope.typeParameters(node)
      decl.owner = typeIn(node) && scope.type(typeIn(node))
      const written = typeIn(variable) && scope.type(typeIn(variable))
      facts.within(decl, () =>
        this.extending(decl.name, decl.owner, () => {
          const value = initial && walker.visit(initial)
          facts.bind("field", written ?? value ?? UNKNOWN)
          const got = facts.inFunction(() => walker.visit(node.child("getter")?.child("function_body")))
          decl.type = written ?? value ?? got
          const setter = node.child("setter")
          facts.bind(setter?.child("identifier")?.text ?? "", decl.type)
          facts.inFunction(() => walker.visit(setter?.child("function_body")))
        }),
      )
    })
    return UNKNOWN
  }

  /** Binds a local, or each part of a destructuring. */
  bind(node: SyntaxNode | undefined, value: Expr): void {
    if (node?.type === "multi_variable_declaration")
      for (const [position, part] of node.children.entries()) this.bind(part, this.scope.name(Op.item(position), value))
    else if (node)
      this.facts.bind(node.child("identifier")?.text ?? "", typeIn(node) ? this.scope.type(typeIn(node)) : value)
  }

  variant(node: SyntaxNode): Expr {
    const [name, type] = [node.child("identifier"), this.facts.scope]
    if (!name || type < 0) return UNKNOWN
    const decl = this.declare(node, name, "variant", { type: self(type) })
    const inside = node.children.filter((child) => child !== name)
    return this.facts.within(decl, () => this.facts.visitAll(inside, (child) => this.walker.visit(child)))
  }

  alias(node: SyntaxNode): Expr {
    const name = node.child("identifier")
    if (!name) return UNKNOWN
    const decl = this.declare(node, name, "type")
    this.facts.within(decl, () =>
      Object.assign(decl, { typeParams: this.scope.typeParameters(node), type: this.scope.type(typeIn(node)) }),
    )
    return UNKNOWN
  }

  private declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const visibility = hasModifier(node, "private") ? Flag.private : hasModifier(node, "internal") ? 0 : Flag.exported
    const decorated = node.child("modifiers")?.child("annotation") ? Flag.decorated : 0
    const space = this.facts.scope < 0 && this.facts.functionDepth === 0 ? this.space : undefined
    return this.facts.declare(node, name, kind, {
      space,
      ...options,
      name: options.name ?? this.facts.source.slice(name.start, name.end), // as written, not as prepared
      flags: visibility | decorated | (options.flags ?? 0),
    })
  }
}
