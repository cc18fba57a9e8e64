import { declared, type Expr, self, tuple } from "../ir/expr"
import type { Declared, SymbolKind } from "../ir/facts"
import type { SyntaxNode } from "../syntax/node"
import type { Construct } from "./expressions"
import type { Lowering } from "./lowering"
import { type Part, partOf } from "./parts"
import { bindTypeParameters } from "./types"

export interface TypeDefinition {
  /** Reads what it extends and implements. */
  bases?(): Expr[]
  /** Walks its members. */
  members(): unknown
  /** What `this` is inside it, where that is not just an instance of it. */
  receiver?(): Expr
}

/** Walks `node` as the definition of the type `decl`, or as a further part of it. */
export function defineType(cx: Lowering, decl: Declared, node: SyntaxNode, definition: TypeDefinition): Expr {
  cx.block(() => {
    cx.attributeTo(decl, () => {
      const typeParams = bindTypeParameters(cx, node)
      decl.typeParams ??= typeParams
      if (definition.bases) addBases(decl, inheriting(cx, definition.bases))
    })
    const receiver = definition.receiver?.() ?? self(decl.index)
    cx.within(decl, () => cx.withReceiver(receiver, definition.members))
  })
  return declared(decl.index)
}

/** Records a member that the compiler makes from `origin`, as Lombok makes a getter from a field. */
export function generateMember(cx: Lowering, origin: Declared, name: string, type: Expr): void {
  cx.facts.bindings.push({
    name,
    value: tuple([declared(origin.index), type]),
    scope: origin.parent,
    visible: "outside",
  })
}

export function addBases(decl: Declared, bases: Expr[]): void {
  if (bases.length > 0) decl.bases = [...(decl.bases ?? []), ...bases]
}

/** Reads bases. The name of each is inherited, and those of its type arguments are only mentioned. */
export function inheriting(cx: Lowering, read: () => Expr[]): Expr[] {
  const first = cx.facts.occurrences.length
  const bases = read()
  const named = new Set(bases.map(headOf))
  for (const occurrence of cx.facts.occurrences.slice(first)) {
    if (occurrence.role !== "call" && named.delete(occurrence.target)) occurrence.role = "inherit"
  }
  return bases
}

function headOf(base: Expr): Expr {
  return base.k === "instance" || base.k === "applied" || base.k === "mixin" ? headOf(base.of) : base
}

/** `type Name<T> = …` */
export const typeAlias =
  (parts: { name: Part; type: Part }, kind: SymbolKind = "type"): Construct =>
  (cx, node) => {
    const name = partOf(node, parts.name)
    if (!name) return
    const decl = cx.declare(node, name, kind)
    cx.attributeTo(decl, () =>
      cx.block(() => {
        decl.typeParams = bindTypeParameters(cx, node)
        decl.type = cx.type(partOf(node, parts.type))
      }),
    )
  }
