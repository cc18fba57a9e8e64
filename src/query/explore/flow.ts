import { usesOf } from "../../store/edges"
import { Confidence, EdgeKind } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { hasBehaviour } from "./neighbours"

export interface Step {
  from: SymbolRow
  to: SymbolRow
  line: number
  /** A `dispatch` leads from a method to one that overrides it. */
  kind: "certain" | "guess" | "dispatch"
}

/** The calls among some symbols, one for each pair. Those between the earliest symbols come first. */
export function stepsAmong(snapshot: Snapshot, symbols: SymbolRow[]): Step[] {
  const byKey = new Map(symbols.map((symbol) => [symbol.key, symbol]))
  const steps = new Map<string, Step>()
  for (const symbol of symbols.filter(hasBehaviour)) {
    for (const { key, line, kind, confidence } of usesOf(snapshot, symbol)) {
      const other = byKey.get(key)
      if (!other || other === symbol || steps.has(`${symbol.id} ${key}`)) continue
      const step: Step =
        kind === EdgeKind.overrides
          ? { from: other, to: symbol, line: other.line, kind: "dispatch" }
          : { from: symbol, to: other, line, kind: confidence === Confidence.certain ? "certain" : "guess" }
      if (kind === EdgeKind.overrides || kind === EdgeKind.call) steps.set(`${symbol.id} ${key}`, step)
    }
  }
  const rank = ({ from, to }: Step): number => symbols.indexOf(from) + symbols.indexOf(to)
  return [...steps.values()].sort((one, other) => rank(one) - rank(other))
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
