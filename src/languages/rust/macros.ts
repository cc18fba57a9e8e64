import { builtin, type Expr, member, NOTHING, Op, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { asType, type RustTypes } from "./types"

const NAMES = new Set(["identifier", "self", "super", "crate", "primitive_type", "default", "union"])
const NEVER_RETURNS = new Set(["panic", "unreachable", "todo", "unimplemented", "bail"])
/** After one of these, a name is being declared or is a lifetime. */
const DECLARING = new Set(["fn", "struct", "enum", "'", "$", "#"])

export function macroCall(facts: FactsBuilder, types: RustTypes, node: SyntaxNode): Expr {
  const [macro, tree] = [node.field("macro"), node.child("token_tree")]
  return macro && tree ? new TokenReader(facts, types).macro(macro.field("name") ?? macro, tree) : UNKNOWN
}

/** A macro's arguments are only tokens. This finds the paths, fields and calls in them, and follows their chains. */
class TokenReader {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly types: RustTypes,
  ) {}

  macro(name: SyntaxNode, tree: SyntaxNode): Expr {
    const [first = UNKNOWN] = this.read(tree)
    const { text } = name
    // An expansion is no call: it may as well declare items.
    this.facts.reference(name, { k: "lookup", name: `${text}!`, items: [] })
    if (text === "vec") return builtin("Vec", first)
    if (text === "format") return builtin("String")
    return text === "try" ? member(first, "#some") : NEVER_RETURNS.has(text) ? NOTHING : UNKNOWN
  }

  /** The value of each comma-separated part, where it ends in a chain. */
  private read(tree: SyntaxNode): Expr[] {
    const tokens = [...tree.children, ...tree.tokens].sort((one, other) => one.start - other.start).slice(1, -1)
    const values: Expr[] = []
    let value: Expr | undefined
    return this.facts.block(() => {
      for (let at = 0; at < tokens.length; at++) {
        const [before, token, next] = [tokens[at - 1]?.type ?? "", tokens[at]!, tokens[at + 1]]
        if (token.type === "," || token.type === ";") values.push(value ?? UNKNOWN)
        if (token.type === "token_tree") value = this.group(token, value)
        else if (token.type === "?" && value) value = member(value, "#some")
        else if (token.type === "|" && !value) at = this.bindClosureParameters(tokens, at)
        else if (token.type === "integer_literal" && before === ".") value = member(value ?? UNKNOWN, token.text)
        else if (!NAMES.has(token.type) || DECLARING.has(before))
          value = token.type === "." || token.type === "::" ? value : undefined
        else if (next?.type === "!" && tokens[at + 2]?.type === "token_tree") {
          at += 2
          value = this.macro(token, tokens[at]!)
        } else if (before === "let") this.facts.bind(token.text, UNKNOWN)
        else {
          value = this.named(token, before, next?.type === "::", value)
          if (next?.type === "token_tree" && next.hasToken("("))
            value = this.facts.call(token, value, this.read(tokens[++at]!))
          else if (before !== "." && next?.type !== ":" && (value.k === "name" || before === "::"))
            this.facts.reference(token, value)
        }
      }
      return [...values, value ?? UNKNOWN]
    })
  }

  private named({ text }: SyntaxNode, before: string, isPrefix: boolean, value: Expr | undefined): Expr {
    if (before === ".") return member(value ?? UNKNOWN, text)
    return before === "::" ? member(asType(value ?? UNKNOWN), text) : this.types.root(text, isPrefix)
  }

  private group(tree: SyntaxNode, value: Expr | undefined): Expr {
    const [first = UNKNOWN] = this.read(tree)
    if (tree.hasToken("[")) return value ? member(value, Op.index) : builtin("Vec", first)
    return tree.hasToken("(") && !value ? first : UNKNOWN
  }

  private bindClosureParameters(tokens: SyntaxNode[], open: number): number {
    let at = open + 1
    for (; at < tokens.length && tokens[at]!.type !== "|"; at++) {
      for (const name of [tokens[at]!, ...tokens[at]!.children])
        if (/^[a-z_]\w*$/.test(name.text)) this.facts.bind(name.text, UNKNOWN)
    }
    return at < tokens.length ? at : open
  }
}
