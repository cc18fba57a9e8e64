import { builtin, type Expr, instance, NOTHING, SELF_TYPE, self, UNKNOWN, union } from "../../ir/expr"
import type { Table, TypeHandler } from "../../lower/meaning"
import { unionType } from "../../lower/types"
import type { SyntaxNode } from "../../syntax/node"
import type { PhpWalk } from "./walk"

const ARRAY_LIKE = /^\\?(array|list|iterable|non-empty-(array|list)|Traversable|Iterator|Generator)$/
const NO_MEMBERS = /^(null|void|never|false|true|bool|boolean|int|integer|float|string)$/
const DOC_TAG = /@(?:phpstan-|psalm-)?(param|return|var|template)\s+((?:<.*>|[^\s<*])+)(?:\s+(?:&|\.\.\.)*(\$\w+))?/g

const MAX_DOC_TYPE = 300

export const arrayOf = (element: Expr, key = UNKNOWN): Expr => builtin("array", key, element)

export const TYPES: Table<TypeHandler<PhpWalk>> = {
  primitive_type: (cx, node) => documentedType(cx, node.text),
  named_type: (cx, node) => (node.text === "static" ? SELF_TYPE : instance(cx.named(node, "class"))),
  "optional_type union_type intersection_type disjunctive_normal_form_type type_list": unionType,
}

/** A declared type, unless it leaves room for the docblock's to say more. Undefined if neither says anything. */
export function bestType(cx: PhpWalk, node: SyntaxNode | undefined, documented: Expr | undefined): Expr | undefined {
  const written = cx.type(node)
  const isVague =
    written === UNKNOWN || written.k === "builtin" || documented === SELF_TYPE || documented?.k === "builtin"
  const best = documented && isVague ? documented : written
  return best === UNKNOWN ? undefined : best
}

/** The types in the docblock before `node`, by variable name, or else by tag. */
export function docblock(cx: PhpWalk, node: SyntaxNode): Map<string, Expr> {
  const types = new Map<string, Expr>()
  for (const [, tag = "", type = "", variable] of node.comments.at(-1)?.text.matchAll(DOC_TAG) ?? []) {
    if (tag === "template") cx.templates.add(type)
    else types.set((tag !== "return" && variable) || tag, documentedType(cx, type.slice(0, MAX_DOC_TYPE)))
  }
  return types
}

function documentedType(cx: PhpWalk, text: string): Expr {
  const inner = (part: string): Expr => documentedType(cx, part)
  const [type = "", ...others] = splitOutsideBrackets(text.replace(/^\?/, ""), "|&")
  if (others.length > 0) return union([type, ...others].map(inner))
  if (type.endsWith("[]")) return arrayOf(inner(type.slice(0, -2).replace(/^\((.*)\)$/, "$1")))
  const [, name = "", written] = type.match(/^([\w\\$-]+)(?:<(.*)>)?$/) ?? []
  if (ARRAY_LIKE.test(name)) {
    const [first = UNKNOWN, second] = written ? splitOutsideBrackets(written, ",").map(inner) : []
    return second ? arrayOf(second, first) : arrayOf(first)
  }
  if (name === "static" || name === "$this") return SELF_TYPE
  if (name === "self") return cx.holder ? self(cx.holder.decl.index) : UNKNOWN
  if (NO_MEMBERS.test(name)) return NOTHING
  return /^[\\A-Z]/.test(name) && !cx.templates.has(name) ? instance(cx.fullName(name, "class")) : UNKNOWN
}

function splitOutsideBrackets(text: string, separators: string): string[] {
  const parts = [""]
  let depth = 0
  for (const char of text) {
    if ("<({".includes(char)) depth++
    else if (">)}".includes(char)) depth--
    if (depth === 0 && separators.includes(char)) parts.push("")
    else if (char !== " ") parts[parts.length - 1] += char
  }
  return parts
}
