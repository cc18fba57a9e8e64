// `const` and `*` leave a type's members as they are, but they choose among overloads and rule out operators.
import { type Expr, type Refinement, refined, UNKNOWN } from "../../ir/expr"

const qualifier =
  (how: Refinement) =>
  (type: Expr): Expr =>
    type.k === "unknown" || type.k === "builtin" || type.k === "function" ? type : refined(how, type, UNKNOWN)

export const constant = qualifier("constant")
export const pointerTo = qualifier("pointer")

export const withoutConst = (type: Expr): Expr => (type.k === "refined" && type.how === "constant" ? type.of : type)
