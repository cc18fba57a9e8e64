// The grammar lays `cart.add(item).total` out flat, as a name and three selectors among whatever else its parent holds.
import { applied, type Expr, expected as expectedBy, member, Op, UNKNOWN } from "../../ir/expr"
import { type Call, recordCall } from "../../lower/calls"
import type { Lowering, Operand } from "../../lower/lowering"
import type { Argument, Expectation } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { isTypePart, typesIn } from "./types"

const isSuffix = ({ type }: SyntaxNode): boolean =>
  type.endsWith("selector") || type === "cascade_section" || type === "argument_part"

/** Walks the expressions that stand side by side in `nodes`, and any types among them. */
export function operandsIn(cx: Lowering, nodes: SyntaxNode[], expected?: Expectation): Operand[] {
  typesIn(cx, nodes)
  const operands: Operand[] = []
  for (const [at, node] of nodes.entries()) {
    if (isTypePart(node)) continue
    const before = isSuffix(node) ? operands.pop() : undefined
    const next = nodes[at + 1]
    operands.push(
      before ? withSuffix(cx, before, node) : cx.operand(node, next && isSuffix(next) ? undefined : expected),
    )
  }
  return operands
}

/** The value of the last expression in `nodes`. */
export function valueIn(cx: Lowering, nodes: SyntaxNode[], expected?: Expectation): Expr {
  return operandsIn(cx, nodes, expected).at(-1)?.value ?? UNKNOWN
}

function withSuffix(cx: Lowering, operand: Operand, suffix: SyntaxNode): Operand {
  const [inner] = suffix.children
  const giving = (value: Expr): Operand => ({ value, whole: suffix, at: suffix })
  if (suffix.type === "cascade_section") return cascade(cx, operand, suffix)
  if (suffix.type === "argument_part") {
    return giving(
      callWith(cx, operand, suffix.child("arguments"), typesIn(cx, suffix.child("type_arguments")?.children)),
    )
  }
  if (suffix.type === "index_selector") {
    operandsIn(cx, suffix.children)
    return giving(member(operand.value, Op.index))
  }
  if (inner?.type === "type_arguments")
    return { ...operand, value: applied(operand.value, typesIn(cx, inner.children)) }
  if (inner?.type === "identifier") return cx.offered(suffix, cx.access(operand, inner, suffix))
  // Without a part, it is the `!` that rules out null.
  return inner ? withSuffix(cx, operand, inner) : operand
}

/** `..add(item)` and `..size = 3` act on the target, and leave it as the value. */
function cascade(cx: Lowering, target: Operand, section: SyntaxNode): Operand {
  const equals = section.token("=")?.start ?? section.end
  const firstOther = section.children.findIndex((part) => !isSuffix(part) || part.start > equals)
  const suffixes = firstOther < 0 ? section.children : section.children.slice(0, firstOther)
  const reached = suffixes.reduce((operand, suffix) => withSuffix(cx, operand, suffix), target)
  if (firstOther >= 0 && reached.occurrence) reached.occurrence.role = "write"
  valueIn(cx, section.children.slice(suffixes.length), () => reached.value)
  return { value: target.value, whole: section, at: section }
}

export function callWith(cx: Lowering, callee: Operand, list: SyntaxNode | undefined, typeArgs: Expr[] = []): Call {
  const of = applied(callee.value, typeArgs)
  const items: Expr[] = []
  const count = list?.childrenOf("argument").length ?? 0
  const args = (list?.children ?? []).map((argument): Argument => {
    const label = argument.child("label")?.children[0]
    const parts = label ? argument.children.slice(1) : argument.children
    const earlier = items.slice()
    const named = label && cx.mention(label, { k: "label", of, name: label.text }, "write")
    const value = valueIn(cx, parts, () => named ?? expectedBy(of, earlier, count))
    if (!label) items.push(value)
    return { label, value: parts.length === 1 ? parts[0] : undefined }
  })
  return recordCall(cx, callee, { k: "call", of, items }, args)
}
