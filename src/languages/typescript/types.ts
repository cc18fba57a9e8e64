import {
  builtin,
  call,
  type Expr,
  functionOf,
  instance,
  member,
  NOTHING,
  Op,
  record,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { excluded, narrowed, predicate } from "../narrowing"
import { type Context, keyOf, unquoted } from "./context"

const same = ([type]: Expr[]): Expr => type!
const UTILITY_TYPES = new Map<string, (args: Expr[]) => Expr>([
  ...["Partial", "Required", "Readonly", "NonNullable", "NoInfer", "Omit", "Pick"].map((name) => [name, same] as const),
  ["Exclude", ([type, other]) => excluded(type!, other ?? UNKNOWN)],
  ["Extract", ([type, other]) => narrowed(type!, other ?? UNKNOWN)],
  ["Awaited", ([type]) => member(type!, Op.await)],
  ["ReturnType", ([type]) => call(type!, [])],
  ["InstanceType", ([type]) => call(type!, [])],
])
const EMPTY_TYPES = new Set(["null", "undefined", "void", "never"])
const OPEN_TYPES = new Set(["any", "unknown", "object"])
/** Types and values share names but not meanings, so a type parameter is bound under a name of its own. */
const typeName = (name: string): string => `type ${name}`

/** A string as a type of its own, which tells the members of a union apart. */
export const literalType = (text: string): Expr => builtin(`"${text}"`)

/** A value of the type that is written at `node`. */
export function typeOf(cx: Context, node: SyntaxNode | undefined): Expr {
  if (!node) return UNKNOWN
  const [first, second] = node.children
  switch (node.type) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
    case "optional_type":
    case "rest_type":
    case "constraint":
    case "default_type":
    case "type_predicate_annotation":
    case "asserts_annotation":
      return typeOf(cx, first)
    case "type_identifier":
    case "identifier":
    case "nested_type_identifier":
    case "member_expression":
      return namedType(cx, node, [])
    case "generic_type":
      return first ? namedType(cx, first, typeArguments(cx, node)) : UNKNOWN
    case "predefined_type":
      return primitiveType(node.text)
    case "literal_type":
      return first?.type === "string" ? literalType(unquoted(first)) : primitiveType(node.text)
    case "this_type":
      return ownType(cx)
    case "array_type":
      return builtin("Array", typeOf(cx, first))
    case "tuple_type":
      return tuple(node.children.map((item) => typeOf(cx, item.field("type") ?? item)))
    case "union_type":
    case "intersection_type":
      return union(operandsOf(node).map((operand) => typeOf(cx, operand)))
    case "conditional_type":
      return union(node.children.map((part) => typeOf(cx, part)).slice(2))
    case "function_type":
    case "constructor_type":
      return signatureType(cx, node)
    case "object_type":
      return objectType(cx, node)
    case "type_query":
      return first?.type === "call_expression" ? qualifiedName(cx, first) : cx.visit(first)
    case "lookup_type":
      return indexedType(typeOf(cx, first), second, typeOf(cx, second))
    case "type_predicate":
      return predicate(predicatePosition(node), typeOf(cx, node.field("type")))
    case "asserts":
      return first?.type === "type_predicate" ? record(["#asserts"], [typeOf(cx, first)]) : UNKNOWN
    default:
      for (const child of node.children) typeOf(cx, child)
      return UNKNOWN
  }
}

export function primitiveType(name: string): Expr {
  return EMPTY_TYPES.has(name) ? NOTHING : OPEN_TYPES.has(name) ? UNKNOWN : builtin(name)
}

/** The type of `this`, which is that of the receiver at each call. */
export function ownType(cx: Context): Expr {
  return typeParam("Self", cx.flow.find("this")?.value)
}

export function typeArguments(cx: Context, node: SyntaxNode): Expr[] {
  return node.child("type_arguments")?.children.map((argument) => typeOf(cx, argument)) ?? []
}

/** Brings the type parameters of a declaration into the current block, and returns their names. */
export function bindTypeParameters(cx: Context, node: SyntaxNode): string[] | undefined {
  return node.field("type_parameters")?.children.map((parameter) => {
    const name = parameter.field("name")?.text ?? ""
    const slot = cx.flow.bind(typeName(name), typeParam(name))
    const [bound, fallback] = [typeOf(cx, parameter.field("constraint")), typeOf(cx, parameter.field("value"))]
    slot.value = typeParam(name, bound === UNKNOWN ? fallback : bound)
    return name
  })
}

/** The parts of a union or intersection, which the grammar nests to the left. */
export function operandsOf(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = []
  let rest: SyntaxNode | undefined = node
  for (; rest?.type === node.type; rest = rest.children[0]) if (rest.children[1]) operands.push(rest.children[1])
  if (rest) operands.push(rest)
  return operands.reverse()
}

/** What a call or index signature makes of the type that has it. */
export function signatureType(cx: Context, node: SyntaxNode): Expr {
  return cx.block(() => {
    if (node.type === "index_signature") {
      typeOf(cx, node.child("mapped_type_clause")?.field("type"))
      return builtin("Record", UNKNOWN, typeOf(cx, node.field("type")))
    }
    bindTypeParameters(cx, node)
    const parameters = node.field("parameters")?.children.filter((each) => each.field("pattern")?.type !== "this")
    const params = parameters?.map((parameter) => typeOf(cx, parameter.field("type"))) ?? []
    return functionOf(params, typeOf(cx, node.field("return_type") ?? node.field("type")))
  })
}

function namedType(cx: Context, node: SyntaxNode, args: Expr[]): Expr {
  if (node.children.length > 0) return instance(cx.facts.reference(node, qualifiedName(cx, node)), args)
  const name = node.text
  const parameter = cx.flow.find(typeName(name))?.value
  if (parameter || EMPTY_TYPES.has(name)) return parameter ?? NOTHING
  const local = cx.flow.find(name)?.value
  const named = cx.facts.reference(node, local?.k === "decl" ? local : cx.lookup(name))
  return (args.length > 0 && UTILITY_TYPES.get(name)?.(args)) || instance(named, args)
}

export function qualifiedName(cx: Context, node: SyntaxNode): Expr {
  const [holder, name] = node.children
  if (node.type === "call_expression") return member(cx.visit(node), Op.await)
  return holder && name ? member(qualifiedName(cx, holder), name.text) : cx.name(node.text)
}

function objectType(cx: Context, node: SyntaxNode): Expr {
  const [names, types, signatures]: [string[], Expr[], Expr[]] = [[], [], []]
  for (const entry of node.children) {
    const name = entry.type === "index_signature" ? undefined : entry.field("name")
    const type = entry.type === "property_signature" ? typeOf(cx, entry.field("type")) : signatureType(cx, entry)
    if (name) names.push(keyOf(name))
    ;(name ? types : signatures).push(type)
  }
  return union(names.length > 0 || signatures.length === 0 ? [record(names, types), ...signatures] : signatures)
}

function indexedType(holder: Expr, index: SyntaxNode | undefined, indexType: Expr): Expr {
  const literal = index?.type === "literal_type" ? index.children[0] : undefined
  if (literal) return member(holder, keyOf(literal))
  return indexType.k === "param" ? UNKNOWN : member(holder, Op.index)
}

/** Which parameter a type predicate speaks of; -1 for `this`. */
function predicatePosition(node: SyntaxNode): number {
  const name = node.field("name")?.text
  let signature = node.parent
  while (signature && !signature.field("parameters")) signature = signature.parent
  return signature?.field("parameters")?.children.findIndex((each) => each.field("pattern")?.text === name) ?? -1
}
