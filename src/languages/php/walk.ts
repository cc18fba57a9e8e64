import { declared, type Expr, ifDeclared, UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import { DynamicLowering } from "../../lower/dynamic"
import type { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

type NameKind = "class" | "function" | "const"

/** PHP finds every name by the namespace and the `use` lines above it, so the walk spells each out in full. */
export class PhpWalk extends DynamicLowering {
  namespace = ""
  /** The class that is being walked, and what it extends. */
  holder: { decl: Declared; parent: Expr } | undefined
  /** Full names, by their kind and the name that `use` gives them. */
  readonly imported = new Map<string, string>()
  /** The docblock type parameters met so far, which would otherwise read as classes. */
  readonly templates = new Set<string>()

  /** Functions and classes are global wherever they are declared. */
  protected override bindDeclared(): void {}

  fullName(written: string, kind: NameKind): Expr {
    const { holder, namespace } = this
    if (written === "self" || written === "static") return holder ? declared(holder.decl.index) : UNKNOWN
    if (written === "parent") return holder?.parent ?? UNKNOWN
    const [first, ...rest] = written.split("\\")
    if (first === "") return this.module(rest.join("\\"))
    const imported =
      first === "namespace" ? namespace : this.imported.get(`${rest.length > 0 ? "class" : kind} ${first}`)
    const parts = imported === undefined ? [namespace, written] : [imported, ...rest]
    const own = this.module(parts.filter(Boolean).join("\\"))
    // A function or a constant falls back to the global namespace.
    const fallsBack = kind !== "class" && imported === undefined && rest.length === 0 && namespace !== ""
    return fallsBack ? ifDeclared(own, own, this.module(written)) : own
  }

  /** Records the name at `node`, and returns what it means. */
  named(node: SyntaxNode, kind: NameKind): Expr {
    const meaning = this.fullName(node.text, kind)
    if (/^(self|static|parent)$/.test(node.text)) return meaning
    return this.mention(lastPartOf(this, node), meaning, kind === "class" ? "type" : "read", node)
  }
}

export type PhpHandler = Handler<PhpWalk>

/** The parts before it name a namespace, which is no symbol. */
export function lastPartOf(cx: Lowering, name: SyntaxNode): SyntaxNode {
  const inner = name.type === "named_type" ? (name.children[0] ?? name) : name
  for (const part of inner.child("namespace_name")?.children ?? []) cx.facts.markLocal(part)
  return inner.children.at(-1) ?? inner
}
