// Names that may be qualified and have template arguments, such as `shop::Cart<Item>::add`.
import { applied, builtin, call, type Expr, instance, member, UNKNOWN } from "../../ir/expr"
import { typeMention, valueOfType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import { STANDARD_TEMPLATES } from "./prelude"
import type { CppWalk } from "./walk"

/** A type or namespace, inside `outer` if it is qualified. */
export function qualifiedType(cx: CppWalk, node: SyntaxNode, outer?: Expr): Expr {
  if (node.type === "dependent_name" || node.type === "decltype") {
    cx.visitAll(node.children)
    return UNKNOWN
  }
  const name = node.field("name") ?? node
  if (node.type === "qualified_identifier") {
    return name === node ? UNKNOWN : qualifiedType(cx, name, qualifierOf(cx, node, outer))
  }
  const named = outer ? cx.mention(name, member(outer, name.text), "type", node.parent) : typeMention(cx, name)
  const items = cx.values(node.field("arguments")?.children ?? [])
  if (isStd(outer)) return STANDARD_TEMPLATES.has(name.text) ? builtin(name.text, ...items) : builtin(name.text)
  if (outer?.k === "builtin" && name.text.endsWith("iterator")) return call(member(outer, "begin"), [])
  return valueOfType(named, items)
}

/** What stands before the first `::` of a qualified name. */
function qualifierOf(cx: CppWalk, node: SyntaxNode, outer: Expr | undefined): Expr {
  const scope = node.field("scope")
  if (!scope) return cx.module("::")
  const isTop = outer === undefined || outer.k === "module"
  return isTop && scope.text === "std" ? instance(cx.lookup("std")) : qualifiedType(cx, scope, outer)
}

const isStd = (outer: Expr | undefined): boolean =>
  outer?.k === "instance" && outer.of.k === "name" && outer.of.name === "std"

/** A function or variable. */
export function named(cx: CppWalk, node: SyntaxNode, outer?: Expr, whole = node): Expr {
  const inner = node.type === "dependent_name" ? node.children[0] : node.field("name")
  if (!inner) {
    if (outer) return cx.mention(node, member(outer, memberName(cx, node)), "read", whole)
    const value = cx.use(node, () => cx.lookup(functionName(node)))
    return cx.offer({ ...cx.offered(node, value), whole })
  }
  const holder = node.type === "qualified_identifier" ? qualifierOf(cx, node, outer) : outer
  const given = cx.values(node.field("arguments")?.children ?? [])
  const operand = cx.offered(whole, named(cx, inner, holder, whole))
  return cx.offer({ ...operand, value: applied(operand.value, given), whole })
}

/** The name that a path ends in, without template arguments. */
export function lastNameOf(path: SyntaxNode): SyntaxNode {
  const inner = path.field("name")
  return inner ? lastNameOf(inner) : path
}

/** One spelling for `operator ==`, `~ Name` and `operator bool() const`. */
export function functionName(name: SyntaxNode): string {
  if (name.type === "operator_cast") return `operator ${name.field("type")?.text}`
  if (name.type !== "operator_name" && name.type !== "destructor_name") return name.text
  return respaced(name.text)
}

const respaced = (name: string): string => name.replace(/\s+/g, "").replace(/^operator(?=\w)/, "operator ")

/** `prepare` has made one word of the operator in `a.operator+(b)`. */
function memberName({ facts }: CppWalk, name: SyntaxNode): string {
  return name.text.startsWith("operator$") ? respaced(facts.source.slice(name.start, name.end)) : functionName(name)
}

export const isAuto = (type: SyntaxNode | undefined): boolean => type?.type === "placeholder_type_specifier"
