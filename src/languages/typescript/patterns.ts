import { type Expr, member, Op, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { orElse } from "../narrowing"
import { type Context, keyOf } from "./context"

type Bind = (name: SyntaxNode, value: Expr) => void

/** Takes `value` apart as the pattern does, and hands each name its part. */
export function destructure(cx: Context, pattern: SyntaxNode | undefined, value: Expr, bind: Bind): void {
  if (!pattern) return
  const part = (name: string): Expr => (value === UNKNOWN ? UNKNOWN : member(value, name))
  switch (pattern.type) {
    case "identifier":
    case "this":
    case "shorthand_property_identifier_pattern":
      bind(pattern, value)
      break
    case "assignment_pattern":
    case "object_assignment_pattern": {
      const fallback = cx.visit(pattern.field("right"), () => value)
      // A default says little of what callers pass, so an unknown value stays unknown.
      destructure(cx, pattern.field("left"), value === UNKNOWN ? value : orElse(value, fallback), bind)
      break
    }
    case "rest_pattern":
      destructure(cx, pattern.children[0], value, bind)
      break
    case "object_pattern":
      for (const entry of pattern.children) {
        const key = entry.field("key") ?? entry.field("left") ?? entry
        if (key.type === "computed_property_name") cx.visit(key)
        destructure(cx, entry.field("value") ?? entry, entry.type === "rest_pattern" ? value : part(keyOf(key)), bind)
      }
      break
    case "array_pattern":
      for (const item of pattern.children) {
        const position = pattern.tokens.filter(({ type, start }) => type === "," && start < item.start).length
        destructure(cx, item, item.type === "rest_pattern" ? value : part(Op.item(position)), bind)
      }
      break
    default:
      cx.visit(pattern)
  }
}

/** The names that a pattern binds. */
export function namesIn(pattern: SyntaxNode | undefined): string[] {
  if (!pattern) return []
  if (pattern.children.length === 0) return [pattern.text]
  const target = pattern.field("value") ?? pattern.field("left")
  return target ? namesIn(target) : pattern.children.flatMap(namesIn)
}
