// Items that a `macro_rules!` of the same file declares under names that it is given. If a rule holds
// `fn $getter(&self) -> bool`, then `flag!(0, is_open)` declares `is_open`.
import { builtin, type Expr, instance, UNKNOWN } from "../../ir/expr"
import { Flag, type SymbolKind } from "../../ir/facts"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { implSpace } from "./rules"
import type { RustWalk } from "./walk"

const KINDS = expand<SymbolKind>({
  fn: "function",
  struct: "struct",
  enum: "enum",
  const: "constant",
  static: "variable",
})

const partsOf = (tree: SyntaxNode): SyntaxNode[] =>
  [...tree.children, ...tree.tokens].sort((one, other) => one.start - other.start).slice(1, -1)

/** Declares them, and returns the arguments that are their names. */
export function declareGenerated(cx: RustWalk, invocation: SyntaxNode, tree: SyntaxNode): Set<SyntaxNode> {
  const names = new Set<SyntaxNode>()
  for (const rule of cx.macros.get(invocation.field("macro")?.text ?? "")?.childrenOf("macro_rule") ?? []) {
    const pattern = rule.field("left")
    const body = rule.field("right")
    const given = pattern && body && match(partsOf(pattern), partsOf(tree))
    if (!given) continue
    const parts = partsOf(body)
    for (const [at, keyword] of parts.entries()) {
      const kind = KINDS.get(keyword.text)
      const name = given.get(parts[at + 1]?.text ?? "")
      if (!kind || name?.type !== "identifier") continue
      names.add(name)
      const inImpl = cx.enclosing?.kind === "impl" || cx.enclosing?.kind === "trait"
      const takesSelf = /^\([&\w' ]*\bself\b/.test(parts[at + 2]?.text ?? "")
      cx.declare(invocation, name, kind === "function" && inImpl ? "method" : kind, {
        flags: (takesSelf ? Flag.explicitSelf : 0) | (parts[at - 1]?.text === "pub" ? Flag.exported : 0),
        type: kind === "function" ? resultOf(cx, parts.slice(at + 3, at + 7), given) : undefined,
        opens: kind === "struct" || kind === "enum" ? implSpace(name.text) : undefined,
      })
    }
    break
  }
  return names
}

/** The first token of what each `$name` takes, if the rule fits. One with repetitions is never matched. */
function match(pattern: SyntaxNode[], tokens: SyntaxNode[]): Map<string, SyntaxNode> | undefined {
  const given = new Map<string, SyntaxNode>()
  let at = 0
  for (const [position, part] of pattern.entries()) {
    const token = tokens[at++]
    if (!token) return undefined
    if (part.type !== "token_binding_pattern") {
      if (part.text !== token.text) return undefined
      continue
    }
    given.set(part.field("name")?.text ?? "", token)
    const isOneToken = /^(ident|tt|literal|lifetime|block)$/.test(part.field("type")?.text ?? "")
    while (!isOneToken && at < tokens.length && tokens[at]?.text !== pattern[position + 1]?.text) at++
  }
  return at === tokens.length ? given : undefined
}

/** The type after `->`, where that is one name before the body. */
function resultOf(cx: RustWalk, [arrow, ...rest]: SyntaxNode[], given: Map<string, SyntaxNode>): Expr {
  const [written, body] = rest.filter(({ text }) => text !== "&")
  const type = written && (given.get(written.text) ?? written)
  if (arrow?.text !== "->" || !type || body?.type !== "token_tree") return UNKNOWN
  if (type.type === "primitive_type") return builtin(type.text)
  return cx.locals.findType(type.text) ?? instance(cx.lookup(type.text))
}
