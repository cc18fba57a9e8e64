// A macro that stands for declarations, as `PROPERTY(Color, fill)` does in a class. Its definition is usually in another
// file, so the walk only records the arguments, and `generated.ts` expands them.
import { builtin, declared, tuple } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import { spanOf } from "../c/macros"
import { CPP_WORDS } from "../c/words"
import { closerOf, splitList, tokensOf } from "./snippets"
import type { CppWalk } from "./walk"

/** The binding that holds each such macro of a class, or with its path, of a namespace. */
export const invocationsIn = (namespace = ""): string => `#invocations ${namespace}`

const MAX_INVOCATION = 600

/** Records the macro at `start`. One that `isHidden` from the grammar has no occurrences yet. */
export function declaringMacro(cx: CppWalk, start: number, { isHidden = false } = {}): void {
  const { facts } = cx
  const tokens = tokensOf(facts.source.slice(start, start + MAX_INVOCATION))
  const [macro] = tokens
  const close = closerOf(tokens, 1)
  if (!macro || tokens[1] !== "(" || close === tokens.length) return
  if (isHidden) cx.mention(spanOf(cx, start, macro.length), { k: "name", name: macro, scope: -1 })
  const written = tokens.slice(0, close + 1)
  const standIn = cx.inType ? declareStandIn(cx, start, written) : undefined
  const parts = [
    cx.lookup(macro),
    builtin(written.slice(2, -1).join(" ")),
    ...(standIn ? [declared(standIn.index)] : []),
  ]
  const name = invocationsIn(cx.inType ? "" : cx.namespace)
  facts.bindings.push({ name, value: tuple(parts), scope: cx.inType ? facts.scope : -1, visible: "inside" })
}

/** The argument that looks like a member's name is a symbol. Uses lead to it only once the macro proves it to be one. */
function declareStandIn(cx: CppWalk, start: number, tokens: string[]): Declared | undefined {
  const words = splitList(tokens.slice(2, -1)).map((argument) => argument.join(" "))
  const mayBeName = (word: string): boolean =>
    /^(?![A-Z\d_]{2,}$|\w+_t$|true$|false$)[A-Za-z_]\w*$/.test(word) && !CPP_WORDS.has(word) && word !== cx.className
  const inLowerCase = words.filter((word) => mayBeName(word) && /^[a-z_]/.test(word))
  const name = inLowerCase.includes(words[1] ?? "") ? words[1] : (inLowerCase[0] ?? words.slice(1, 2).find(mayBeName))
  if (!name || /^FRIEND_|_FRIEND/.test(tokens[0] ?? "")) return undefined
  const { source } = cx.facts
  let nameStart = start
  let end = start
  for (const token of tokens) {
    end = source.indexOf(token, end) + token.length
    if (token === name) nameStart = end - token.length
  }
  const at = spanOf(cx, nameStart, name.length)
  return cx.facts.declare(spanOf(cx, start, end - start), at, "property", { flags: Flag.anonymous | Flag.decorated })
}
