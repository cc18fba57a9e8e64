import { type Expr, instance, member, UNKNOWN } from "../../ir/expr"
import { Flag, isCallableKind, type SymbolKind } from "../../ir/facts"
import type { DeclareOptions } from "../../lower/builder"
import { impliedCallee, recordCall } from "../../lower/calls"
import { giveSignature, walkFunction } from "../../lower/functions"
import type { Handler, Header, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import {
  type Declaration,
  declarationsIn,
  forwardDeclaration,
  initialValue,
  macroFunction,
  variable,
} from "../c/declarations"
import { hasSpecifier, unwind } from "../c/declarator"
import { INVOCATION_MARK } from "../c/spaces"
import { constructed, constructImplicitly, finishCall } from "./calls"
import { bindFixed, trailingType } from "./expressions"
import { declaringMacro } from "./invocations"
import { functionName, isAuto, lastNameOf, named, qualifiedType } from "./paths"
import { constant, withoutConst } from "./qualifiers"
import { place, templateOf } from "./scopes"
import type { CppWalk } from "./walk"

const FIXTURE_MACRO = /^(?:TYPED_TEST(?:_P)?|TEST_[FP]|TEST_CASE_METHOD|TEST_CASE_FIXTURE)$/
/** What runs without being named. */
const IMPLICIT = /^(?:main$|~|operator\b)/

export const CPP_DECLARATIONS: Table<Handler<CppWalk>> = {
  function_definition: definition,
  expression_statement(cx, node) {
    const macro = cx.functionDepth === 0 ? node.child("call_expression")?.field("function") : undefined
    if (macro?.type === "identifier") declaringMacro(cx, macro.start)
    cx.visitAll(node.children)
  },
  "declaration field_declaration"(cx, node) {
    if (node.text === INVOCATION_MARK) return declaringMacro(cx, node.start, { isHidden: true })
    for (const declaration of declarationsIn(cx, node)) {
      if (!isPrototype(cx, declaration)) declareVariable(cx, declaration)
      else if (cx.inBody) forwardDeclaration(cx, declaration)
      else declareFunction(cx, declaration)
    }
  },
  friend_declaration: (cx, node) => cx.visit(node.child("function_definition") ?? node.child("type_identifier")),
  field_initializer: initializer,
}

export function placement(_cx: CppWalk, _node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  if (!isCallableKind(kind)) return {}
  const isCallOperator = name === "operator()"
  let flags = Flag.overloaded | (IMPLICIT.test(name) ? Flag.implicit : 0) | (isCallOperator ? Flag.callOperator : 0)
  // Its left operand is its first argument.
  if (kind === "function" && /^operator\W/.test(name)) flags |= Flag.explicitSelf
  return { flags }
}

function definition(cx: CppWalk, node: SyntaxNode): void {
  const [declaration] = declarationsIn(cx, node)
  if (!declaration) {
    cx.inFunction(() => cx.visit(node.field("body")))
    return
  }
  const { name } = declaration
  const isMacro = name.type === "identifier" && !node.field("type") && name.text !== cx.className
  // The body of a test with a fixture can name the fixture's members.
  const fixture = (first: string): Expr | undefined =>
    FIXTURE_MACRO.test(name.text) ? instance(cx.lookup(first)) : undefined
  if (isMacro) macroFunction(cx, node, name, fixture)
  else declareFunction(cx, declaration)
}

function isPrototype(cx: CppWalk, { statement, name, isFunction, signature }: Declaration): boolean {
  if (!isFunction) return lastNameOf(name).type === "operator_cast"
  // `Lock guard(mutex);` reads as a prototype too.
  const parameters = signature?.field("parameters")?.children ?? []
  const isCall = parameters.length > 0 && parameters.every(couldBeArgument) && statement.field("type")?.text !== "void"
  return !(cx.inBody && isCall)
}

function couldBeArgument(parameter: SyntaxNode): boolean {
  const type = parameter.field("type")?.type
  return type !== "primitive_type" && type !== "sized_type_specifier" && !unwind(parameter.field("declarator")).name
}

function declareVariable(cx: CppWalk, declaration: Declaration): void {
  const { statement, name, base, value } = declaration
  if (declaration.isFunction) misreadVariable(cx, declaration)
  else if (name.type === "structured_binding_declarator") bindFixed(cx, name, cx.visit(value))
  else if (name.type === "qualified_identifier") {
    const placed = place(cx, name)
    const decl = cx.publish(statement, placed.name, "variable", placed.options)
    decl.type = cx.attributeTo(decl, base)
    cx.inside(decl, cx.self, () => initialValue(cx, declaration, value))
  } else {
    variable(cx, declaration, (type, given) => initialize(cx, declaration, type, given))
    const isDefault = cx.inBody && !value && isObject(declaration) && !hasSpecifier(statement, "extern")
    if (isDefault) constructImplicitly(cx, name, base(), [])
  }
}

const isObject = ({ pointers, isReference, dimensions, signature, isFunction }: Declaration): boolean =>
  pointers === 0 && dimensions === 0 && !isReference && (isFunction || !signature)

function initialize(cx: CppWalk, declaration: Declaration, type: Expr, value: SyntaxNode): Expr {
  const isList = value.type === "argument_list" || value.type === "initializer_list"
  const isSingle = isList && value.children.length === 1
  if (isAuto(declaration.statement.field("type"))) return cx.visit(isSingle ? value.children[0] : value)
  if (isList && isObject(declaration)) return constructed(cx, value, type, value)
  if (isObject(declaration)) constructImplicitly(cx, declaration.name, type, [cx.visit(value)])
  else initialValue(cx, declaration, value)
  return type
}

/** A variable whose arguments the grammar has read as the types of parameters. */
function misreadVariable(cx: CppWalk, declaration: Declaration): void {
  const { name, base, signature } = declaration
  const type = cx.shaped(base(), { ...declaration, signature: undefined })
  const made = withoutConst(type)
  const items = misreadArguments(cx, signature)
  if (made.k === "instance" && isObject(declaration)) {
    recordCall(cx, impliedCallee(cx, name, made.of), { k: "call", of: made.of, items }, [])
  }
  cx.bind(name, type, type)
}

function misreadArguments(cx: CppWalk, list: SyntaxNode | undefined): Expr[] {
  return (list?.field("parameters")?.children ?? []).map((parameter) => {
    const written = parameter.field("type")
    if (!written) return UNKNOWN
    const operand = cx.offered(written, named(cx, written))
    const { signature } = unwind(parameter.field("declarator"))
    if (signature) return finishCall(cx, operand, misreadArguments(cx, signature))
    return parameter.field("declarator") ? UNKNOWN : operand.value
  })
}

/** A constructor's `Base(…)` is a call, and its `field_(…)` is not. Only the spelling tells them apart here. */
function initializer(cx: CppWalk, node: SyntaxNode): void {
  const target = node.children[0]
  const args = node.children.at(-1)
  if (!target || !args) return
  const isType = target.type !== "field_identifier" || /^[A-Z]/.test(target.text) || target.text === cx.enclosing?.name
  if (!isType) cx.mention(target, member(cx.self, target.text), "write")
  constructed(cx, target, isType ? qualifiedType(cx, target) : UNKNOWN, args)
}

function declareFunction(cx: CppWalk, declaration: Declaration): void {
  const { statement } = declaration
  const { name: placed, qualifier, options } = place(cx, declaration.name)
  const name = lastNameOf(placed)
  const signature = declaration.signature ?? placed.field("declarator")
  const holder = statement.parent?.type === "friend_declaration" ? undefined : (qualifier ?? cx.className)
  const memberKind = holder === name.text ? "constructor" : "method"
  const hasBody = statement.type === "function_definition" && !statement.child("pure_virtual_clause")
  const initializers = statement.child("field_initializer_list")
  const template = templateOf(statement)
  const isConstant = signature !== undefined && hasSpecifier(unwind(signature).signature ?? signature, "const")
  const isVariadic = signature?.field("parameters")?.hasToken("...")
  const decl = cx.publish(statement, name, holder === undefined ? "function" : memberKind, {
    name: functionName(name),
    flags: (hasBody ? 0 : Flag.abstract) | (isVariadic ? Flag.variadic : 0) | (isConstant ? Flag.constant : 0),
    body: initializers,
    ...template,
    ...options,
  })
  // What stands before the name is outside the class that qualifies it.
  const leading = cx.attributeTo(decl, () =>
    name.type === "operator_cast"
      ? cx.shaped(cx.specified(name), { ...unwind(name.field("declarator")), signature: undefined })
      : cx.shaped(declaration.base(), { ...declaration, signature: undefined }),
  )
  const header = (): Header => ({
    parameters: cx.parametersOf(signature),
    result: trailingType(cx, signature) ?? (isAuto(statement.field("type")) ? undefined : leading),
    prologue: () => void cx.visit(initializers),
    body: statement.field("body") ?? statement.child("try_statement"),
  })
  const object = options.owner ?? cx.self
  const walked = cx.inside(decl, isConstant ? constant(object) : object, () => walkFunction(cx, statement, { header }))
  giveSignature(decl, { ...walked, typeParams: template.typeParams })
}
