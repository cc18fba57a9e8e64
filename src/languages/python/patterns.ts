import { type Expr, member, refined, UNKNOWN, union } from "../../ir/expr"
import { slotOf } from "../../lower/branches"
import { onlyItem } from "../../platform/lists"
import type { SyntaxNode } from "../../syntax/node"
import { assign } from "./assignments"
import { iterated } from "./protocols"
import { typeOf } from "./types"
import type { PythonWalk } from "./walk"

export function matchStatement(cx: PythonWalk, node: SyntaxNode): void {
  const subjects = node.fields("subject").map((subject) => cx.operand(subject))
  const subject = onlyItem(subjects)
  const slot = subject?.value.k === "self" ? undefined : slotOf(subject)
  const arms = (node.field("body")?.children ?? []).map((clause) => (): void => {
    const patterns = clause.childrenOf("case_pattern")
    const whole = patterns.length === 1 ? subject : undefined
    const [matched] = patterns.map((pattern) => match(cx, pattern, whole?.value ?? UNKNOWN))
    if (slot && whole && matched) cx.flow.narrow(new Map([[slot, matched]]))
    cx.flow.narrow(cx.test(clause.field("guard")?.children[0]).yes)
    cx.visit(clause.field("consequence"))
  })
  cx.flow.alternatives([...arms, () => UNKNOWN])
}

/** Binds a pattern's names, and returns what `value` is if it matches. */
function match(cx: PythonWalk, pattern: SyntaxNode, value: Expr): Expr {
  const [first, ...rest] = pattern.children
  if (!first) return value
  switch (pattern.type) {
    case "case_pattern":
    case "union_pattern":
      return union(pattern.children.map((option) => match(cx, option, value)))
    case "class_pattern": {
      const matched = refined("is", value, typeOf(cx, first))
      for (const argument of rest) {
        const [name, inner] = argument.child("keyword_pattern")?.children ?? []
        match(cx, inner ?? argument, name ? cx.mention(name, member(matched, name.text), "read", argument) : UNKNOWN)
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
      else rest.reduce((holder, name) => cx.mention(name, member(holder, name.text), "read", pattern), cx.use(first))
      return value
    case "list_pattern":
    case "tuple_pattern":
    case "dict_pattern":
      for (const item of pattern.children) match(cx, item, pattern.type === "dict_pattern" ? UNKNOWN : iterated(value))
      return value
    default:
      return value
  }
}
