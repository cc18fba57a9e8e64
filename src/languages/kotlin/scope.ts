import { builtin, type Expr, functionOf, instance, member, tuple, typeParam, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { Form, Lambda } from "./rules"

/** These go by their Java names, so that they fit Java's overloads. */
const PRIMITIVES = new Set(["Byte", "Short", "Int", "Long", "Float", "Double", "Char", "Boolean"])
const TYPES = /^(user|nullable|non_nullable|function|parenthesized)_type$/

export const isType = (node: SyntaxNode): boolean => TYPES.test(node.type)
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType)

const slots = (count: number): Expr => tuple(Array<Expr>(count).fill(UNKNOWN))

/** What names, types and `this` mean at the point that is being walked. */
export class KotlinScope {
  /** Nearest first. A lambda's may turn out not to exist. */
  private receivers: { label: string; value: Expr }[] = []

  constructor(private readonly facts: FactsBuilder) {}

  withReceiver<T>(label: string, value: Expr, walk: () => T): T {
    const outer = this.receivers
    this.receivers = [{ label, value }, ...outer]
    const result = walk()
    this.receivers = outer
    return result
  }

  this(label: string | undefined): Expr {
    const values = this.receivers.filter((receiver) => !label || receiver.label === label).map(({ value }) => value)
    return values.length > 1 && values[0]!.k === "lookup"
      ? { k: "lookup", name: Lambda.this, items: values }
      : (values[0] ?? UNKNOWN)
  }

  /** A name after a dot, or on its own. The counts are of the arguments and type arguments that it is called with. */
  name(name: string, receiver?: Expr, count = 0, typeCount = 0): Expr {
    const form = builtin(receiver ? Form.explicit : Form.implicit, slots(count), slots(typeCount))
    const receivers = receiver ? [receiver] : this.receivers.map(({ value }) => value)
    const local = this.facts.local(name)
    return { k: "lookup", name, items: [form, local?.k === "decl" ? local : this.facts.lookup(name), ...receivers] }
  }

  /** Binds the type parameters of a declaration, and returns their names. */
  typeParameters(node: SyntaxNode): string[] {
    const constraints = node.child("type_constraints")?.children ?? []
    return (node.child("type_parameters")?.children ?? []).map((parameter) => {
      const name = parameter.child("identifier")?.text ?? ""
      this.facts.bind(name, typeParam(name))
      const bound = typeIn(parameter) ?? typeIn(constraints.find((one) => one.child("identifier")?.text === name))
      this.facts.assign(name, typeParam(name, this.type(bound)))
      return name
    })
  }

  /** The class that a written type names. */
  named(node: SyntaxNode): Expr {
    const [first, ...rest] = node.children.filter(({ type }) => type === "identifier").map(({ text }) => text)
    if (!first) return UNKNOWN
    const isPackage = rest.length > 0 && /^[a-z]/.test(first)
    if (isPackage) return this.facts.module([first, ...rest].join("."))
    const local = this.facts.local(first)
    return rest.reduce(member, local?.k === "decl" || local?.k === "param" ? local : this.facts.lookup(first))
  }

  typeArguments(node: SyntaxNode | undefined): Expr[] {
    return node?.child("type_arguments")?.children.map((projection) => this.type(typeIn(projection))) ?? []
  }

  type(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN
    if (node.type === "user_type") {
      if (PRIMITIVES.has(node.text)) return builtin(node.text.toLowerCase())
      const named = this.named(node)
      return named.k === "param" ? named : instance(this.facts.reference(node, named), this.typeArguments(node))
    }
    if (node.type !== "function_type") return this.type(typeIn(node))
    const list = node.child("function_type_parameters")
    const params = (list?.children ?? []).map((param) => this.type(isType(param) ? param : typeIn(param)))
    const receiver = typeIn(node)
    if (receiver && list && receiver.start < list.start) params.unshift(tuple([this.type(receiver)]))
    return functionOf(params, this.type(node.children.findLast(isType)))
  }
}
