import type { ConditionHandler, Handler, Meaning, PatternHandler, Table, TypeHandler } from "./meaning"

/** A `Meaning`, made ready for lookups by node type. */
export interface Tables<C> extends Omit<Meaning<C>, "nodes" | "types" | "patterns" | "conditions"> {
  nodes: Map<string, Handler<C>>
  types: Map<string, TypeHandler<C>>
  patterns: Map<string, PatternHandler<C>>
  conditions: Map<string, ConditionHandler<C>>
  otherNode: Handler<C> | undefined
  otherType: TypeHandler<C> | undefined
  otherPattern: PatternHandler<C> | undefined
}

export function tablesOf<C>(meaning: Meaning<C>): Tables<C> {
  const types = expand(meaning.types)
  const patterns = expand(meaning.patterns)
  const conditions = expand(meaning.conditions)
  const nodes = new Map<string, Handler<C>>(types)
  for (const [type, test] of conditions) nodes.set(type, (cx, node, expected) => test(cx, node, expected).value)
  for (const [type, handler] of expand(meaning.nodes)) nodes.set(type, handler)
  return {
    ...meaning,
    nodes,
    types,
    patterns,
    conditions,
    otherNode: meaning.nodes["*"],
    otherType: types.get("*"),
    otherPattern: patterns.get("*"),
  }
}

/** A table with one key for each type of node. */
export function expand<H>(table: Table<H> = {}): Map<string, H> {
  const entries = Object.entries(table).flatMap(([keys, value]) => keys.split(" ").map((key) => [key, value] as const))
  return new Map(entries)
}
