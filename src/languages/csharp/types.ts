import { builtin, type Expr, functionOf, instance, member, record, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { NULLABLE } from "./spaces"

const KEYWORD_TYPES: Record<string, string> = {
  String: "string",
  Object: "object",
  Boolean: "bool",
  Char: "char",
  Byte: "byte",
  Int16: "short",
  Int32: "int",
  Int64: "long",
  Single: "float",
  Double: "double",
  Decimal: "decimal",
}

/** A value of the type that `node` spells. */
export function typeOf(node: SyntaxNode | undefined, facts: FactsBuilder): Expr {
  switch (node?.type) {
    case "predefined_type":
      return builtin(node.text)
    case "identifier":
    case "generic_name":
    case "qualified_name":
    case "alias_qualified_name":
      return namedType(node, facts)
    case "nullable_type":
      return { k: "lookup", name: NULLABLE, items: [typeOf(node.field("type"), facts)] }
    case "ref_type":
    case "scoped_type":
    case "pointer_type":
    case "primary_constructor_base_type":
      return typeOf(node.field("type"), facts)
    case "array_type":
      return builtin("Array", typeOf(node.field("type"), facts))
    case "tuple_type":
      return tupleOf(node.children, (element) => typeOf(element.field("type"), facts))
    default:
      return UNKNOWN
  }
}

/** A tuple's items answer to their positions, to `Item1` and so on, and to their names. */
export function tupleOf(elements: SyntaxNode[], convert: (element: SyntaxNode) => Expr): Expr {
  const items = elements.map(convert)
  const names = elements.flatMap((element, at) => [String(at), `Item${at + 1}`, element.field("name")?.text ?? ""])
  return record(
    names,
    items.flatMap((item) => [item, item, item]),
  )
}

/** What `named` means among the types or methods that take as many type arguments as are given. */
export function withArity(name: string, named: Expr, given: Expr[]): Expr {
  return given.length > 0 ? { k: "lookup", name, items: [named, ...given] } : named
}

export function simpleName(node: SyntaxNode): SyntaxNode {
  const last = node.field("name") ?? node
  return last.type === "generic_name" ? (last.children[0] ?? last) : last
}

export function typeArguments(node: SyntaxNode, facts: FactsBuilder): Expr[] {
  const list = (node.field("name") ?? node).child("type_argument_list")
  return list?.children.map((argument) => typeOf(argument, facts)) ?? []
}

/** A dotted name, whose first part `root` looks up. */
export function dottedName(node: SyntaxNode, facts: FactsBuilder, root: (name: string) => Expr): Expr {
  const name = simpleName(node).text
  if (node.type === "alias_qualified_name") return member(facts.module("global::"), name)
  const qualifier = node.field("qualifier")
  return qualifier ? member(instance(dottedName(qualifier, facts, root)), name) : root(name)
}

function namedType(node: SyntaxNode, facts: FactsBuilder): Expr {
  const name = simpleName(node).text
  const local = facts.local(`<${name}>`)
  if (local && node.type === "identifier") return local
  const items = typeArguments(node, facts)
  if (name === "Func" && items.length > 0) return functionOf(items.slice(0, -1), items.at(-1)!)
  if (["Action", "Predicate"].includes(name) && items.length > 0) return functionOf(items, UNKNOWN)
  if (["Expression", "Nullable"].includes(name) && items.length === 1) return items[0]!
  if (name === "dynamic") return UNKNOWN
  if (Object.hasOwn(KEYWORD_TYPES, name)) return builtin(KEYWORD_TYPES[name]!)
  const named = dottedName(node, facts, (root) => facts.lookup(root))
  return instance(facts.reference(node, withArity(name, named, items)), items)
}
