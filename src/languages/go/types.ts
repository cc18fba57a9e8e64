import type { FactsBuilder } from "../builder"
import { builtin, type Expr, functionOf, instance, member, record, tuple, typeParam, UNKNOWN } from "../expr"
import type { SyntaxNode } from "../syntax"

const ALIASES: Record<string, string> = { byte: "uint8", rune: "int32" }
const PREDECLARED = new Map(
  `bool string error int int8 int16 int32 int64 uint uint8 uint16 uint32 uint64 uintptr byte rune float32 float64
   complex64 complex128 any comparable`
    .split(/\s+/)
    .map((name) => [name, builtin(ALIASES[name] ?? name)]),
)

export class GoTypes {
  constructor(private readonly facts: FactsBuilder) {}

  predeclared(name: string): Expr | undefined {
    return this.facts.local(name) ? undefined : PREDECLARED.get(name)
  }

  /** Also takes the expressions that stand for types, as in `make(pkg.List)`. */
  readonly type = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { type } = this
    switch (node.type) {
      case "type_identifier":
      case "identifier":
        return this.predeclared(node.text) ?? instance(this.facts.use(node))
      case "qualified_type":
      case "selector_expression": {
        const [from, name] = node.children.map(({ text }) => text)
        return instance(this.facts.reference(node, member(this.facts.name(from ?? ""), name ?? "")))
      }
      case "pointer_type":
      case "parenthesized_type":
      case "type_elem":
      case "type_constraint":
      case "negated_type":
        return type(node.children[0])
      case "generic_type": {
        const named = type(node.field("type"))
        return named.k === "instance" ? instance(named.of, node.field("type_arguments")?.children.map(type)) : named
      }
      case "slice_type":
      case "array_type":
      case "implicit_length_array_type":
        return builtin("slice", type(node.field("element")))
      case "map_type":
        return builtin("map", type(node.field("key")), type(node.field("value")))
      case "channel_type":
        return builtin("chan", type(node.field("value")))
      case "function_type":
        return this.facts.block(() => this.signature(node))
      case "struct_type": {
        const fields = (node.children[0]?.children ?? []).flatMap((field) =>
          field.fields("name").map(({ text }) => ({ text, of: type(field.field("type")) })),
        )
        return record(
          fields.map(({ text }) => text),
          fields.map(({ of }) => of),
        )
      }
      default:
        return node.type === "interface_type" && node.children.length === 0 ? PREDECLARED.get("any")! : UNKNOWN
    }
  }

  /** Binds the parameters and the named results. */
  signature(node: SyntaxNode): Expr & { k: "function" } {
    const params = this.parameters(node.field("parameters"))
    const written = node.field("result")
    const results = written?.type === "parameter_list" ? this.parameters(written) : written ? [this.type(written)] : []
    return functionOf(params, results.length === 1 ? results[0]! : tuple(results)) as Expr & { k: "function" }
  }

  parameters(list: SyntaxNode | undefined): Expr[] {
    return (list?.children ?? []).flatMap((parameter) => {
      const written = this.type(parameter.field("type"))
      const type = parameter.hasToken("...") ? builtin("slice", written) : written
      const names = parameter.fields("name")
      for (const name of names) this.facts.bind(name.text, type)
      return names.length > 0 ? names.map(() => type) : [type]
    })
  }

  bindTypeParameters(node: SyntaxNode): string[] | undefined {
    const written = node
      .field("type_parameters")
      ?.children.flatMap((group) => group.fields("name").map(({ text }) => ({ text, group })))
    for (const { text } of written ?? []) this.facts.bind(text, typeParam(text))
    for (const { text, group } of written ?? []) this.facts.bind(text, typeParam(text, this.type(group.field("type"))))
    return written?.map(({ text }) => text)
  }
}
