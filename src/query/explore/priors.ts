import { isCallableKind, isTypeKind } from "../../ir/facts"
import { FileRole, SymbolFlag } from "../../store/model"
import type { SymbolOutline } from "../../store/symbols"
import { isTestSymbol } from "../site-filter"
import { WEIGHTS } from "./weights"

/** How likely a symbol is to be an answer, whatever the question. */
export function priorOf(symbol: SymbolOutline): number {
  const { flags } = symbol
  return (
    weightOfKind(symbol) *
    weightOfRole(symbol) *
    (flags & SymbolFlag.abstract ? WEIGHTS.bodiless : 1) *
    (flags & SymbolFlag.local ? WEIGHTS.local : 1)
  )
}

export function weightOfRole(symbol: SymbolOutline): number {
  return WEIGHTS.role[isTestSymbol(symbol) ? FileRole.test : symbol.role]
}

function weightOfKind({ kind, startLine, endLine }: SymbolOutline): number {
  const hasBody = kind === "property" && endLine > startLine
  if (isCallableKind(kind) || hasBody) return WEIGHTS.kind.callable
  return isTypeKind(kind) ? WEIGHTS.kind.type : WEIGHTS.kind.other
}

/** Tests and the sections of documents say in users' words what the code says in its own. */
export function isProjectProse(symbol: SymbolOutline): boolean {
  return symbol.kind === "section" || isTestSymbol(symbol)
}
