import {
  builtin,
  call,
  declared,
  type Expr,
  functionOf,
  instance,
  literalType,
  member,
  NOTHING,
  Op,
  predicate,
  record,
  refined,
  tuple,
  typeParam,
  UNKNOWN,
  union,
  without,
} from "../../ir/expr"
import { anonymousFunction } from "../../lower/functions"
import type { Table, TypeHandler, TypeParameter } from "../../lower/meaning"
import { expand } from "../../lower/tables"
import { containerType, namedType, sameType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { defineMethod } from "./functions"
import { keyOf, methodKind, operandsOf } from "./nodes"
import { EMPTY_TYPES, primitiveType } from "./primitives"
import type { ScriptWalk } from "./walk"

type TypeFunction = (first: Expr, second: Expr) => Expr

const UTILITY_TYPES = expand<TypeFunction>({
  "Partial Required Readonly NonNullable NoInfer Omit Pick PropsWithChildren": (type) => type,
  Exclude: (type, other) => refined("isNot", type, other),
  Extract: (type, other) => refined("is", type, other),
  Awaited: (type) => member(type, Op.await),
  "ReturnType InstanceType": (type) => call(type, []),
  Parameters: (type) => tuple([0, 1, 2, 3].map((position) => member(type, Op.param(position)))),
  "FC FunctionComponent ComponentType": (props) => functionOf([props], UNKNOWN),
})
const MAX_WRITTEN_UNION = 64

export const TYPES: Table<TypeHandler<ScriptWalk>> = {
  "type_annotation parenthesized_type readonly_type optional_type rest_type constraint default_type": sameType(0),
  "type_predicate_annotation asserts_annotation opting_type_annotation omitting_type_annotation": sameType(0),
  "type_identifier identifier": (cx, node) => (EMPTY_TYPES.has(node.text) ? NOTHING : namedType(cx, node)),
  "nested_type_identifier member_expression": (cx, node) => instance(qualifiedName(cx, node)),
  generic_type: appliedType,
  predefined_type: (_cx, node) => primitiveType(node.text),
  literal_type: (_cx, { children: [value], text }) =>
    value?.type === "string" ? literalType(keyOf(value)) : primitiveType(text),
  this_type: (cx) => typeParam("Self", cx.self),
  array_type: containerType("Array", 0),
  tuple_type: (cx, node) => tuple(node.children.map((item) => cx.type(item.field("type") ?? item))),
  union_type: (cx, node) => union(operandsOf(node).map(cx.type), MAX_WRITTEN_UNION),
  intersection_type: (cx, node) => union(operandsOf(node).map((part) => intersected(cx, part))),
  conditional_type: (cx, node) => cx.block(() => union(node.children.map(cx.type).slice(2))),
  infer_type(cx, { children: [name, bound] }) {
    if (name) bindTypeName(cx, name, cx.type(bound))
    return UNKNOWN
  },
  "function_type constructor_type call_signature construct_signature": anonymousFunction,
  index_signature: (cx, node) => cx.block(() => indexSignature(cx, node)),
  object_type: objectType,
  type_query: (cx, { children: [value] }) =>
    value?.type === "call_expression" ? qualifiedName(cx, value) : cx.visit(value),
  lookup_type: indexedType,
  type_predicate(cx, node) {
    cx.visit(node.field("name"))
    return predicate(predicatePosition(node), cx.type(node.field("type")))
  },
  asserts: (cx, { children: [inner] }) =>
    inner?.type === "type_predicate" ? record([ASSERTS], [cx.type(inner)]) : UNKNOWN,
}

/** The member of a function's result that holds what the function asserts. */
export const ASSERTS = "#asserts"

export function typeArguments(cx: ScriptWalk, node: SyntaxNode): Expr[] {
  return node.child("type_arguments")?.children.map(cx.type) ?? []
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  return (node.field("type_parameters")?.children ?? []).map((parameter) => ({
    name: parameter.field("name"),
    bounds: [parameter.field("constraint") ?? parameter.field("value")],
    fallback: parameter.field("constraint") && parameter.field("value"),
  }))
}

export function qualifiedName(cx: ScriptWalk, node: SyntaxNode): Expr {
  const [holder, name] = node.children
  if (node.type === "call_expression") return member(cx.visit(node), Op.await)
  if (!holder || !name) return cx.use(node)
  return cx.mention(name, member(qualifiedName(cx, holder), name.text), "type", node)
}

function appliedType(cx: ScriptWalk, node: SyntaxNode): Expr {
  const [written] = node.children
  const type = cx.type(written)
  const args = typeArguments(cx, node)
  const [first = UNKNOWN, second = UNKNOWN] = args
  const name = (written?.field("name") ?? written)?.text ?? ""
  return UTILITY_TYPES.get(name)?.(first, second) ?? (type.k === "instance" ? instance(type.of, args) : type)
}

/** In `Omit<Shop, "open"> & { open(): void }`, the member that is left out is not the one that is meant. */
function intersected(cx: ScriptWalk, node: SyntaxNode): Expr {
  const keys = node.children[0]?.text === "Omit" ? node.child("type_arguments")?.children[1] : undefined
  const literals = keys?.type === "union_type" ? operandsOf(keys) : [keys]
  return without(
    cx.type(node),
    literals.flatMap((literal) => stringValue(literal?.children[0]) ?? []),
  )
}

function indexedType(cx: ScriptWalk, { children: [written, index] }: SyntaxNode): Expr {
  const holder = cx.type(written)
  const key = index?.type === "literal_type" ? index.children[0] : undefined
  if (key) return member(holder, keyOf(key))
  cx.type(index)
  return member(holder, Op.index)
}

function bindTypeName(cx: ScriptWalk, name: SyntaxNode, bound: Expr): void {
  cx.facts.markLocal(name)
  cx.locals.bindType(name.text, typeParam(name.text, bound))
}

/** `{ [K in keyof T]: … }` has the members of `T`. */
function indexSignature(cx: ScriptWalk, node: SyntaxNode): Expr {
  const clause = node.child("mapped_type_clause")
  const name = (clause ?? node).field("name")
  const keys = clause?.field("type") ?? node.field("index_type")
  const mapped = keys?.type === "index_type_query" ? cx.type(keys.children[0]) : undefined
  if (!mapped) cx.type(keys)
  if (name) bindTypeName(cx, name, UNKNOWN)
  cx.type(clause?.field("alias"))
  const values = cx.type(node.field("type"))
  return mapped && !clause?.field("alias") ? builtin("Mapped", mapped, values) : builtin("Record", UNKNOWN, values)
}

function objectType(cx: ScriptWalk, node: SyntaxNode): Expr {
  const names: string[] = []
  const members: Expr[] = []
  const signatures: Expr[] = []
  for (const entry of node.children) {
    const name = entry.type === "index_signature" ? undefined : entry.field("name")
    if (!name) {
      signatures.push(cx.type(entry))
      continue
    }
    if (name.type === "computed_property_name") cx.visit(name)
    const isField = entry.type === "property_signature"
    const decl = cx.declareMember(undefined, entry, name, isField ? "field" : methodKind(entry))
    if (isField) decl.type = cx.attributeTo(decl, () => cx.type(entry.field("type")))
    else defineMethod(cx, decl, entry)
    names.push(decl.name)
    members.push(declared(decl.index))
  }
  return union(names.length > 0 || signatures.length === 0 ? [record(names, members), ...signatures] : signatures)
}

/** Which parameter a type predicate speaks of; -1 for `this`. */
function predicatePosition(node: SyntaxNode): number {
  const name = node.field("name")?.text
  let signature = node.parent
  while (signature && !signature.field("parameters")) signature = signature.parent
  return signature?.field("parameters")?.children.findIndex((each) => each.field("pattern")?.text === name) ?? -1
}
