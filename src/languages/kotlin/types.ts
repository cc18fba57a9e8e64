import { builtin, type Expr, functionOf, UNKNOWN } from "../../ir/expr"
import type { OccurrenceRole } from "../../ir/occurrence"
import type { Lowering } from "../../lower/lowering"
import type { Table, TypeParameter } from "../../lower/meaning"
import { sameType, type TypeConstruct, typePath, valueOfType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"

/** These go by their Java names, so that they fit Java's overloads. */
const PRIMITIVES = new Set(["Byte", "Short", "Int", "Long", "Float", "Double", "Char", "Boolean"])

export const isType = (node: SyntaxNode): boolean =>
  /^(user|nullable|non_nullable|function|parenthesized)_type$/.test(node.type)
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType)

export const TYPES: Table<TypeConstruct> = {
  user_type(cx, node) {
    const named = classNamed(cx, node)
    return PRIMITIVES.has(node.text) ? builtin(node.text.toLowerCase()) : valueOfType(named, typeArguments(cx, node))
  },
  "nullable_type non_nullable_type parenthesized_type": sameType(typeIn),
  function_type(cx, node) {
    const list = node.child("function_type_parameters")
    const params = (list?.children ?? []).map((param) => cx.type(isType(param) ? param : typeIn(param)))
    const first = typeIn(node)
    const receiver = first && list && first.start < list.start ? cx.type(first) : undefined
    return functionOf(params, cx.type(node.children.findLast(isType)), receiver)
  },
}

function classNamed(cx: Lowering, node: SyntaxNode): Expr {
  const parts = node.childrenOf("identifier")
  const last = parts.at(-1)
  const startsWithPackage = last && parts.length > 1 && /^[a-z]/.test(node.text)
  return startsWithPackage ? packagedName(cx, parts, "type") : typePath(cx, parts, node)
}

/** Records each part of a name that starts with its package, and returns what the whole names. */
export function packagedName(cx: Lowering, parts: SyntaxNode[], role: OccurrenceRole): Expr {
  let named = UNKNOWN
  for (const [at, part] of parts.entries()) {
    const isPackage = at < parts.length - 1 && /^[a-z]/.test(part.text)
    const path = parts.slice(0, at + 1).map(({ text }) => text)
    if (isPackage) cx.facts.markLocal(part)
    else named = cx.mention(part, cx.module(path.join(".")), role, part.parent)
  }
  return named
}

export function typeArguments(cx: Lowering, node: SyntaxNode | undefined): Expr[] {
  return node?.child("type_arguments")?.children.map((projection) => cx.type(typeIn(projection))) ?? []
}

export function typeParameters(node: SyntaxNode): TypeParameter[] {
  const constraints = node.child("type_constraints")?.children ?? []
  return (node.child("type_parameters")?.children ?? []).map((parameter) => {
    const name = parameter.child("identifier")
    const further = constraints.filter((one) => one.child("identifier")?.text === name?.text)
    return { name, bounds: [parameter, ...further].map(typeIn) }
  })
}
