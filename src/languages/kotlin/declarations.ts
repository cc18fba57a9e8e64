import { builtin, classOf, type Expr, functionOf, self, superOf, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, isCallableKind, isTypeKind, type SymbolKind } from "../../ir/facts"
import { initialize } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import { impliedCallee } from "../../lower/calls"
import { defineType, typeAlias } from "../../lower/classes"
import { arityOf, bindParameters, giveSignature, walkFunction } from "../../lower/functions"
import type { Header, Parameter, Table } from "../../lower/meaning"
import { childOf } from "../../lower/parts"
import { bindTypeParameters } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { packageSpace } from "../java/rules"
import { callWith } from "./calls"
import { isType, packagedName, typeIn } from "./types"
import { hasModifier, type KotlinHandler, type KotlinWalk } from "./walk"

const HOLDS_MEMBERS = /^(source_file|class_body|enum_class_body)$/
const NOT_A_VALUE = /^(modifiers|type_parameters|type_constraints|getter|setter|(multi_)?variable_declaration)$/

export const DECLARATIONS: Table<KotlinHandler> = {
  package_header(cx, node) {
    for (const part of node.children[0]?.children ?? []) cx.facts.markLocal(part)
  },
  import(cx, node) {
    const [path, alias] = node.children
    if (!path) return
    const imported = cx.facts.import(node, cx.module(path.text))
    packagedName(cx, path.children, "import")
    if (alias) cx.mention(alias, imported, "import")
    cx.alias(node.hasToken("*") ? "*" : (alias ?? path.children.at(-1) ?? path).text, imported)
  },
  "class_declaration object_declaration companion_object object_literal": classLike,
  "function_declaration secondary_constructor anonymous_function": functionLike,
  property_declaration: property,
  enum_entry(cx, node) {
    const [name, ...rest] = node.children.filter(({ type }) => type !== "modifiers")
    if (name)
      cx.attributeTo(cx.declare(node, name, "variant", { name: spelling(cx, name), type: cx.self }), () =>
        cx.visitAll(rest),
      )
  },
  type_alias: typeAlias({ name: childOf("identifier"), type: typeIn }),
  anonymous_initializer: (cx, node) => void cx.inFunction(() => cx.visitAll(node.children)),
}

export function sourceFile(cx: KotlinWalk, root: SyntaxNode): void {
  cx.facts.spaces.push(packageSpace(root.child("package_header")?.children[0]?.text ?? ""))
  cx.visit(root)
}

export function placement(cx: KotlinWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  const annotations = node.child("modifiers")?.childrenOf("annotation") ?? []
  let flags = isCallableKind(kind) ? Flag.overloaded : 0
  if (isTypeKind(kind)) flags |= Flag.membersInScope | Flag.functional
  if (hasModifier(node, "private")) flags |= Flag.private
  else if (!hasModifier(node, "internal")) flags |= Flag.exported
  if (annotations.length > 0) flags |= Flag.decorated
  if (annotations.some(({ text }) => /^@\w*Test\b/.test(text))) flags |= Flag.test
  if (name === "invoke") flags |= Flag.callOperator
  if (name === "main" || hasModifier(node, "operator") || hasModifier(node, "override")) flags |= Flag.implicit
  return { flags, space: cx.facts.scope < 0 && cx.functionDepth === 0 ? cx.facts.spaces[0] : undefined }
}

/** The name as it is written, where `prepare` has changed it. */
const spelling = ({ facts }: KotlinWalk, name: SyntaxNode): string => facts.source.slice(name.start, name.end)

/** A class, interface, object, companion or object expression. */
function classLike(cx: KotlinWalk, node: SyntaxNode): Expr {
  const name = node.field("name")
  const isCompanion = node.type === "companion_object"
  const body = node.child("class_body") ?? node.child("enum_class_body")
  const classKind = hasModifier(node, "enum") ? "enum" : "class"
  const unnamed = isCompanion
    ? { name: "Companion", signature: "companion object" }
    : { name: "object", signature: "object" }
  const naming = name ? { name: spelling(cx, name) } : { ...unnamed, isUnnamed: true, flags: Flag.implicit }
  const holder = cx.enclosing
  const decl = cx.declare(node, name ?? node.tokens[0] ?? node, node.hasToken("interface") ? "interface" : classKind, {
    body,
    ...naming,
  })
  // A class passes on to its companion what it does not have itself.
  if (isCompanion && holder)
    Object.assign(holder, { type: self(decl.index), opens: `${cx.facts.spaces[0]} ${holder.name}` })
  const specifiers = (node.child("delegation_specifiers")?.children ?? []).map((each) => each.children.at(-1) ?? each)
  defineType(cx, decl, node, {
    bases: () => specifiers.map((specifier) => cx.type(isType(specifier) ? specifier : typeIn(specifier))),
    members() {
      const seeingParameters = primaryConstructor(cx, node, decl, body)
      seeingParameters(() => delegate(cx, specifiers, decl.bases ?? []))
      cx.withLabelledReceiver(decl.name, cx.self, () => {
        for (const entry of body?.children ?? []) {
          if (entry.type === "anonymous_initializer" || entry.type === "property_declaration")
            seeingParameters(() => cx.visit(entry))
          else cx.visit(entry)
        }
      })
    },
  })
  return self(decl.index)
}

function delegate(cx: KotlinWalk, specifiers: SyntaxNode[], bases: Expr[]): void {
  for (const [at, specifier] of specifiers.entries()) {
    if (specifier.type === "explicit_delegation") cx.visit(specifier.children.at(-1))
    if (specifier.type !== "constructor_invocation") continue
    callWith(cx, impliedCallee(cx, specifier, classOf(bases[at] ?? UNKNOWN)), specifier)
  }
}

/** Declares its properties, and returns a function that walks code which sees its parameters. */
function primaryConstructor(
  cx: KotlinWalk,
  node: SyntaxNode,
  type: Declared,
  body: SyntaxNode | undefined,
): (walk: () => void) => void {
  const primary = node.child("primary_constructor")
  const parameters = parametersIn(cx, primary?.child("class_parameters"))
  const params = cx.block(() => bindParameters(cx, parameters))
  if (primary && (params.length > 0 || body?.child("secondary_constructor"))) {
    const decl = cx.declare(primary, primary, "constructor", { name: type.name, isUnnamed: true })
    giveSignature(decl, { typeParams: undefined, params, ...arityOf(parameters), result: UNKNOWN })
  }
  // One that is a property too is left to be found as that.
  const plain = parameters.filter(({ declares }) => !declares)
  return (walk) =>
    cx.block(() => {
      for (const { pattern, type: held, collection } of plain)
        cx.locals.bind(pattern?.text ?? "", collection ?? held ?? UNKNOWN)
      walk()
    })
}

/** In a function's list, a parameter's modifiers and its default are its siblings. */
function parametersIn(cx: KotlinWalk, list: SyntaxNode | undefined): Parameter[] {
  const nodes = list?.children ?? []
  const isParameter = (node: SyntaxNode | undefined): boolean =>
    node?.type === "parameter" || node?.type === "class_parameter"
  return nodes.flatMap((node, at): Parameter[] => {
    if (!isParameter(node)) return []
    const before = nodes[at - 1]
    const after = nodes[at + 1]
    const isVariadic =
      hasModifier(node, "vararg") || (before?.type === "parameter_modifiers" && /\bvararg\b/.test(before.text))
    const sibling = isParameter(after) || after?.type === "parameter_modifiers" ? undefined : after
    const pattern = node.child("identifier") ?? node
    const type = cx.type(typeIn(node))
    const declareProperty = (held: Expr): void =>
      void cx.declare(node, pattern, "property", { name: spelling(cx, pattern), type: held, flags: Flag.parameter })
    const declares = node.hasToken("val") || node.hasToken("var") ? declareProperty : undefined
    const fallback = node.hasToken("=") ? node.children.at(-1) : sibling
    return [{ pattern, type, fallback, collection: isVariadic ? builtin("Array", type) : undefined, declares }]
  })
}

/** A named or anonymous function, or a secondary constructor. */
function functionLike(cx: KotlinWalk, node: SyntaxNode): Expr {
  const list = node.child("function_value_parameters")
  const body = node.child("function_body") ?? node.child("block")
  const decl = declareFunction(cx, node, body)
  const extended = node.children.find((child) => isType(child) && child.start < (list?.start ?? 0))
  const written = node.children.find((child) => isType(child) && child.start > (list?.start ?? 0))
  const header = (): Header => {
    const owner = cx.annotation(extended)
    if (decl) decl.owner = owner
    const parameters = parametersIn(cx, list)
    const result = cx.annotation(written) ?? (body?.hasToken("=") ? undefined : UNKNOWN)
    let value = UNKNOWN
    const prologue = (): void => {
      delegateConstructor(cx, node.child("constructor_delegation_call"))
      value = cx.withLabelledReceiver(decl?.name ?? "", owner, () => cx.visit(body, cx.frame.expected))
    }
    return { parameters, result, body: undefined, prologue, wrap: () => result ?? value }
  }
  const signature = cx.attributeTo(decl, () => walkFunction(cx, node, { header }))
  // The receiver settles the type parameters that it mentions.
  const mentioned: string[] = extended?.text.match(/\w+/g) ?? []
  const open = signature.typeParams?.filter((param) => !mentioned.includes(param))
  if (decl) giveSignature(decl, { ...signature, typeParams: open?.length ? open : undefined })
  return functionOf(signature.params, signature.result)
}

function declareFunction(cx: KotlinWalk, node: SyntaxNode, body: SyntaxNode | undefined): Declared | undefined {
  const name = node.field("name")
  if (node.type === "secondary_constructor") {
    return cx.declare(node, node.tokens[0] ?? node, "constructor", { body, name: cx.enclosing?.name, isUnnamed: true })
  }
  const kind = node.parent?.type.endsWith("class_body") ? "method" : "function"
  return name && cx.declare(node, name, kind, { body, name: spelling(cx, name), flags: body ? 0 : Flag.abstract })
}

function delegateConstructor(cx: KotlinWalk, delegation: SyntaxNode | undefined): void {
  if (!delegation) return
  const target = classOf(delegation.hasToken("super") ? superOf(cx.self) : cx.self)
  callWith(cx, impliedCallee(cx, delegation, target), delegation)
}

function property(cx: KotlinWalk, node: SyntaxNode): void {
  const variable = node.child("variable_declaration")
  const name = variable?.child("identifier")
  const initial = node.children.find((child) => !NOT_A_VALUE.test(child.type) && !isType(child))
  if (!name || !HOLDS_MEMBERS.test(node.parent?.type ?? "")) {
    cx.destructure(variable ?? node.child("multi_variable_declaration"), cx.visit(initial))
    return
  }
  const variableKind = cx.facts.scope < 0 ? "variable" : "property"
  const decl = cx.declare(node, name, hasModifier(node, "const") ? "constant" : variableKind, {
    name: spelling(cx, name),
  })
  const accessors = (): void => {
    const annotation = cx.annotation(typeIn(variable))
    const held = initial || annotation ? initialize(cx, { name, type: () => annotation, value: initial }) : undefined
    cx.locals.bind("field", held ?? UNKNOWN)
    const got = cx.inFunction(() => cx.visit(node.child("getter")?.child("function_body")))
    const setter = node.child("setter")
    decl.type = held ?? got
    cx.bind(setter?.child("identifier"), decl.type)
    cx.inFunction(() => cx.visit(setter?.child("function_body")))
  }
  cx.attributeTo(decl, () =>
    cx.block(() => {
      bindTypeParameters(cx, node)
      decl.owner = cx.annotation(typeIn(node))
      cx.withLabelledReceiver(decl.name, decl.owner, accessors)
    }),
  )
}
