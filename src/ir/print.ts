// The IR as text for people: `shop.open()` after `const shop = new Shop()` reads `Shop().open()`.
import type { Expr } from "./expr"
import type { Decl } from "./facts"

/** Expressions share their parts, so one printed in full can be far longer than its file. */
const MAX_DEPTH = 8

export function printExpr(root: Expr, decls: Decl[]): string {
  const print = (expr: Expr, depth: number): string => {
    if (depth > MAX_DEPTH) return "…"
    const one = (part: Expr): string => print(part, depth + 1)
    const all = (parts: Expr[], separator = ", "): string => parts.map(one).join(separator)
    const typeArgs = (parts: Expr[]): string => (parts.length > 0 ? `<${all(parts)}>` : "")
    switch (expr.k) {
      case "unknown":
        return "?"
      case "name":
        return expr.name
      case "decl":
        return `decl(${decls[expr.index]?.name})`
      case "self":
        return `self(${decls[expr.index]?.name})`
      case "module":
        return `module(${JSON.stringify(expr.name)})`
      case "builtin":
        return `builtin(${expr.name}${typeArgs(expr.items)})`
      case "applied":
        return one(expr.of) + typeArgs(expr.items)
      case "member":
        return `${one(expr.of)}.${expr.name}`
      case "call":
        return `${one(expr.of)}(${all(expr.items)})`
      case "instance":
        return `a(${one(expr.of)}${typeArgs(expr.items)})`
      case "expected":
        return `expected(${one(expr.of)}, argument ${expr.items.length})`
      case "label":
        return `label(${one(expr.of)}, ${expr.name})`
      case "param":
        return expr.of.k === "unknown" ? expr.name : `${expr.name}: ${one(expr.of)}`
      case "function":
        return `(${all(expr.items)}) => ${one(expr.of)}`
      case "tuple":
        return `[${all(expr.items)}]`
      case "union":
        return expr.items.length === 0 ? "nothing" : `(${all(expr.items, " | ")})`
      case "record":
        return `{${expr.names.join(", ")}}`
      case "without":
        return `(${one(expr.of)} without ${expr.names.join(", ")})`
      case "as":
        return `${expr.role}(${one(expr.of)})`
      case "subscript":
        return `${one(expr.of)}[${one(expr.index)}]`
      case "fallback":
        return `(${one(expr.of)} ?? ${one(expr.otherwise)})`
      case "ifDeclared":
        return `ifDeclared(${all([expr.test, expr.yes, expr.no])})`
      case "refined":
        return `(${one(expr.of)} ${expr.how} ${one(expr.by)})`
      case "tagged":
        return `(${one(expr.of)} where ${expr.key} ${expr.equal ? "==" : "!="} ${one(expr.tag)})`
      case "held":
        return `held(${one(expr.of)})`
      case "mixin":
        return `${expr.how}(${one(expr.of)})`
      case "send":
        return `send(${expr.name}, ${expr.via} [${all(expr.receivers)}])`
    }
  }
  return print(root, 0)
}
