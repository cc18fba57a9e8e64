// The text of a term, also where a call or an operator makes it: `Sprintf("/a/%d", id)` is `["/a/", id]`.
import { UNKNOWN } from "../ir/expr"
import { type Invocation, type Term, textOrValue } from "../ir/terms"
import type { Text } from "../ir/wiring"
import type { SyntaxNode } from "../syntax/node"
import { joinText, textOf } from "./texts"

type TermAt = (node: SyntaxNode) => Term

/** `call` is the one that `node` is, if any. */
export function computedText(node: SyntaxNode, call: Invocation | undefined, termAt: TermAt): Text | undefined {
  const made = formatted(node, call, termAt) ?? nameOf(node) ?? joinedPath(call)
  return made ?? textOf(node, (part) => textOrValue(termAt(part)))
}

/** `Sprintf("/a/%d", id)`, `"/a/{}".format(id)` and `"/a/%d" % id`. */
function formatted(node: SyntaxNode, call: Invocation | undefined, termAt: TermAt): Text | undefined {
  const isOperator = node.type.startsWith("binary") && node.hasToken("%")
  const operands = isOperator ? node.children.map(termAt) : []
  const isCall = call && /^(s?printf|format(ted)?)$/i.test(call.name)
  const [format, ...args] = isCall ? [...(call.receiver?.text ? [call.receiver] : []), ...call.args] : operands
  const values = args.flatMap((argument) => argument.items ?? argument)
  return format?.text && formatText(format.text, values.map(textOrValue))
}

/** Puts arguments in the places of a format such as `/users/%d` or `/users/{}`. */
function formatText(format: Text, args: Text[]): Text {
  const rest = args.values()
  const fill = (piece: string, at: number): Text => (at === 0 ? [piece] : [...(rest.next().value ?? [UNKNOWN]), piece])
  const filled = format.flatMap((part) =>
    typeof part === "string" ? part.split(/%[sdvq]|\{\w*\}/).flatMap(fill) : part,
  )
  return joinText(filled)
}

/** C#'s `nameof(Users)`. */
function nameOf(node: SyntaxNode): Text | undefined {
  return node.field("function")?.text === "nameof" ? [/(\w*)\W*$/.exec(node.text)?.[1] ?? ""] : undefined
}

/** `path.Join(base, "users")`. */
function joinedPath(call: Invocation | undefined): Text | undefined {
  const isJoin = call && /^join(Path)?$/i.test(call.name) && /^(path|posix|url)$/.test(call.receiver?.name ?? "")
  const parts = isJoin ? call.args.filter(({ string }) => string !== "") : undefined
  return parts && joinText(parts.flatMap((part) => ["/", ...textOrValue(part)]).slice(1))
}
