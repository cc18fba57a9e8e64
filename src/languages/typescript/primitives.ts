import { builtin, type Expr, NOTHING, UNKNOWN } from "../../ir/expr"

export const EMPTY_TYPES = new Set(["null", "undefined", "void", "never"])
const OPEN_TYPES = new Set(["any", "unknown", "object"])

export function primitiveType(name: string): Expr {
  if (EMPTY_TYPES.has(name)) return NOTHING
  return OPEN_TYPES.has(name) ? UNKNOWN : builtin(name)
}
