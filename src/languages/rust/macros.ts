// A macro's arguments are only tokens. This finds the paths, fields and calls in them, and follows their chains.

import { builtin, type Expr, member, NOTHING, Op, UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import { OccurrenceFlag } from "../../ir/occurrence"
import { invoke, namedCallee, recordCall } from "../../lower/calls"
import type { Lowering, Operand } from "../../lower/lowering"
import type { SyntaxNode } from "../../syntax/node"
import { declareGenerated } from "./generated"
import { asType, firstSegment } from "./types"
import type { RustWalk } from "./walk"

const NAMES = new Set(["identifier", "self", "super", "crate", "primitive_type", "default", "union"])
const NEVER_RETURNS = new Set(["panic", "unreachable", "todo", "unimplemented", "bail"])
/** After one of these, a name is being declared or is a lifetime. */
const DECLARING = new Set(["fn", "struct", "enum", "'", "$", "#"])
/** `{name}` in a format string. */
const CAPTURE = /(?<!\{)\{([A-Za-z_]\w*)[:}]/g

export function macroCall(cx: RustWalk, node: SyntaxNode): Expr {
  const macro = node.field("macro")
  const tree = node.child("token_tree")
  if (!macro || !tree) return UNKNOWN
  const declaredNames = cx.functionDepth === 0 ? declareGenerated(cx, node, tree) : new Set()
  tree.children = tree.children.filter((token) => !declaredNames.has(token))
  return expansion(cx, macro.field("name") ?? macro, tree)
}

/** Walks what each rule of `macro_rules!` expands to. */
export function macroBody(cx: Lowering, node: SyntaxNode, decl: Declared): void {
  for (const rule of node.childrenOf("macro_rule"))
    cx.attributeTo(decl, () => readTree(cx, rule.field("right") ?? rule))
}

function expansion(cx: Lowering, name: SyntaxNode, tree: SyntaxNode): Expr {
  const { text } = name
  const macro = cx.lookup(`${text}!`)
  // Outside a function it expands to items, and runs nothing.
  if (cx.functionDepth > 0) invoke(cx, namedCallee(cx, name, macro), [])
  else cx.mention(name, macro)
  const [first = UNKNOWN] = readTree(cx, tree)
  if (text === "vec") return builtin("Vec", first)
  if (text === "format") return builtin("String")
  if (text === "try") return member(first, "#some")
  return NEVER_RETURNS.has(text) ? NOTHING : UNKNOWN
}

/** The value of each comma-separated part, where it ends in a chain. */
function readTree(cx: Lowering, tree: SyntaxNode): Expr[] {
  const tokens = [...tree.children, ...tree.tokens].sort((one, other) => one.start - other.start).slice(1, -1)
  return cx.block(() => new TokenReader(cx, tokens).parts())
}

class TokenReader {
  private at = 0
  /** What the chain that has been read so far comes to. */
  private value: Expr | undefined

  constructor(
    private readonly cx: Lowering,
    private readonly tokens: SyntaxNode[],
  ) {}

  parts(): Expr[] {
    const values: Expr[] = []
    for (let token = this.take(); token; token = this.take()) {
      if (token.type === "," || token.type === ";") values.push(this.value ?? UNKNOWN)
      this.value = this.after(token, this.tokens[this.at - 2]?.type ?? "")
    }
    return [...values, this.value ?? UNKNOWN]
  }

  private after(token: SyntaxNode, before: string): Expr | undefined {
    const { cx, value } = this
    if (token.type === "token_tree" || token.type === "token_repetition") return this.group(token)
    if (token.type === "?" && value) return member(value, "#some")
    if (token.type === "." || token.type === "::") return value
    if (token.type === "integer_literal" && before === ".") return member(value ?? UNKNOWN, token.text)
    if (token.type === "|" && !value) this.closureParameters()
    else if (token.type === "string_literal") this.captures(token)
    else if (token.type === "identifier" && before === "let") cx.bind(token, UNKNOWN)
    else if (NAMES.has(token.type) && !DECLARING.has(before)) return this.name(token, before)
    return undefined
  }

  private name(token: SyntaxNode, before: string): Expr | undefined {
    const { cx } = this
    const next = this.tokens[this.at]
    const tree = next?.type === "!" ? this.tokens[this.at + 1] : undefined
    if (tree?.type === "token_tree") {
      this.at += 2
      return expansion(cx, token, tree)
    }
    const holder = this.value ?? UNKNOWN
    const isQualified = before === "." || before === "::"
    // The name of a field or of an argument, of which nothing tells whose it is.
    if (!isQualified && next?.type === ":") return undefined
    if (!isQualified && next?.type === "::") return firstSegment(cx, token)
    const named = isQualified
      ? { whole: token.parent ?? token, at: token, value: member(before === "." ? holder : asType(holder), token.text) }
      : undefined
    const callee: Operand = named
      ? {
          ...named,
          occurrence: cx.facts.occur(
            token,
            next?.type === "::" ? "type" : "read",
            named.value,
            OccurrenceFlag.qualified,
          ),
        }
      : cx.operand(token)
    if (next?.type !== "token_tree" || !next.hasToken("(")) return callee.value
    this.at++
    return recordCall(cx, callee, { k: "call", of: callee.value, items: readTree(cx, next) }, [])
  }

  private group(tree: SyntaxNode): Expr {
    const [first = UNKNOWN] = readTree(this.cx, tree)
    if (tree.hasToken("[")) return this.value ? member(this.value, Op.index) : builtin("Vec", first)
    return tree.hasToken("(") && !this.value ? first : UNKNOWN
  }

  private closureParameters(): void {
    const end = this.tokens.findIndex((token, at) => at >= this.at && token.type === "|")
    for (const token of end < 0 ? [] : this.tokens.slice(this.at, end)) {
      for (const name of [token, ...token.children]) if (/^[a-z_]\w*$/.test(name.text)) this.cx.bind(name, UNKNOWN)
    }
    if (end >= 0) this.at = end + 1
  }

  private captures(format: SyntaxNode): void {
    for (const { 1: name = "", index } of format.text.matchAll(CAPTURE)) {
      if (/^[A-Z][A-Z\d_]+$/.test(name)) this.cx.use(format.slice(index + 1, name.length))
    }
  }

  private take(): SyntaxNode | undefined {
    return this.tokens[this.at++]
  }
}
