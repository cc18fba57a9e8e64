import {
  classOf,
  declared,
  type Expr,
  elementOf,
  functionOf,
  ifDeclared,
  instance,
  member,
  typeParam,
  UNKNOWN,
} from "../../ir/expr"
import { type Declared, Flag, isCallableKind, isTypeKind, type SymbolKind } from "../../ir/facts"
import { declareVariable, localVariable } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import { annotate, argumentsIn, impliedCallee, invoke } from "../../lower/calls"
import { defineType } from "../../lower/classes"
import { arityOf, bindParameters, defineFunction, giveSignature, once, walkFunction } from "../../lower/functions"
import type { Argument, Header, Parameter, Table } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { extensionsIn, INDEXER, partsOf, typesIn } from "./spaces"
import { declaredType, simpleName, typeParameters } from "./types"
import { type CSharpHandler, type CSharpWalk, hasModifier } from "./walk"

const MODIFIER_FLAGS = expand<number>({
  "public protected": Flag.exported,
  "static const": Flag.static,
  file: Flag.private,
  // What it overrides may be a library's, which then calls it.
  override: Flag.implicit,
})
const TEST_ATTRIBUTE = /[[,]\s*(Fact|Theory|Test|TestCase|TestMethod|DataTestMethod)\b/
const CALLED_BY_LANGUAGE =
  /^(Main|Dispose|DisposeAsync|GetEnumerator|GetAwaiter|Deconstruct|this\[\])$|^(~|static |operator )/

export const DECLARATIONS: Table<CSharpHandler> = {
  "class_declaration record_declaration": typeDeclaration("class"),
  struct_declaration: typeDeclaration("struct"),
  interface_declaration: typeDeclaration("interface"),
  enum_declaration: typeDeclaration("enum"),
  delegate_declaration(cx, node) {
    const name = node.field("name")
    if (!name) return
    const decl = cx.declare(node, name, "type")
    const { typeParams, params, result } = cx.attributeTo(decl, () => walkFunction(cx, node, {}))
    decl.typeParams = typeParams
    decl.type = functionOf(params, result)
  },
  "method_declaration constructor_declaration destructor_declaration operator_declaration conversion_operator_declaration":
    (cx, node) => defineFunction(cx, declareMethod(cx, node), node),
  local_function_statement: (cx, node) =>
    defineFunction(cx, cx.hoisted.get(node) ?? declareLocalFunction(cx, node), node),
  "property_declaration indexer_declaration event_declaration": property,
  variable_declaration: variables,
  enum_member_declaration: (cx, node) =>
    void declareVariable(
      cx,
      node,
      "variant",
      { name: node.field("name"), value: node.field("value") },
      { type: cx.self },
    ),
  attribute,
}

export function placement(cx: CSharpWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  const holder = cx.enclosing
  const attributes = node.childrenOf("attribute_list")
  let flags = holder?.kind === "interface" ? holder.flags & Flag.exported : 0
  for (const modifier of node.childrenOf("modifier")) flags |= MODIFIER_FLAGS.get(modifier.text) ?? 0
  if (isTypeKind(kind)) flags |= Flag.membersInScope
  if (isCallableKind(kind)) flags |= Flag.overloaded
  if (attributes.length > 0) flags |= Flag.decorated
  if (attributes.some(({ text }) => TEST_ATTRIBUTE.test(text))) flags |= Flag.test
  if (CALLED_BY_LANGUAGE.test(name) || node.child("explicit_interface_specifier")) flags |= Flag.implicit
  const isOutermost = cx.functionDepth === 0 && (!holder || holder.kind === "module")
  return { flags, space: isOutermost && kind !== "function" ? typesIn(cx.namespace) : holder?.opens }
}

/** A local function can be called before the statement that declares it. */
export function statements(cx: CSharpWalk, nodes: SyntaxNode[]): void {
  for (const node of nodes)
    if (node.type === "local_function_statement") cx.hoisted.set(node, declareLocalFunction(cx, node))
  cx.visitAll(nodes)
}

function declareLocalFunction(cx: CSharpWalk, node: SyntaxNode): Declared {
  const decl = cx.declare(node, node.field("name") ?? node, "function")
  cx.bindSymbol(decl.name, declared(decl.index), false)
  return decl
}

function typeDeclaration(kind: SymbolKind): CSharpHandler {
  return (cx, node) => {
    const name = node.field("name")
    if (!name) return
    const outer = cx.enclosing?.opens ?? partsOf(cx.namespace)
    const decl = cx.declare(node, name, node.hasToken("struct") ? "struct" : kind)
    const params = typeParameters(node).map(({ name }) => typeParam(name?.text ?? ""))
    if (hasModifier(node, "partial")) decl.opens = `${outer}.${decl.name}\`${params.length}`
    const bases = kind === "enum" ? [] : (node.child("base_list")?.children ?? [])
    defineType(cx, decl, node, {
      bases: () => bases.filter(({ type }) => type !== "argument_list").map(cx.type),
      // Every part of a partial type means the same type by `this`.
      receiver: decl.opens === undefined ? undefined : () => instance(cx.lookup(decl.name), params),
      members() {
        primaryConstructor(cx, node, name, decl)
        cx.visit(node.field("body"))
      },
    })
  }
}

function primaryConstructor(cx: CSharpWalk, node: SyntaxNode, name: SyntaxNode, type: Declared): void {
  const list = node.child("parameter_list")
  if (!list) return
  const flags = (type.flags & Flag.exported) | Flag.overloaded
  const decl = cx.facts.declare(list, name, "constructor", { flags, space: type.opens, signature: type.signature })
  const parameters = parametersIn(cx, list)
  const params = bindParameters(cx, parameters)
  giveSignature(decl, { typeParams: undefined, params, ...arityOf(parameters), result: UNKNOWN })
  for (const { pattern, type: held } of node.type === "record_declaration" ? parameters : []) {
    if (!pattern) continue
    const property = cx.declare(pattern.parent ?? pattern, pattern, "property", { type: held, flags: Flag.parameter })
    cx.bindSymbol(property.name, declared(property.index), false)
  }
  const bases = node.child("base_list")
  const args = bases?.child("argument_list") ?? bases?.children[0]?.child("argument_list")
  const [base = UNKNOWN] = type.bases ?? []
  if (args) cx.attributeTo(decl, () => invoke(cx, impliedCallee(cx, args, classOf(base)), argumentsIn(cx, args)))
}

function declareMethod(cx: CSharpWalk, node: SyntaxNode): Declared {
  const keyword = node.token("operator")
  const isInstanceConstructor = node.type === "constructor_declaration" && !hasModifier(node, "static")
  const first = node.field("parameters")?.children[0]
  const isExtension = first !== undefined && hasModifier(first, "this")
  // An explicit implementation is only called through its interface, so it loses to a method of the same signature.
  const isSignature = !node.field("body") || node.child("explicit_interface_specifier")
  return cx.declare(node, node.field("name") ?? keyword ?? node, isInstanceConstructor ? "constructor" : "method", {
    name: keyword ? `operator ${(node.field("operator") ?? node.field("type"))?.text}` : methodName(node),
    flags: (isSignature ? Flag.abstract : 0) | (isExtension ? Flag.explicitSelf : 0),
    ...(isExtension && { space: extensionsIn(cx.namespace) }),
  })
}

function methodName(node: SyntaxNode): string {
  const name = node.field("name")?.text ?? ""
  if (node.type === "destructor_declaration") return `~${name}`
  return node.type === "constructor_declaration" && hasModifier(node, "static") ? `static ${name}` : name
}

export function header(cx: CSharpWalk, node: SyntaxNode): Header {
  const isLambda = node.type === "lambda_expression" || node.type === "anonymous_method_expression"
  const chained = node.child("constructor_initializer")
  cx.type(node.child("explicit_interface_specifier")?.children[0])
  return {
    parameters: parametersIn(cx, node.field("parameters")),
    result: isLambda ? undefined : cx.type(node.field("returns") ?? node.field("type")),
    body: node.field("body") ?? node.child("block"),
    prologue() {
      if (!chained) return
      const callee = impliedCallee(cx, chained, classOf(cx.valueOrKeyword(chained, undefined)))
      invoke(cx, callee, argumentsIn(cx, chained.child("argument_list")))
    },
  }
}

/** The grammar leaves a `params` array loose in the list. */
function parametersIn(cx: CSharpWalk, list: SyntaxNode | undefined): Parameter[] {
  if (list?.type === "implicit_parameter") return [{ pattern: list }]
  const parameters = (list?.childrenOf("parameter") ?? []).map((parameter): Parameter => {
    cx.visitAll(parameter.childrenOf("attribute_list"))
    const fallback = parameter.hasToken("=") ? parameter.children.at(-1) : undefined
    return { pattern: parameter.field("name"), type: declaredType(cx, parameter), fallback }
  })
  const collection = list && declaredType(cx, list)
  return collection
    ? [...parameters, { pattern: list.field("name"), type: elementOf(collection), collection }]
    : parameters
}

function property(cx: CSharpWalk, node: SyntaxNode): void {
  const name = node.field("name") ?? node.token("this")
  if (!name) return
  const accessors = node.field("accessors")
  const value = node.field("value")
  const decl = cx.declare(node, name, "property", {
    name: name.type === "this" ? INDEXER : name.text,
    body: accessors ?? value,
  })
  cx.attributeTo(decl, () => {
    const result = cx.type(node.field("type"))
    const parameters = parametersIn(cx, node.field("parameters"))
    const prologue = (): void => {
      if (accessors) cx.locals.bind("value", result)
      for (const accessor of accessors?.children ?? []) cx.visit(accessor.field("body"), () => result)
    }
    decl.type = walkFunction(cx, node, { header: () => ({ parameters, result, prologue, body: value }) }).result
  })
}

function variables(cx: CSharpWalk, node: SyntaxNode): void {
  const type = node.field("type")?.type === "implicit_type" ? undefined : once(() => cx.type(node.field("type")))
  const field = node.parent?.type.endsWith("field_declaration") ? node.parent : undefined
  for (const declarator of node.childrenOf("variable_declarator")) {
    const [name, ...rest] = declarator.children
    const variable = { name, type, value: rest.at(-1) }
    if (field) declareVariable(cx, field, hasModifier(field, "const") ? "constant" : "field", variable)
    else if (!type && declarator.hasToken("this")) cx.destructure(name, cx.self)
    else localVariable(cx, variable)
  }
}

/** Its type's name may leave out the `Attribute` that it ends in. */
function attribute(cx: CSharpWalk, node: SyntaxNode): void {
  const written = node.field("name")
  if (!written) return
  const at = simpleName(written)
  const qualifier = written.field("qualifier")
  const holder = qualifier && cx.type(qualifier)
  const named = (name: string): Expr => (holder ? member(holder, name) : cx.lookup(name))
  const full = named(at.text.replace(/(?:Attribute)?$/, "Attribute"))
  const type = ifDeclared(full, full, named(at.text))
  const args = (node.child("attribute_argument_list")?.children ?? []).map(({ children }): Argument => {
    const value = children.at(-1)
    const isSetting = value?.type === "assignment_expression"
    return isSetting ? { label: value.field("left"), value: value.field("right") } : { label: children.at(-2), value }
  })
  annotate(cx, at, type, args, (name) => member(instance(type), name))
}
