import { member, Op, orElse, UNKNOWN } from "../../ir/expr"
import { written } from "../../lower/assignments"
import type { PatternHandler, Table } from "../../lower/meaning"
import { boundName, matchField } from "../../lower/patterns"
import type { SyntaxNode } from "../../syntax/node"
import { keyOf } from "./nodes"
import type { ScriptWalk } from "./walk"

export const PATTERNS: Table<PatternHandler<ScriptWalk>> = {
  "identifier shorthand_property_identifier_pattern": boundName,
  this(cx, _node, value) {
    cx.receiver = { value }
  },
  "assignment_pattern object_assignment_pattern"(cx, node, value, bind) {
    const fallback = cx.visit(node.field("right"), () => value)
    // A default says little of what callers pass, so an unknown value stays unknown.
    cx.destructure(node.field("left"), value === UNKNOWN ? value : orElse(value, fallback), bind)
  },
  rest_pattern: (cx, node, value, bind) => cx.destructure(node.children[0], value, bind),
  object_pattern(cx, node, value, bind) {
    for (const entry of node.children) {
      const key = entry.field("key") ?? entry.field("left") ?? entry
      const inner = entry.field("value") ?? entry
      if (key.type === "computed_property_name") cx.visit(key)
      if (entry.type === "rest_pattern") cx.destructure(entry, value, bind)
      else matchField(cx, key, member(value, keyOf(key)), inner, bind)
    }
  },
  array_pattern(cx, node, value, bind) {
    const commas = node.tokens.filter(({ type }) => type === ",")
    let position = 0
    for (const item of node.children) {
      // A hole is only a comma.
      while ((commas[position]?.start ?? item.start) < item.start) position++
      cx.destructure(item, item.type === "rest_pattern" ? value : member(value, Op.item(position)), bind)
    }
  },
  "*": (cx, node) => void written(cx, node),
}

/** The names that a pattern binds. */
export function namesIn(pattern: SyntaxNode | undefined): string[] {
  if (!pattern) return []
  if (pattern.children.length === 0) return [pattern.text]
  const target = pattern.field("value") ?? pattern.field("left")
  return target ? namesIn(target) : pattern.children.flatMap(namesIn)
}
