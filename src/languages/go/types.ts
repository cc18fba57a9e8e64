import { builtin, declared, type Expr, instance, record, tuple, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag, has } from "../../ir/facts"
import { inheriting } from "../../lower/classes"
import { anonymousFunction, defineFunction } from "../../lower/functions"
import type { Header, Parameter, Table, TypeHandler, TypeParameter } from "../../lower/meaning"
import { containerType, genericType, namedType, sameType, typePath, unionType } from "../../lower/types"
import { onlyItem } from "../../platform/lists"
import type { SyntaxNode } from "../../syntax/node"
import { INTERFACE_SPACE } from "./interfaces"
import type { GoWalk } from "./walk"

export const TYPES: Table<TypeHandler<GoWalk>> = {
  "type_identifier identifier": namedType,
  "qualified_type selector_expression": (cx, node) => instance(typePath(cx, node.children, node)),
  generic_type: genericType({ name: "type", arguments: "type_arguments" }),
  "pointer_type parenthesized_type negated_type": sameType(0),
  "type_elem type_constraint": unionType,
  "slice_type array_type implicit_length_array_type": containerType("slice", "element"),
  map_type: containerType("map", "key", "value"),
  channel_type: containerType("chan", "value"),
  function_type: anonymousFunction,
  struct_type: anonymousStruct,
  interface_type: anonymousInterface,
}

export function header(cx: GoWalk, node: SyntaxNode): Header {
  const parameters = parametersIn(cx, node.field("parameters"))
  const written = node.field("result")
  const results = written?.type === "parameter_list" ? parametersIn(cx, written) : []
  const types = results.length > 0 || !written ? results.map(({ type }) => type ?? UNKNOWN) : [cx.type(written)]
  const hidden = results.map((result) => ({ ...result, isHidden: true }))
  return { parameters: [...parameters, ...hidden], result: onlyItem(types) ?? tuple(types), body: node.field("body") }
}

export function parametersIn(cx: GoWalk, list: SyntaxNode | undefined): Parameter[] {
  return (list?.children ?? []).flatMap((parameter) => {
    const type = cx.type(parameter.field("type"))
    const collection = parameter.hasToken("...") ? builtin("slice", type) : undefined
    const names = parameter.fields("name")
    return (names.length > 0 ? names : [undefined]).map((pattern) => ({ pattern, type, collection }))
  })
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const groups = node.field("type_parameters")?.children ?? []
  return groups.flatMap((group) => group.fields("name").map((name) => ({ name, bounds: [group.field("type")] })))
}

interface Field {
  name: string
  /** Its declaration, or only its type where it is no symbol. */
  value: Expr
  embeds: Expr | undefined
}

/** Walks a struct's fields, and with `flags` declares them. An embedded one is named after its type. */
export function structFields(cx: GoWalk, struct: SyntaxNode, flags: number | undefined): Field[] {
  return (struct.children[0]?.children ?? []).flatMap((field) => {
    const written = field.field("type")
    const isEmbedded = !field.field("name")
    const bare = written?.field("type") ?? written
    const names = isEmbedded && bare ? [bare.field("name") ?? bare] : field.fields("name")
    const decls = flags === undefined ? [] : names.map((name) => cx.declare(field, name, "field", { flags }))
    if (flags === undefined && !isEmbedded) for (const name of names) cx.facts.markLocal(name)
    const read = (): Expr[] => [cx.type(written)]
    const [type = UNKNOWN] = cx.attributeTo(decls[0], () => (isEmbedded ? inheriting(cx, read) : read()))
    for (const decl of decls) decl.type = type
    return names.map(({ text }, at) => {
      const decl = decls[at]
      return { name: text, value: decl ? declared(decl.index) : type, embeds: isEmbedded ? type : undefined }
    })
  })
}

/** Inside a function, as in a table of test cases, its fields are no symbols. */
function anonymousStruct(cx: GoWalk, node: SyntaxNode): Expr {
  const fields = structFields(cx, node, cx.functionDepth === 0 ? Flag.anonymous : undefined)
  const own = record(
    fields.map(({ name }) => name),
    fields.map(({ value }) => value),
  )
  return union([own, ...fields.flatMap(({ embeds }) => embeds ?? [])])
}

function anonymousInterface(cx: GoWalk, node: SyntaxNode): Expr {
  if (!node.child("method_elem")) return node.children.length > 0 ? unionType(cx, node) : builtin("any")
  const decl = cx.declare(node, node, "interface", { name: "interface", flags: Flag.local })
  cx.attributeTo(decl, () => interfaceMembers(cx, node, decl))
  return instance(declared(decl.index))
}

export function interfaceMembers(cx: GoWalk, node: SyntaxNode, decl: Declared): void {
  decl.bases = inheriting(cx, () => node.childrenOf("type_elem").map(cx.type))
  const names = node.childrenOf("method_elem").flatMap((method) => method.field("name") ?? [])
  const [rarest] = has(decl, Flag.local) ? [] : names.toSorted((one, other) => other.text.length - one.text.length)
  for (const name of names) {
    const method = name.parent ?? name
    const options = { flags: Flag.abstract, space: name === rarest ? INTERFACE_SPACE : undefined }
    defineFunction(cx, cx.declare(method, name, "method", options), method)
  }
}
