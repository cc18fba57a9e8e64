import { type Expr, UNKNOWN } from "./expr"
import type { Body, Decl, Facts, Ref, Surface } from "./facts"

/**
 * Facts as JSON. Expressions share their parts, so they are written once each, into a flat table in which an entry
 * names earlier entries by number. Entry 0 is `UNKNOWN`.
 */
type Table = (string | number | string[])[]

const KINDS = [
  "name",
  "decl",
  "self",
  "module",
  "builtin",
  "member",
  "call",
  "instance",
  "expected",
  "param",
  "function",
  "tuple",
  "union",
  "record",
  "lookup",
  "applied",
] as const
const KIND_NUMBERS = Object.fromEntries(KINDS.map((kind, number) => [kind, number]))
const REF_KINDS = ["call", "reference", "import"] as const
/** A longer chain of expressions, as from `x = x.next()` a thousand times, starts from unknown. */
const MAX_DEPTH = 400

export function encodeSurface({ language, decls, bindings, spaces }: Surface): string {
  const { table, add } = tableWriter()
  const packed = decls.map((decl) => mapExprs(decl, add))
  const bound = bindings.map((binding) => ({ ...binding, value: add(binding.value) }))
  return JSON.stringify([table, language, packed, bound, spaces])
}

export function decodeSurface(json: string): Surface {
  const [table, language, packed, bindings, spaces] = JSON.parse(json)
  const exprs = readTable(table)
  const at = (number: number): Expr => exprs[number]!
  for (const binding of bindings) binding.value = at(binding.value)
  return { language, decls: packed.map((decl: DeclOf<number>) => mapExprs(decl, at)), bindings, spaces }
}

export function encodeBody({ refs, decls }: Facts): string {
  const { table, add } = tableWriter()
  const packed: number[] = []
  // Differences, which compress far better than the numbers themselves.
  let line = 0
  let target = 0
  for (const ref of refs) {
    const number = add(ref.target)
    packed.push(REF_KINDS.indexOf(ref.kind), ref.line - line, ref.source, number - target)
    line = ref.line
    target = number
  }
  return JSON.stringify([table, packed, decls.map((decl) => decl.line)])
}

export function decodeBody(json: string): Body {
  const [table, packed, lines] = JSON.parse(json)
  const exprs = readTable(table)
  const refs: Ref[] = []
  for (let at = 0, line = 0, target = 0; at < packed.length; at += 4) {
    line += packed[at + 1]
    target += packed[at + 3]
    refs.push({ kind: REF_KINDS[packed[at]]!, line, source: packed[at + 2], target: exprs[target]! })
  }
  return { refs, lines }
}

type DeclOf<E> = Omit<Decl, "type" | "params" | "bases" | "owner"> & { type?: E; params?: E[]; bases?: E[]; owner?: E }

/** A declaration without its position, and with each of its expressions converted. */
export function mapExprs<From, To>(decl: DeclOf<From>, convert: (expr: From) => To): DeclOf<To> {
  return {
    name: decl.name,
    kind: decl.kind,
    parent: decl.parent,
    flags: decl.flags,
    type: decl.type === undefined ? undefined : convert(decl.type),
    params: decl.params?.map((param) => convert(param)),
    required: decl.required,
    labels: decl.labels,
    typeParams: decl.typeParams,
    bases: decl.bases?.map((base) => convert(base)),
    space: decl.space,
    opens: decl.opens,
    owner: decl.owner === undefined ? undefined : convert(decl.owner),
    container: decl.container,
  }
}

function tableWriter(): { table: Table; add(expr: Expr): number } {
  const table: Table = []
  const numbers = new Map<Expr, number>()
  const add = (expr: Expr, depth: number): number => {
    if (expr.k === "unknown" || depth > MAX_DEPTH) return 0
    const known = numbers.get(expr)
    if (known) return known
    const of = "of" in expr ? add(expr.of, depth + 1) : -1
    const items = "items" in expr ? expr.items.map((item) => add(item, depth + 1)) : undefined
    const number = numbers.size + 1
    numbers.set(expr, number)
    table.push(KIND_NUMBERS[expr.k]!)
    if ("name" in expr) table.push(expr.name)
    if (of >= 0) table.push(of && number - of)
    if (items) {
      table.push(items.length)
      for (const item of items) table.push(item && number - item)
    }
    if (expr.k === "name" || expr.k === "module") table.push(expr.scope)
    else if (expr.k === "decl" || expr.k === "self") table.push(expr.index)
    else if (expr.k === "expected") table.push(expr.count)
    else if (expr.k === "record") table.push(expr.names)
    return number
  }
  return { table, add: (expr) => add(expr, 0) }
}

function readTable(table: Table): Expr[] {
  const exprs: Expr[] = [UNKNOWN]
  let at = 0
  const number = (): number => table[at++] as number
  const name = (): string => table[at++] as string
  const one = (): Expr => exprs[exprs.length - number()] ?? UNKNOWN
  const many = (): Expr[] => {
    const items: Expr[] = []
    for (let left = number(); left > 0; left--) items.push(one())
    return items
  }
  const next = (): Expr => {
    const k = KINDS[number()]!
    switch (k) {
      case "name":
      case "module":
        return { k, name: name(), scope: number() }
      case "decl":
      case "self":
        return { k, index: number() }
      case "builtin":
      case "lookup":
        return { k, name: name(), items: many() }
      case "member":
      case "param":
        return { k, name: name(), of: one() }
      case "call":
      case "applied":
      case "instance":
      case "function":
        return { k, of: one(), items: many() }
      case "expected":
        return { k, of: one(), items: many(), count: number() }
      case "tuple":
      case "union":
        return { k, items: many() }
      case "record":
        return { k, items: many(), names: table[at++] as string[] }
    }
  }
  while (at < table.length) exprs.push(next())
  return exprs
}
