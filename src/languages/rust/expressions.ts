import {
  applied,
  builtin,
  declared,
  type Expr,
  functionOf,
  instance,
  member,
  NOTHING,
  Op,
  tuple,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { macroCall } from "./macros"
import { asType, type RustTypes } from "./types"

const UNWRAPPED: Record<string, string> = { Some: "#some", Ok: "#some", Err: "#error" }
const LITERALS: Record<string, string> = {
  string_literal: "str",
  raw_string_literal: "str",
  char_literal: "char",
  boolean_literal: "bool",
}

export class RustExpressions {
  constructor(
    private readonly facts: FactsBuilder,
    private readonly types: RustTypes,
    private readonly body: (block: SyntaxNode) => Expr,
  ) {}

  readonly visit = (node: SyntaxNode | undefined, context?: () => Expr): Expr => {
    if (!node) return UNKNOWN
    const { facts, visit } = this
    switch (node.type) {
      case "identifier":
        return node.text === "None" ? NOTHING : facts.use(node)
      case "self":
        return facts.name("self")
      case "scoped_identifier":
        return facts.reference(node.field("name") ?? node, this.types.path(node))
      case "field_expression":
        return this.callee(node)
      case "call_expression":
        return this.call(node)
      case "macro_invocation":
        return macroCall(facts, this.types, node)
      case "block":
        return facts.block(() => this.body(node))
      case "let_declaration":
      case "let_condition":
        return this.let(node)
      case "closure_expression":
        return facts.inFunction(() => this.closure(node, context?.() ?? UNKNOWN))
      case "if_expression":
        return union([
          facts.block(() => [visit(node.field("condition")), visit(node.field("consequence"))][1]!),
          visit(node.field("alternative")),
        ])
      case "match_expression":
        return this.match(node)
      case "for_expression":
      case "while_expression":
        return facts.block(() => {
          this.bind(node.field("pattern"), member(visit(node.field("value") ?? node.field("condition")), Op.element))
          return visit(node.field("body"))
        })
      case "struct_expression":
        visit(node.field("body"))
        return this.types.type(node.field("name"))
      case "type_cast_expression":
        visit(node.field("value"))
        return this.types.type(node.field("type"))
      case "try_expression":
        return member(visit(node.children[0]), "#some")
      case "await_expression":
        return member(visit(node.children[0]), Op.await)
      case "index_expression": {
        const [of] = node.children.map((child) => visit(child))
        return node.children[1]?.type === "range_expression" ? of! : member(of ?? UNKNOWN, Op.index)
      }
      case "tuple_expression":
        return tuple(node.children.map((item) => visit(item)))
      case "array_expression":
        return builtin("Vec", node.children.map((item) => visit(item))[0] ?? UNKNOWN)
      case "expression_statement":
      case "parenthesized_expression":
      case "reference_expression":
      case "unary_expression":
      case "unsafe_block":
      case "else_clause":
        return visit(node.children.at(-1))
      case "return_expression":
      case "break_expression":
      case "continue_expression":
        facts.visitAll(node.children, visit)
        return NOTHING
      case "attribute_item":
      case "inner_attribute_item":
      case "label":
        return UNKNOWN
      default:
        return LITERALS[node.type] ? builtin(LITERALS[node.type]!) : facts.visitAll(node.children, visit)
    }
  }

  /** Binds the names in a pattern to the parts of `value` that they match. */
  bind(pattern: SyntaxNode | undefined, value: Expr): void {
    if (!pattern) return
    const written = pattern.field("type")
    const parts = pattern.children.filter((part) => part !== written)
    switch (pattern.type) {
      case "identifier":
      case "self":
      case "shorthand_field_identifier":
        // A capital names a constant or a unit variant.
        if (/^\p{Lu}/u.test(pattern.text)) this.facts.use(pattern)
        else this.facts.bind(pattern.text, value)
        break
      case "scoped_identifier":
        this.visit(pattern)
        break
      case "tuple_struct_pattern": {
        const unwrapped = UNWRAPPED[written?.text ?? ""]
        const variant = this.facts.reference(pattern, this.types.path(written))
        const partAt = (at: number): Expr =>
          either(member(variant, Op.param(at)), member(instance(variant), Op.item(at)))
        this.bindPlaces(pattern, (at) => (unwrapped ? member(value, unwrapped) : partAt(at)))
        break
      }
      case "struct_pattern": {
        const named = this.facts.reference(pattern, this.types.path(written))
        for (const field of parts) {
          const name = field.field("name")?.text ?? ""
          this.bind(
            field.field("pattern") ?? field.field("name"),
            either(member(instance(asType(named)), name), member(named, name)),
          )
        }
        break
      }
      case "tuple_pattern":
        this.bindPlaces(pattern, (at) => member(value, Op.item(at)))
        break
      default:
        for (const part of parts) this.bind(part, pattern.type === "slice_pattern" ? member(value, Op.element) : value)
    }
  }

  private bindPlaces(pattern: SyntaxNode, partAt: (position: number) => Expr): void {
    let isAfterRest = false // what follows `..` is counted from the end
    for (const [at, place] of placesOf(pattern).entries()) {
      isAfterRest ||= place.type === "remaining_field_pattern"
      this.bind(place, isAfterRest ? UNKNOWN : partAt(at))
    }
  }

  private let(node: SyntaxNode): Expr {
    const [pattern, written] = [node.field("pattern"), node.field("value")]
    if (pattern?.type === "identifier" && written?.type === "closure_expression") {
      const decl = this.facts.declare(node, pattern, "function", { body: written.field("body") })
      const { items, of } = this.facts.within(decl, () => this.closure(written, UNKNOWN)) as Expr & { k: "function" }
      Object.assign(decl, { params: items, type: of })
      this.facts.bind(decl.name, declared(decl.index))
      return NOTHING
    }
    const value = this.visit(written)
    this.visit(node.field("alternative"))
    this.bind(pattern, node.field("type") ? this.types.type(node.field("type")) : value)
    return NOTHING
  }

  private match(node: SyntaxNode): Expr {
    const value = this.visit(node.field("value"))
    const results = (node.field("body")?.children ?? []).map((arm) =>
      this.facts.block(() => {
        const pattern = arm.field("pattern")
        const guard = pattern?.field("condition")
        this.bind(
          pattern?.children.find((part) => part !== guard),
          value,
        )
        this.visit(guard)
        return this.visit(arm.field("value"))
      }),
    )
    // All arms have one type, so a few of them tell it.
    return union(results.filter((result) => result !== UNKNOWN && result !== NOTHING).slice(0, 3))
  }

  private closure(node: SyntaxNode, expected: Expr): Expr {
    const list = node.field("parameters")
    const params = (list ? placesOf(list) : []).map((parameter, at) => {
      const isTyped = parameter.type === "parameter"
      const type = isTyped ? this.types.type(parameter.field("type")) : member(expected, Op.param(at))
      this.bind(isTyped ? parameter.field("pattern") : parameter, type)
      return type
    })
    const result = this.visit(node.field("body"))
    return functionOf(params, node.field("return_type") ? this.types.type(node.field("return_type")) : result)
  }

  private callee(node: SyntaxNode | undefined): Expr {
    if (node?.type === "field_expression")
      return member(this.visit(node.field("value")), node.field("field")?.text ?? "")
    if (node?.type === "generic_function")
      return applied(this.callee(node.field("function")), this.types.arguments(node))
    return node?.type === "identifier" || node?.type === "scoped_identifier" ? this.types.path(node) : this.visit(node)
  }

  private call(node: SyntaxNode): Expr {
    const written = node.field("function") ?? node
    const named = written.field("function") ?? written
    const callee = this.callee(node.field("function"))
    const args = this.facts.arguments(callee, node.field("arguments")?.children ?? [], this.visit)
    return this.facts.call(named.field("field") ?? named.field("name") ?? named, callee, args)
  }
}

/** A list's patterns in order, with `_`, which is a token but has its place. */
function placesOf(list: SyntaxNode): SyntaxNode[] {
  const places = [
    ...list.children.filter(({ role }) => role !== "type"),
    ...list.tokens.filter(({ type }) => type === "_"),
  ]
  return places.sort((one, other) => one.start - other.start)
}

/** For a pattern that may name a variant or a struct. */
function either(one: Expr, other: Expr): Expr {
  return { k: "lookup", name: "either", items: [one, other] }
}
