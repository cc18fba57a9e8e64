// Fills in the parts of a path that constants hold, in whichever file they are.
import { type Expr, isAlias, NOTHING } from "../../ir/expr"
import type { Text } from "../../ir/wiring"
import type { Context } from "../../resolve/context"
import { type SourceFile, type Sym, symbolIn } from "../../resolve/values"
import { UNKNOWN_PART } from "./paths"

/** Stands in a URL for what is only known when the code runs. */
export const DYNAMIC = "\uE000"
/** Constants that are made of each other could double at each step. */
const MAX_LENGTH = 2000

export function pathOf(context: Context, file: SourceFile, text: Text): string {
  return spell(text, (part) => {
    if (part.k === "fallback" && isNothing(part.otherwise))
      return heldBy(context, holderOf(context, file, part.of)) ?? ""
    return heldBy(context, holderOf(context, file, part)) ?? UNKNOWN_PART
  })
}

/** A part that is left out unless it turns out to hold a text, since it may as well be middleware. */
export const ifText = (part: Expr): Expr => ({ k: "fallback", of: part, otherwise: NOTHING })
const isNothing = (expr: Expr): boolean => expr.k === "union" && expr.items.length === 0

/** Past its start, a URL's variables stand for ids and the like, whatever they began as. */
export function urlOf(context: Context, text: Text): string {
  return spell(text, (part) => {
    const holder = holderOf(context, context.file, part)
    const isFixed = part === text[0] || holder?.decl.kind === "constant"
    return (isFixed ? heldBy(context, holder) : undefined)?.replaceAll(UNKNOWN_PART, DYNAMIC) ?? DYNAMIC
  })
}

function spell(text: Text, spellPart: (part: Expr) => string): string {
  return text
    .map((part) => (typeof part === "string" ? part : spellPart(part)))
    .join("")
    .slice(0, MAX_LENGTH)
}

const holderOf = (context: Context, file: SourceFile, part: Expr): Sym | undefined =>
  symbolIn(context.find(file, part, "value"))

function heldBy(context: Context, holder: Sym | undefined): string | undefined {
  if (!holder) return undefined
  const { file, decl } = holder
  const text = decl.text ?? (decl.type && isAlias(decl.type) ? [decl.type] : undefined)
  return text && context.guarded(holder, () => pathOf(context, file, text))
}
