// The text of a string as it is written: `"/users/" + id` and `f"/users/{id}"` are both `["/users/", id]`.
import { type Expr, UNKNOWN } from "../ir/expr"
import type { Text } from "../ir/wiring"
import type { SyntaxNode } from "../syntax/node"
import { addends, assignmentParts, isName, isSymbol, pairParts, unwrap } from "../syntax/shapes"
import { isInterpolated, isStringType, stringValue } from "../syntax/strings"

const OPENING_QUOTE = /^[\w@$]{0,3}#*("""|'''|["'`])/
/** Python's and C#'s interpolated strings write a brace as two. */
const DOUBLES_BRACES = /^[r@]?[f$][r@]?["']/i
const CLOSING_QUOTE = /("""|'''|["'`])#*$/
/** What a constant may hold that is part of a path or a key. */
const KEY_LIKE = /^\S{0,80}$/
const MAX_CONSTANT_SOURCE = 160

/** `textOfPart` reads what is joined or interpolated. */
export function textOf(node: SyntaxNode, textOfPart: (part: SyntaxNode) => Text): Text | undefined {
  if (isSymbol(node)) return [node.text.replace(/^:/, "")]
  if (node.type === "macro_invocation") return macroText(node)
  const parts = addends(node)
  if (parts) return joinText(parts.flatMap(textOfPart))
  return isStringType(node.type) ? interpolatedText(node, textOfPart) : undefined
}

function interpolatedText(node: SyntaxNode, textOfPart: (part: SyntaxNode) => Text): Text {
  const written = node.text
  const text: Text = []
  let from = OPENING_QUOTE.exec(written)?.[0].length ?? 0
  for (const part of node.children.filter(isInterpolated)) {
    const inner = /interpolation|substitution/.test(part.type) ? part.children.find(isInterpolated) : part
    text.push(written.slice(from, part.start - node.start), ...(inner ? textOfPart(inner) : [UNKNOWN]))
    from = part.end - node.start
  }
  const whole = joinText([...text, written.slice(from).replace(CLOSING_QUOTE, "")])
  return DOUBLES_BRACES.test(written) ? whole.map(withSingleBraces) : whole
}

const withSingleBraces = (part: Text[number]): Text[number] =>
  typeof part === "string" ? part.replace(/([{}])\1/g, "$1") : part

/** Rust's `format!("{BASE}/users/{}", id)`. Of the names in it, only a constant's can be followed. */
function macroText(node: SyntaxNode): Text | undefined {
  const [format, ...args] = node.field("macro")?.text === "format" ? (node.children.at(-1)?.children ?? []) : []
  const rest = args.values()
  const fill = (piece: string, at: number): Text[number] => {
    if (at % 2 === 0) return piece
    if (piece === "{{" || piece === "}}") return piece.slice(1)
    const name = piece.slice(1, -1) || (rest.next().value?.text ?? "")
    return /^[A-Z][A-Z\d_]+$/.test(name) ? { k: "name", name, scope: -1 } : UNKNOWN
  }
  const pieces = stringValue(format)?.split(/(\{\{|\}\}|\{[^{}]*\})/)
  return pieces && joinText(pieces.map(fill))
}

/** With no two strings in a row, and no empty one. */
export function joinText(parts: Text): Text {
  const text: Text = []
  for (const part of parts) {
    const last = text.at(-1)
    if (typeof part === "string" && typeof last === "string") text[text.length - 1] = last + part
    else if (part !== "") text.push(part)
  }
  return text
}

/** The short string that the declaration of `name` starts it with, which another file may build a path from. */
export function initialText(name: SyntaxNode, lookUp: (name: string) => Expr): Text | undefined {
  const holder = name.parent?.type === "variable_declaration" ? name.parent.parent : name.parent
  const value = holder && (assignmentParts(holder)?.value ?? pairParts(holder)?.[1])
  if (!value || value.end - value.start > MAX_CONSTANT_SOURCE) return undefined
  const textOfPart = (part: SyntaxNode): Text =>
    textOf(part, textOfPart) ?? [isName(part) ? lookUp(part.text) : UNKNOWN]
  const text = textOf(unwrap(value), textOfPart)
  const strings = text?.filter((part) => typeof part === "string") ?? []
  const isKey = (text?.length === 0 || strings.length > 0) && strings.every((part) => KEY_LIKE.test(part))
  return isKey ? text : undefined
}
