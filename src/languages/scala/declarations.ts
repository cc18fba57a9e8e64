import { classOf, declared, type Expr, self, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, isCallableKind, isTypeKind, qualify, type SymbolKind } from "../../ir/facts"
import { declareVariable, localVariable } from "../../lower/assignments"
import { scoped } from "../../lower/branches"
import type { DeclareOptions } from "../../lower/builder"
import { annotate, impliedCallee } from "../../lower/calls"
import { defineType, typeAlias } from "../../lower/classes"
import { arityOf, bindParameters, defineFunction, giveSignature } from "../../lower/functions"
import type { Header, Parameter, Table } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import { bindTypeParameters } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { packageSpace } from "../java/rules"
import { argumentsOf, callWith } from "./calls"
import { IMPLICIT_MEMBERS } from "./rules"
import { hasModifier, type ScalaHandler, type ScalaWalk } from "./walk"

const KINDS = expand<SymbolKind>({
  trait_definition: "trait",
  enum_definition: "enum",
  "object_definition package_object": "module",
})
const HOLDS_MEMBERS = /^(compilation_unit|template_body|with_template_body|enum_body)$/

export const DECLARATIONS: Table<ScalaHandler> = {
  "class_definition trait_definition enum_definition object_definition package_object full_enum_case": template,
  instance_expression: creation,
  simple_enum_case(cx, node) {
    const name = node.field("name")
    const decl = name && cx.declare(node, name, "variant", { type: cx.self, flags: Flag.static })
    cx.attributeTo(decl, () => cx.visit(node.field("extend")))
  },
  type_definition: typeAlias({ name: "name", type: "type" }),
  "function_definition function_declaration": method,
  "val_definition val_declaration var_definition var_declaration": variable,
  given_definition: given,
  extension_definition: scoped((cx: ScalaWalk, node) => {
    bindTypeParameters(cx, node)
    const [extended] = bindParameters(cx, parametersOf(cx, node))
    for (const member of node.fields("body")) {
      cx.extended = extended
      cx.visit(member)
    }
    cx.extended = undefined
  }),
  self_type(cx, { children: [name, type] }) {
    cx.bind(name, cx.annotation(type) ?? cx.self)
  },
  annotation(cx, node) {
    const name = node.child("type_identifier")
    const args = argumentsOf(node).map((value) => ({ value }))
    if (name) annotate(cx, name, cx.lookup(name.text), args, () => UNKNOWN)
  },
  modifiers: () => UNKNOWN,
}

export function placement(cx: ScalaWalk, node: SyntaxNode, kind: SymbolKind, name: string): DeclareOptions {
  const access = node.child("modifiers")?.child("access_modifier")?.text
  let flags = access?.startsWith("private") ? 0 : Flag.exported
  // At the top level, `private` keeps a name in its package.
  if (access === "private" && cx.enclosing) flags |= Flag.private
  if (isCallableKind(kind)) flags |= Flag.overloaded
  if (isTypeKind(kind)) flags |= Flag.membersInScope | Flag.functional
  if (node.child("annotation")) flags |= Flag.decorated
  if (name === "apply") flags |= Flag.callOperator
  const isImplicit = node.type === "given_definition" || hasModifier(node, "implicit") || hasModifier(node, "override")
  if (isImplicit || /^(main|unapply(Seq)?|update)$/.test(name)) flags |= Flag.implicit
  const isTopLevel = !cx.enclosing && cx.functionDepth === 0
  return { flags, space: isTopLevel ? packageSpace(cx.package) : cx.memberSpaces.get(cx.facts.scope) }
}

/** A class, trait, enum or object. */
function template(cx: ScalaWalk, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const decl = cx.declare(node, name, KINDS.get(node.type) ?? "class")
  if (node.type === "package_object") cx.memberSpaces.set(decl.index, packageSpace(qualify(cx.package, name.text)))
  const parents = node.field("extend")
  const inherited = node.type === "full_enum_case" && !parents ? [cx.self] : []
  define(cx, decl, node, () => [...inherited, ...basesIn(cx, parents?.fields("type"))], parents)
}

function basesIn(cx: ScalaWalk, types: SyntaxNode[] = []): Expr[] {
  return types.flatMap((type) => (type.type === "compound_type" ? type.children : type)).map(cx.type)
}

/** `passing` holds the arguments for the first base's constructor. */
function define(cx: ScalaWalk, decl: Declared, node: SyntaxNode, bases: () => Expr[], passing?: SyntaxNode): void {
  const isObject = decl.kind === "module"
  defineType(cx, decl, node, {
    bases,
    receiver: isObject ? () => declared(decl.index) : undefined,
    members() {
      // An object is a module, which has what it inherits as if it had imported it.
      for (const value of isObject ? (decl.bases ?? []) : []) {
        cx.facts.bindings.push({ name: "*", value, scope: decl.index, visible: "both" })
      }
      const params = primaryConstructor(cx, node, decl)
      if (hasModifier(node, "implicit") && params.length > 0) cx.memberSpaces.set(decl.index, IMPLICIT_MEMBERS)
      const [base] = decl.bases ?? []
      if (base && passing?.field("arguments"))
        callWith(cx, impliedCallee(cx, passing, classOf(base)), argumentsOf(passing))
      cx.visit(node.field("body") ?? node.child("template_body"))
    },
  })
}

/** A case class's parameters are its fields, and so is any that says `val` or `var`. */
function primaryConstructor(cx: ScalaWalk, node: SyntaxNode, type: Declared): Expr[] {
  const [list] = node.childrenOf("class_parameters")
  if (!list) return []
  const isCase = node.hasToken("case") || node.type === "full_enum_case"
  const parameters = parametersOf(cx, node).map((parameter): Parameter => {
    const { pattern } = parameter
    const written = pattern?.parent
    if (
      !pattern ||
      !written ||
      !(written.hasToken("val") || written.hasToken("var") || (isCase && written.parent === list))
    ) {
      return parameter
    }
    const declares = (held: Expr): void =>
      void cx.declare(written, pattern, "field", { type: held, flags: Flag.parameter })
    return { ...parameter, pattern: undefined, declares }
  })
  const params = bindParameters(cx, parameters)
  const decl = cx.declare(list, list, "constructor", { name: type.name, isUnnamed: true })
  giveSignature(decl, { typeParams: undefined, params, ...arityOf(parameters), result: UNKNOWN })
  return params
}

/** Those of all its lists. The compiler fills in those after `using` or `implicit`. */
function parametersOf(cx: ScalaWalk, node: SyntaxNode): Parameter[] {
  return node.childrenOf("parameters", "class_parameters").flatMap((list) => {
    const isHidden = list.hasToken("using") || list.hasToken("implicit")
    return list.children.map((parameter): Parameter => {
      const pattern = parameter.type.endsWith("parameter") ? parameter.field("name") : undefined
      const written = pattern ? parameter.field("type") : parameter
      const type = cx.type(written)
      const isRepeated = written?.type === "repeated_parameter_type" && type.k === "builtin"
      if (isRepeated) return { pattern, type: type.items[0], collection: type }
      return { pattern, type, fallback: parameter.field("default_value"), isHidden }
    })
  })
}

function method(cx: ScalaWalk, node: SyntaxNode): void {
  const name = node.field("name")
  if (!name) return
  const { extended: owner, enclosing } = cx
  const body = node.field("body")
  const isMember = !owner && isTypeKind(enclosing?.kind ?? "") && HOLDS_MEMBERS.test(node.parent?.type ?? "")
  const decl =
    name.text === "this"
      ? cx.declare(node, name, "constructor", { name: enclosing?.name, isUnnamed: true })
      : cx.declare(node, name, isMember ? "method" : "function", { owner, flags: body ? 0 : Flag.abstract })
  const header = (): Header => ({
    parameters: parametersOf(cx, node),
    result: cx.annotation(node.field("return_type")),
    body,
  })
  cx.extended = undefined
  defineFunction(cx, decl, node, { header })
  cx.extended = owner
}

function variable(cx: ScalaWalk, node: SyntaxNode): void {
  const name = node.field("pattern") ?? node.field("name")
  const parts = { name, type: () => cx.annotation(node.field("type")), value: node.field("value") }
  const isSymbol = name?.type === "identifier" && HOLDS_MEMBERS.test(node.parent?.type ?? "")
  if (isSymbol) declareVariable(cx, node, isTypeKind(cx.enclosing?.kind ?? "") ? "field" : "variable", parts)
  else localVariable(cx, parts)
}

/** One with members is an object, and any other a value. Without a name, it goes by its type's. */
function given(cx: ScalaWalk, node: SyntaxNode): void {
  const written = node.field("return_type")
  const name = node.field("name")
  const at = name ?? written
  if (!at) return
  const naming = name ? {} : { name: `given_${at.text.match(/\w+/g)?.slice(0, 2).join("_")}`, isUnnamed: true }
  const hasMembers = node.field("body")?.type.endsWith("template_body")
  const decl = cx.declare(node, at, hasMembers ? "module" : "variable", naming)
  const walkValue = (): void => {
    bindTypeParameters(cx, node)
    bindParameters(cx, parametersOf(cx, node))
    const type = cx.type(written)
    decl.type = type
    cx.visit(node.field("body"), () => type)
  }
  const bases = (): Expr[] => {
    bindParameters(cx, parametersOf(cx, node))
    return [cx.type(written)]
  }
  if (hasMembers) define(cx, decl, node, bases)
  else cx.attributeTo(decl, () => cx.inFunction(walkValue))
}

/** `new Cart(3)`, or with a body, an instance of a class that has no name. */
function creation(cx: ScalaWalk, node: SyntaxNode): Expr {
  const written = node.children.find(({ type }) => type !== "template_body" && type !== "arguments")
  if (node.child("template_body")) {
    const name = `new ${written?.text.match(/\w+/)?.[0] ?? ""}`.trim()
    const flags = Flag.local | Flag.membersInScope | Flag.implicit
    const decl = cx.facts.declare(node, written ?? node, "class", { name, flags, isUnnamed: true })
    define(cx, decl, node, () => basesIn(cx, written && [written]), node)
    return self(decl.index)
  }
  const first = cx.facts.occurrences.length
  const type = cx.type(written)
  if (!written || type.k !== "instance") return type
  const occurrence = cx.facts.occurrences.slice(first).find(({ target }) => target === type.of)
  const result = callWith(cx, { value: classOf(type), whole: written, at: written, occurrence }, argumentsOf(node))
  return type.items.length > 0 ? type : result
}
