import { isCallableKind } from "../../ir/facts"
import { edgesTo, heritageFrom, type Use, usesOf } from "../../store/edges"
import { Confidence, EdgeKind } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { constructorsOf, type SymbolRow, symbolsByIds, symbolsByKeys } from "../../store/symbols"
import { byPlace } from "../symbols"
import { hasBehaviour, isUtility, overridersOf } from "./neighbours"

export interface Step {
  from: SymbolRow
  to: SymbolRow
  line: number
  /** A `dispatch` leads from a method to one that overrides it, and a `callback` to a function passed as a value. */
  kind: "certain" | "guess" | "dispatch" | "callback"
}

/** The calls among some symbols, one for each pair. Those between the earliest symbols come first. */
export function stepsAmong(snapshot: Snapshot, symbols: SymbolRow[]): Step[] {
  const byKey = new Map(symbols.map((symbol) => [symbol.key, symbol]))
  const steps = new Map<string, Step>()
  for (const symbol of symbols.filter(hasBehaviour)) {
    for (const use of usesOf(snapshot, symbol)) {
      const other = byKey.get(use.key)
      const step = other && stepOf(symbol, other, use)
      if (step) steps.getOrInsert(`${symbol.id} ${use.key}`, step)
    }
  }
  const rank = ({ from, to }: Step): number => symbols.indexOf(from) + symbols.indexOf(to)
  return [...steps.values()].sort((one, other) => rank(one) - rank(other))
}

/** Where control can go from a symbol, in the order of its text. */
export function stepsFrom(snapshot: Snapshot, symbol: SymbolRow): Step[] {
  if (!hasBehaviour(symbol))
    return constructorsOf(snapshot, symbol).map((to) => ({ from: symbol, to, line: to.line, kind: "certain" }))
  const uses = usesOf(snapshot, symbol).filter(({ kind }) => kind !== EdgeKind.overrides)
  const targets = new Map(
    symbolsByKeys(
      snapshot,
      uses.map(({ key }) => key),
    ).map((target) => [target.key, target]),
  )
  const written = uses.flatMap((use) => {
    const target = targets.get(use.key)
    return (target && stepOf(symbol, target, use)) ?? []
  })
  return [...written, ...overridersOf(snapshot, symbol).map((override) => dispatch(symbol, override))]
}

/** Where control can come from. A utility's callers are left out. */
export function stepsTo(snapshot: Snapshot, symbol: SymbolRow): Step[] {
  const edges = isUtility(snapshot, symbol.key) ? [] : edgesTo(snapshot, symbol.key)
  const ids = edges.flatMap(({ source }) => source ?? [])
  const users = new Map(symbolsByIds(snapshot, ids).map((user) => [user.id, user]))
  const written = edges.flatMap((edge) => {
    const user = edge.source !== null && edge.kind !== EdgeKind.overrides && users.get(edge.source)
    return (user && hasBehaviour(user) && stepOf(user, symbol, edge)) || []
  })
  const bases = symbolsByKeys(
    snapshot,
    heritageFrom(snapshot, symbol).map(({ target }) => target),
  )
  return [...written, ...bases.sort(byPlace).map((base) => dispatch(base, symbol))]
}

function stepOf(user: SymbolRow, used: SymbolRow, { kind, line, confidence }: Omit<Use, "key">): Step | undefined {
  if (user.id === used.id) return undefined
  if (kind === EdgeKind.overrides) return dispatch(used, user)
  const isCertain = confidence === Confidence.certain
  if (kind === EdgeKind.call) return { from: user, to: used, line, kind: isCertain ? "certain" : "guess" }
  const isPassed = kind === EdgeKind.reference && isCertain && isCallableKind(used.kind)
  return isPassed ? { from: user, to: used, line, kind: "callback" } : undefined
}

function dispatch(base: SymbolRow, override: SymbolRow): Step {
  return { from: base, to: override, line: base.line, kind: "dispatch" }
}

/** Joins steps into chains, each step once. */
export function chainsOf(steps: Step[]): Step[][] {
  const left = [...steps]
  const take = (fits: (step: Step) => boolean): Step[] => {
    const at = left.findIndex(fits)
    return at < 0 ? [] : left.splice(at, 1)
  }
  const chains: Step[][] = []
  while (left.length > 0) {
    const chain = left.splice(0, 1)
    for (let length = 0; length < chain.length; ) {
      length = chain.length
      chain.unshift(...take(({ to }) => to === chain[0]?.from))
      chain.push(...take(({ from }) => from === chain.at(-1)?.to))
    }
    chains.push(chain)
  }
  return chains
}
