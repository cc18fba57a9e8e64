import { declared, type Expr, instance, self, typeParam, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, qualify } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { type Declarator, unwind } from "../c/declarator"
import { blocksOf, LEAKS, OUTER, qualifiedBy } from "../c/spaces"
import type { DeclareOptions } from "../legacy-builder"
import { CppExpressionWalker, functionName, isAuto } from "./expressions"

/** A declared name, which `Outer::name` places outside its scope. */
interface Placed {
  name: SyntaxNode
  /** The last qualifier, without template arguments. */
  qualifier?: string
  options: DeclareOptions
}

const FIXTURE_MACRO = /^(?:TYPED_TEST(?:_P)?|TEST_[FP]|TEST_CASE_METHOD|TEST_CASE_FIXTURE)$/
const nestedIn = (outer: string): string => `c nested:${outer}`

export class CppExtractor extends CppExpressionWalker {
  protected override walk(node: SyntaxNode): Expr {
    switch (node.type) {
      case "namespace_definition":
        return this.namespaceBlock(node)
      case "namespace_alias_definition":
      case "alias_declaration":
        return this.alias(node)
      case "using_declaration":
        return this.using(node)
      case "template_declaration":
        return this.facts.block(() => this.template(node))
      case "class_specifier":
        return this.type(node)
      case "friend_declaration":
        return this.visit(node.child("function_definition"))
      case "field_initializer":
        return this.initializer(node)
      default:
        return super.walk(node)
    }
  }

  private namespaceBlock(node: SyntaxNode): Expr {
    const { namespace, internal } = this
    const written = node.field("name")
    this.internal ||= !written
    // What an inline or anonymous namespace holds is found in the one around it.
    const enter = ([name, ...rest]: SyntaxNode[]): Expr => {
      if (!name) return this.visit(node.field("body"))
      this.namespace = qualify(this.namespace, name.text)
      return this.facts.within(this.facts.declare(node, name, "module", { space: blocksOf(this.namespace) }), () =>
        enter(rest),
      )
    }
    enter(written && !node.hasToken("inline") ? namespaceParts(written) : [])
    Object.assign(this, { namespace, internal })
    return UNKNOWN
  }

  private alias(node: SyntaxNode): Expr {
    const [name, target] = [node.field("name"), node.children.at(-1)]
    if (!name || !target) return UNKNOWN
    const namespace = (): Expr | undefined =>
      namespaceParts(target).reduce<Expr | undefined>(
        (outer, part) => this.qualifiedType(part, outer, false),
        undefined,
      )
    const type = node.type === "alias_declaration" ? this.type(target) : namespace()
    this.declare(node, name, "type", { type, ...this.templateOf(node) })
    return UNKNOWN
  }

  private using(node: SyntaxNode): Expr {
    const target = node.children.at(-1)
    if (!target || this.inType || node.hasToken("enum")) return UNKNOWN
    const name = this.nameOf(target)
    const leaks = this.inHeader && this.facts.scope < 0 && !/^std\b/.test(target.text)
    if (node.hasToken("namespace")) {
      this.facts.alias("*", this.qualifiedType(target, undefined, false))
      if (leaks) this.facts.declare(node, name, "module", { name: LEAKS, space: LEAKS })
    } else if (target.text.startsWith("std::"))
      return UNKNOWN // the prelude answers for its names, and the rest are external
    else if (this.inHeader && !this.inBody) this.declare(node, name, "type", { type: this.named(target) })
    else this.facts.alias(name.text, this.named(target))
    return UNKNOWN
  }

  private template(node: SyntaxNode): Expr {
    for (const name of templateParameters(node)) this.facts.bind(name, typeParam(name), true)
    return this.facts.visitAll(node.children.slice(1), this.visit)
  }

  private templateOf(node: SyntaxNode): DeclareOptions {
    let outer = node
    while (outer.parent?.type === "template_declaration") outer = outer.parent
    return outer === node ? {} : { outer, typeParams: templateParameters(node.parent!) }
  }

  private place(written: SyntaxNode): Placed {
    const path: string[] = []
    let [name, owner]: [SyntaxNode, Expr?] = [written]
    while (name.type === "qualified_identifier" && name.field("name")) {
      const scope = name.field("scope")
      owner = scope && this.qualifiedType(scope, owner, false)
      if (scope) path.push(this.nameOf(scope).text)
      name = name.field("name")!
    }
    const qualifier = path.at(-1)
    if (qualifier === undefined) return { name, options: {} }
    return {
      name,
      qualifier,
      options: { owner, container: qualify(this.namespace, path.join(".")), space: qualifiedBy(qualifier) },
    }
  }

  protected override localTag(name: string): string {
    return name
  }

  protected override tagged(node: SyntaxNode, written: SyntaxNode | undefined, typedef?: SyntaxNode): Expr {
    const { facts } = this
    const body = node.field("body")
    if (!body && written && this.inType && !node.parent?.field("declarator"))
      facts.enclosing!.opens = nestedIn(facts.enclosing!.name)
    if (!body && written)
      return (node.role === "type" && node.parent?.type !== "field_declaration") || node.parent?.field("declarator")
        ? this.type(written)
        : UNKNOWN
    const isScoped = node.type !== "enum_specifier" || node.hasToken("class") || node.hasToken("struct")
    if (!body || !written || !isScoped) return super.tagged(node, written, typedef)
    const { name, qualifier, options } = this.place(written)
    const bases = node
      .child("base_class_clause")
      ?.children.flatMap((base) => (base.type === "access_specifier" ? [] : this.type(base)))
    const kind = node.type === "class_specifier" ? "class" : node.type === "enum_specifier" ? "enum" : "struct"
    // A specialization keeps its arguments in its name, apart from the template that uses lead to.
    const decl = this.declare(node, name, kind, {
      bases,
      outer: typedef ?? this.statementOf(node),
      ...this.templateOf(node),
      ...(qualifier && { container: options.container, space: nestedIn(qualifier) }),
    })
    const type = instance(declared(decl.index))
    this.inside(decl, self(decl.index), () => {
      if (options.owner)
        facts.bindings.push({ name: OUTER, value: options.owner, scope: decl.index, visible: "inside" })
      if (kind === "enum") this.enumerators(body, type)
      else this.visit(body)
    })
    return type
  }

  protected override enumeratorType(type: Expr): Expr {
    return type
  }

  private inside(decl: Declared, receiver: Expr, walk: () => void): void {
    const outer = this.receiver
    this.receiver = receiver
    this.facts.within(decl, walk)
    this.receiver = outer
  }

  protected override isPrototype(node: SyntaxNode, { name, isFunction, signature }: Declarator): boolean {
    if (!isFunction) return this.nameOf(name!).type === "operator_cast"
    // `Lock guard(mutex);` reads as a prototype too.
    const parameters = signature?.field("parameters")?.children ?? []
    const isCall = parameters.length > 0 && parameters.every(couldBeArgument) && node.field("type")?.text !== "void"
    return !(this.inBody && isCall)
  }

  protected override prototype(node: SyntaxNode, declarator: Declarator, result: Expr): void {
    if (this.inBody) super.prototype(node, declarator, result)
    else this.function(node, declarator, result)
  }

  protected override variable(node: SyntaxNode, name: SyntaxNode, declarator: Declarator, base: Expr): void {
    const { facts } = this
    if (declarator.isFunction) {
      const args = declarator.signature!.field("parameters")!.children.map((argument) => this.misreadArgument(argument))
      if (base.k === "instance" && !declarator.isPointer) facts.call(name, base.of, args)
      facts.bind(name.text, base, true)
    } else if (name.type === "structured_binding_declarator") this.bindAll(name, this.visit(declarator.value))
    else if (name.type === "qualified_identifier") {
      const placed = this.place(name)
      const decl = this.declare(node, placed.name, "variable", { type: base, ...placed.options })
      facts.within(decl, () => this.visit(declarator.value))
    } else super.variable(node, name, declarator, base)
  }

  private misreadArgument(parameter: SyntaxNode): Expr {
    const written = parameter.field("type")
    if (!written) return UNKNOWN
    const value = this.named(written)
    const { signature } = unwind(parameter.field("declarator"))
    if (!signature) return parameter.field("declarator") ? UNKNOWN : value
    return this.facts.call(
      written,
      value,
      signature.field("parameters")?.children.map((inner) => this.misreadArgument(inner)) ?? [],
    )
  }

  protected override initialize(declaration: SyntaxNode, type: Expr, value: SyntaxNode): Expr {
    const isList = value.type === "argument_list" || value.type === "initializer_list"
    if (isAuto(declaration.field("type")))
      return this.visit(isList && value.children.length === 1 ? value.children[0] : value)
    const { isPointer, isArray } = unwind(value.parent === declaration ? declaration.field("declarator") : value.parent)
    if (isList && !isPointer && !isArray) return this.construct(value, type, value.children)
    return super.initialize(declaration, type, value)
  }

  /** A constructor's `Base(…)` is a call, and its `field_(…)` is not. Only the spelling tells them apart here. */
  private initializer(node: SyntaxNode): Expr {
    const [target, args] = [node.children[0], node.children.at(-1)]
    if (!target || !args) return UNKNOWN
    const isType =
      target.type !== "field_identifier" || /^[A-Z]/.test(target.text) || target.text === this.facts.enclosing?.name
    return this.construct(target, isType ? this.qualifiedType(target, undefined, false) : UNKNOWN, args.children)
  }

  protected override definingMacro(node: SyntaxNode, { name }: Declarator): SyntaxNode | undefined {
    const isUntyped = name?.type === "identifier" && !node.field("type")
    return isUntyped && name.text !== this.className ? name : undefined
  }

  protected override fixtureOf(macro: string, [fixture]: string[]): Expr | undefined {
    return fixture && FIXTURE_MACRO.test(macro) ? instance(this.facts.lookup(fixture)) : undefined
  }

  private get className(): string | undefined {
    return this.inType ? this.facts.enclosing!.name.replace(/<.*/s, "") : undefined
  }

  protected override function(node: SyntaxNode, declarator: Declarator, result: Expr): void {
    const { name: placed, qualifier, options } = this.place(declarator.name!)
    const name = this.nameOf(placed)
    const signature = declarator.signature ?? placed.field("declarator")
    const holder = node.parent?.type === "friend_declaration" ? undefined : (qualifier ?? this.className)
    const parameters = signature?.field("parameters")
    const isVariadic = parameters?.hasToken("...") || parameters?.child("variadic_parameter_declaration")
    const decl = this.declare(
      node,
      name,
      holder === undefined ? "function" : holder === name.text ? "constructor" : "method",
      {
        name: functionName(name),
        flags:
          (node.type === "function_definition" && !node.child("pure_virtual_clause") ? 0 : Flag.abstract) |
          (isVariadic ? Flag.variadic : 0),
        body: node.child("field_initializer_list"),
        ...this.templateOf(node),
        ...options,
      },
    )
    this.inside(decl, options.owner ?? this.receiver, () => {
      decl.params = this.parameters(signature)
      const optional = parameters?.children.filter(({ type }) => type !== "parameter_declaration").length ?? 0
      decl.required = Math.max(0, decl.params.length - optional)
      this.visit(node.child("field_initializer_list"))
      const returned = this.body(node.field("body") ?? node.child("try_statement"))
      const written = isAuto(node.field("type"))
        ? returned
        : this.shaped(result, { ...declarator, signature: undefined })
      decl.type = decl.kind === "constructor" ? undefined : (this.trailingType(signature) ?? written)
    })
  }
}

function namespaceParts(name: SyntaxNode): SyntaxNode[] {
  return name.type === "nested_namespace_specifier" ? name.children.flatMap(namespaceParts) : [name]
}

function templateParameters(template: SyntaxNode): string[] {
  return (template.field("parameters")?.children ?? []).map((parameter) => {
    const inner = parameter.type === "template_template_parameter_declaration" ? parameter.children.at(-1)! : parameter
    return (inner.field("name") ?? unwind(inner.field("declarator")).name ?? inner.child("type_identifier"))?.text ?? ""
  })
}

function couldBeArgument(parameter: SyntaxNode): boolean {
  const type = parameter.field("type")?.type
  return type !== "primitive_type" && type !== "sized_type_specifier" && !unwind(parameter.field("declarator")).name
}
