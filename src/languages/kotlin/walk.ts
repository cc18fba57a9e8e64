import { type Expr, orElse, send, UNKNOWN } from "../../ir/expr"
import { Lowering } from "../../lower/lowering"
import type { Handler } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"

export class KotlinWalk extends Lowering {
  /** Nearest first. A lambda's may turn out not to exist. */
  private receivers: { label: string; value: Expr }[] = []

  withLabelledReceiver<T>(label: string, value: Expr | undefined, walk: () => T): T {
    const outer = this.receivers
    if (value && value !== UNKNOWN) this.receivers = [{ label, value }, ...outer]
    const result = walk()
    this.receivers = outer
    return result
  }

  /** `this` passes over the lambdas that are not known to have a receiver. */
  this(label: string | undefined): Expr {
    const named = this.receivers.filter((receiver) => !label || receiver.label === label)
    const outwards = (outer: Expr, { value }: { value: Expr }): Expr =>
      value.k === "member" ? orElse(value, outer) : value
    return named.reduceRight(outwards, UNKNOWN)
  }

  /** A name after a dot, or on its own. The counts are of the arguments and type arguments that it is called with. */
  sendOf(name: string, receiver?: Expr, count = 0, typeArgCount = 0): Expr {
    const receivers = receiver ? [receiver] : this.receivers.map(({ value }) => value)
    const plain = this.locals.find(name)?.symbol ?? this.lookup(name)
    return send(name, receiver ? "explicit" : "implicit", receivers, {
      plain,
      labels: Array(count).fill("_"),
      typeArgCount,
    })
  }
}

export type KotlinHandler = Handler<KotlinWalk>

export const hasModifier = (node: SyntaxNode, word: string): boolean =>
  node.child("modifiers")?.children.some(({ type, text }) => type !== "annotation" && text === word) ?? false
