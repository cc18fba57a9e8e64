import { builtin, type Expr, instance, member, UNKNOWN, union } from "../../ir/expr"
import type { Lowering } from "../../lower/lowering"
import type { SyntaxNode } from "../../syntax/node"

const TAG = /@(param|return)\s+(?:(\w+)\s+)?\[([^\]]+)\]\s*(\w*)/

/** The types that YARD tags give to parameters, and to the result under the name `return`. */
export function documentedTypes(cx: Lowering, node: SyntaxNode): Map<string, Expr> {
  const types = new Map<string, Expr>()
  for (const comment of node.comments) {
    const [, tag, before, written, after = ""] = comment.text.match(TAG) ?? []
    const type = written ? documentedType(cx, written) : UNKNOWN
    if (type !== UNKNOWN) types.set(tag === "return" ? tag : (before ?? after), type)
  }
  return types
}

function documentedType(cx: Lowering, text: string): Expr {
  const element = text.match(/^Array<([^<>]+)>(?:,\s*nil)?$/)?.[1]
  if (element) return builtin("Array", documentedType(cx, element))
  const paths = text.split(/\s*,\s*/).filter((path) => path !== "nil")
  if (!paths.every((path) => /^[A-Z]\w*(::\w+)*$/.test(path))) return UNKNOWN
  return union(
    paths.map((path) => {
      const [first = "", ...rest] = path.split("::")
      return instance(rest.reduce(member, cx.lookup(first)))
    }),
  )
}
