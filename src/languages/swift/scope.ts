import {
  builtin,
  type Expr,
  functionOf,
  instance,
  member,
  Op,
  record,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { Form } from "./rules"

export const isType = (node: SyntaxNode): boolean => node.type.endsWith("_type") || node.type === "metatype"
export const typeIn = (node: SyntaxNode | undefined): SyntaxNode | undefined => node?.children.find(isType)

/** What names, types and `self` mean at the point that is being walked. */
export class SwiftScope {
  /** The enclosing types, nearest first. */
  receivers: Expr[] = []

  constructor(private readonly facts: FactsBuilder) {}

  get self(): Expr {
    return this.receivers[0] ?? UNKNOWN
  }

  inside(receivers: Expr[], walk: () => void): void {
    const outer = this.receivers
    this.receivers = receivers
    walk()
    this.receivers = outer
  }

  name(name: string, labels: string[] = []): Expr {
    return lookup(name, Form.implicit, labels, this.receivers)
  }

  member(of: Expr, name: string, labels: string[] = []): Expr {
    return lookup(name, Form.explicit, labels, [of])
  }

  /** `.name`, where the context expects `type`. */
  contextual(type: Expr, name: string, labels: string[] = []): Expr {
    return lookup(name, Form.contextual, labels, [type])
  }

  /** Binds the type parameters of a declaration, and returns their names. */
  typeParameters(node: SyntaxNode): string[] | undefined {
    const constraints = node.child("type_constraints")?.children.flatMap(({ children }) => children) ?? []
    return node.child("type_parameters")?.children.map((parameter) => {
      const name = parameter.children[0]?.text ?? ""
      this.facts.bind(name, typeParam(name))
      const bound = typeIn(parameter) ?? typeIn(constraints.find((one) => one.children[0]?.text === name))
      this.facts.assign(name, typeParam(name, this.type(bound)))
      return name
    })
  }

  type(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN
    if (node.type === "user_type") return this.named(node)
    const parts = (of: SyntaxNode): Expr[] => of.children.filter(isType).map((part) => this.type(part))
    const items = (list: SyntaxNode): Expr[] => list.children.map((item) => this.type(typeIn(item) ?? item))
    switch (node.type) {
      case "array_type":
        return builtin("Array", ...parts(node))
      case "dictionary_type":
        return builtin("Dictionary", ...parts(node))
      case "tuple_type":
        return tupleOf(
          node.children.map((item) => item.child("simple_identifier")?.text),
          items(node),
        )
      case "function_type": {
        const list = node.field("params")
        return functionOf(list ? items(list) : [], this.type(node.children.findLast(isType)))
      }
      case "protocol_composition_type":
        return union(parts(node))
      default:
        return this.type(typeIn(node))
    }
  }

  private named(node: SyntaxNode): Expr {
    const [first = "", ...rest] = node.children.filter(({ type }) => type === "type_identifier").map(({ text }) => text)
    const isMetatype = rest.at(-1) === "Type"
    const local = first === "Self" ? typeParam("Self", this.self) : this.facts.local(first)
    if (local?.k === "param") return rest.length === Number(isMetatype) ? local : UNKNOWN
    const path = isMetatype ? rest.slice(0, -1) : rest
    const named = path.reduce((of, name) => this.member(of, name), local?.k === "decl" ? local : this.name(first))
    const items = node.children
      .findLast(({ type }) => type === "type_arguments")
      ?.children.map((item) => this.type(item))
    const type = instance(this.facts.reference(node, named), items)
    return isMetatype ? member(type, Op.class) : first === "Optional" && items?.[0] ? items[0] : type
  }
}

function lookup(name: string, form: string, labels: string[], receivers: Expr[]): Expr {
  const written = labels.map((label) => (label === "_" ? UNKNOWN : builtin(label)))
  return { k: "lookup", name, items: [builtin(form, ...written), ...receivers] }
}

/** A tuple's items go by position, and by label where they have one. */
export function tupleOf(labels: (string | undefined)[], items: Expr[]): Expr {
  if (items.length === 1) return items[0]!
  if (labels.every((label) => !label)) return tuple(items)
  return record(
    [...items.map((_, position) => Op.item(position)), ...labels.map((label) => label ?? "")],
    [...items, ...items],
  )
}
