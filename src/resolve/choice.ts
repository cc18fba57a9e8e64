import type { Role } from "../ir/expr"
import { isCallableKind, isTypeKind } from "../ir/facts"
import { preferring } from "../platform/lists"
import type { Context } from "./context"
import { rulesOf } from "./scopes"
import { type SourceFile, type Sym, type Symbols, symbolsOf } from "./values"

/** From this many namesakes on, what is worked out about them is kept, so that each use does not pay for all. */
export const MANY = 16

/** The declarations among `symbols` that a name in the file `from` can mean in this role, if any. */
export function symbolsFor(context: Context, symbols: Sym[], role: Role, from: SourceFile): Symbols | undefined {
  if (symbols.length < MANY || from !== context.file) return symbolsOf(choose(symbols, role, from))
  const byRole = context.memory.chosen.getOrInsert(symbols, {})
  byRole[role] ??= choose(symbols, role, from)
  return symbolsOf(byRole[role])
}

function choose(symbols: Sym[], role: Role, from: SourceFile): Sym[] {
  const [first] = symbols
  if (!first) return symbols
  const possible = rulesOf(first.file).choose?.(symbols, role, from) ?? symbols
  return preferring(possible, ({ decl }) => suits(decl.kind, role))
}

function suits(kind: string, role: Role): boolean {
  if (role === "type") return isTypeKind(kind) || kind === "module"
  if (role === "call") return isCallableKind(kind)
  return !isCallableKind(kind) && kind !== "interface" && kind !== "type"
}

/** Like `filter`, but a list that loses nothing stays the same list, and so keeps what is remembered about it. */
export function keeping(symbols: Sym[], test: (symbol: Sym) => boolean): Sym[] {
  return symbols.every(test) ? symbols : symbols.filter(test)
}
