import { type Expr, member, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { Exit } from "../legacy-flow"
import { narrowed } from "../narrowing"
import { assign } from "./assignments"
import { slotOf, test } from "./conditions"
import type { Context } from "./context"
import { elementOf } from "./protocols"
import { typeOf } from "./types"

export function matchStatement(cx: Context, node: SyntaxNode, walk: (block: SyntaxNode | undefined) => Exit): void {
  const subjects = node.fields("subject")
  const [value = UNKNOWN] = subjects.map((subject) => cx.visit(subject))
  const slot = subjects.length === 1 && value.k !== "self" ? slotOf(cx, subjects[0], true) : undefined
  const arms = (node.field("body")?.children ?? []).map((clause) => (): Exit => {
    const patterns = clause.children.filter(({ type }) => type === "case_pattern")
    const isWhole = subjects.length === 1 && patterns.length === 1
    const [matched] = patterns.map((pattern) => match(cx, pattern, isWhole ? value : UNKNOWN))
    if (slot && isWhole) cx.flow.narrow(new Map([[slot, matched!]]))
    cx.flow.narrow(test(cx, clause.field("guard")?.children[0]).yes)
    return walk(clause.field("consequence"))
  })
  cx.flow.alternatives([...arms, () => "falls"])
}

/** Binds a pattern's names, and returns what `value` is if it matches. */
function match(cx: Context, pattern: SyntaxNode, value: Expr): Expr {
  const [first, ...rest] = pattern.children
  if (!first) return value
  switch (pattern.type) {
    case "case_pattern":
    case "union_pattern":
      return union(pattern.children.map((option) => match(cx, option, value)))
    case "class_pattern": {
      const matched = narrowed(value, typeOf(cx, first))
      for (const argument of rest) {
        const [name, inner] = argument.child("keyword_pattern")?.children ?? []
        match(cx, inner ?? argument, name ? member(matched, name.text) : UNKNOWN)
      }
      return matched
    }
    case "as_pattern": {
      const matched = match(cx, first, value)
      assign(cx, rest[0], matched)
      return matched
    }
    case "dotted_name":
    case "splat_pattern":
      if (rest.length === 0) assign(cx, first, pattern.type === "dotted_name" ? value : UNKNOWN)
      else typeOf(cx, pattern)
      return value
    case "list_pattern":
    case "tuple_pattern":
    case "dict_pattern":
      for (const item of pattern.children) match(cx, item, pattern.type === "dict_pattern" ? UNKNOWN : elementOf(value))
      return value
    default:
      return value
  }
}
