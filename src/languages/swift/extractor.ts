import { builtin, type Expr, expected, functionOf, member, NOTHING, Op, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { SwiftDeclarations, type Walker } from "./declarations"
import { TRAILING } from "./rules"
import { SwiftScope, tupleOf, typeIn } from "./scope"

/** The grammar reads `a + b.c()` as `(a + b).c()`, so after one of these, a suffix belongs to the last operand. */
const OPERATION =
  /^(additive|multiplicative|comparison|equality|conjunction|disjunction|infix|range|nil_coalescing|ternary|try|await|open_start_range)_expression$|^bitwise_operation$/
const LITERALS: Record<string, Expr> = {
  integer_literal: builtin("Int"),
  real_literal: builtin("Double"),
  boolean_literal: builtin("Bool"),
  line_string_literal: builtin("String"),
  multi_line_string_literal: builtin("String"),
}

const isContextual = (node: SyntaxNode): boolean => node.type === "prefix_expression" && node.hasToken(".")

export class SwiftExtractor implements Walker {
  private readonly scope: SwiftScope
  private readonly declarations: SwiftDeclarations
  /** What the function that is being walked returns. */
  private result = UNKNOWN

  constructor(private readonly facts: FactsBuilder) {
    this.scope = new SwiftScope(facts)
    this.declarations = new SwiftDeclarations(facts, this.scope, this)
  }

  readonly visit = (node: SyntaxNode | undefined): Expr => this.expecting(UNKNOWN, node)

  expecting(wanted: Expr, node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN
    const { facts, scope, declarations } = this
    const [first] = node.children
    switch (node.type) {
      case "import_declaration": {
        const name = node.child("identifier")?.children[0]?.text ?? ""
        facts.spaces.push(name)
        return facts.import(node, facts.module(name))
      }
      case "simple_identifier":
        return node.text === "Self"
          ? member(scope.self, Op.class)
          : (facts.local(node.text) ?? facts.reference(node, scope.name(node.text)))
      case "self_expression":
        return scope.self
      case "super_expression":
        return member(scope.self, Op.super)
      case "navigation_expression": {
        const [of, name] = [this.visit(this.lastOperand(node.field("target"))), node.field("suffix")?.children[0]]
        return !name || name.text === "self" ? of : facts.reference(name, scope.member(of, name.text))
      }
      case "prefix_expression":
        if (!isContextual(node) || first?.type !== "simple_identifier") return facts.visitAll(node.children, this.visit)
        return wanted === UNKNOWN ? wanted : facts.reference(node, scope.contextual(wanted, first.text))
      case "user_type":
      case "optional_type":
      case "array_type":
      case "dictionary_type":
        return scope.type(node)
      case "class_declaration":
      case "protocol_declaration":
        return declarations.type(node)
      case "function_declaration":
      case "protocol_function_declaration":
      case "init_declaration":
      case "deinit_declaration":
      case "subscript_declaration":
        return declarations.function(node)
      case "property_declaration":
      case "protocol_property_declaration":
        return declarations.property(node)
      case "enum_entry":
        return declarations.cases(node)
      case "typealias_declaration":
      case "associatedtype_declaration":
        return declarations.alias(node)
      case "call_expression":
      case "constructor_expression":
        return this.call(node, wanted)
      case "lambda_literal":
        return this.closure(node, wanted)
      case "statements":
        // A lone expression is an implicit `return`.
        return facts.block(
          () =>
            node.children.map((child) => this.expecting(node.children.length === 1 ? wanted : UNKNOWN, child)).at(-1) ??
            UNKNOWN,
        )
      case "function_body":
      case "computed_property":
      case "computed_getter":
        return node.children.map((child) => this.expecting(wanted, child)).at(-1) ?? UNKNOWN
      case "control_transfer_statement":
        return node.field("result")
          ? this.expecting(this.result, node.field("result"))
          : facts.visitAll(node.children, this.visit)
      case "assignment":
        return this.expecting(this.visit(first?.children[0]), node.field("result"))
      case "try_expression":
      case "await_expression":
        return this.expecting(wanted, node.children.at(-1))
      case "as_expression":
        return node.children.map(this.visit).at(-1) ?? UNKNOWN
      case "postfix_expression":
        return this.visit(first)
      case "nil_coalescing_expression":
        return union(node.children.map((child) => this.expecting(wanted, child)))
      case "ternary_expression":
        return union(node.children.map((child) => this.expecting(child === first ? UNKNOWN : wanted, child)).slice(1))
      case "tuple_expression":
        return tupleOf([], node.fields("value").map(this.visit))
      case "array_literal": {
        const element = wanted === UNKNOWN ? wanted : member(wanted, Op.element)
        return builtin("Array", node.children.map((child) => this.expecting(element, child))[0] ?? UNKNOWN)
      }
      case "if_statement":
      case "while_statement":
        return facts.block(() => this.conditional(node))
      case "guard_statement":
        return this.conditional(node)
      case "for_statement":
        return facts.block(() => {
          this.bind(node.field("item"), member(this.visit(node.field("collection")), Op.element))
          return facts.visitAll(node.fields(""), this.visit)
        })
      case "switch_statement": {
        const subject = this.visit(first)
        return facts.visitAll(node.children.slice(1), (entry) => this.clause(entry, subject))
      }
      case "catch_block":
        return this.clause(node, UNKNOWN)
      case "modifiers":
      case "value_argument_label":
        return UNKNOWN
      default:
        facts.visitAll(node.children, this.visit)
        return LITERALS[node.type] ?? (node.type === "nil" ? NOTHING : UNKNOWN)
    }
  }

  returning(type: Expr, body: SyntaxNode | undefined): Expr {
    const outer = this.result
    this.result = type
    const value = this.expecting(type, body)
    this.result = outer
    return value
  }

  /** Binds the names in a pattern. `binds` tells whether a bare name is a new one. */
  bind(pattern: SyntaxNode | undefined, value: Expr, binds = true): void {
    if (!pattern) return
    const typed = typeIn(pattern)
    const isCase = pattern.hasToken(".")
    const declares = binds || pattern.child("value_binding_pattern") !== undefined
    const parts = pattern.children.filter(({ type }) => type === "pattern")
    const name =
      pattern.field("bound_identifier") ??
      (declares && parts.length === 0 && !isCase ? pattern.child("simple_identifier") : undefined)
    if (name) this.facts.bind(name.text, value)
    const variant = isCase ? pattern.child("simple_identifier") : undefined
    const payload = variant && this.facts.reference(variant, this.scope.contextual(value, variant.text))
    for (const [position, part] of parts.entries()) {
      const whole = parts.length === 1 ? (typed ? this.scope.type(typed) : value) : member(value, Op.item(position))
      this.bind(part, payload ? member(payload, Op.param(position)) : whole, declares)
    }
  }

  private clause(node: SyntaxNode, subject: Expr): Expr {
    return this.facts.block(() => {
      if (node.type === "catch_block") this.facts.bind("error", UNKNOWN)
      return this.facts.visitAll(node.children, (child) => {
        if (!child.type.endsWith("pattern")) return this.visit(child)
        this.bind(child.type === "pattern" ? child : child.children[0], subject, false)
        return UNKNOWN
      })
    })
  }

  /** The conditions of an `if`, `guard` or `while` lie side by side in the tree, with only commas between them. */
  private conditional(node: SyntaxNode): Expr {
    const ends = node.tokens.filter(({ type, role }) => type === "," && role !== "condition").map(({ start }) => start)
    const isCondition = ({ role }: SyntaxNode): boolean =>
      role === "condition" || role === "bound_identifier" || role === "name"
    const conditions = Map.groupBy(node.children.filter(isCondition), ({ start }) =>
      ends.findLastIndex((end) => end < start),
    )
    for (const parts of conditions.values()) {
      const name = parts.find(({ role }) => role === "bound_identifier")
      const patterns = parts.filter(({ type }) => type === "pattern")
      const annotation = parts.find(({ type }) => type === "type_annotation")
      const value = this.visit(parts.at(-1))
      if (name) this.facts.bind(name.text, annotation ? this.scope.type(typeIn(annotation)) : value)
      for (const pattern of patterns) this.bind(pattern, UNKNOWN, parts[0]!.type === "value_binding_pattern")
    }
    return this.facts.visitAll(
      node.children.filter((child) => !isCondition(child)),
      this.visit,
    )
  }

  private closure(node: SyntaxNode, wanted: Expr): Expr {
    const { facts, scope } = this
    const signature = node.field("type")
    const list = signature?.child("lambda_function_type_parameters")?.children
    const given = (position: number): Expr => (wanted === UNKNOWN ? wanted : member(wanted, Op.param(position)))
    return facts.inFunction(() => {
      for (const { children } of node.field("captures")?.children ?? []) {
        const value = children.find(({ role }) => role === "value")
        if (value) facts.bind(children.find(({ role }) => role === "name")?.text ?? "", this.visit(value))
      }
      if (!list) for (const position of [0, 1]) facts.bind(`$${position}`, given(position))
      const params = (list ?? []).map((parameter, position) => {
        const type = typeIn(parameter) ? scope.type(typeIn(parameter)) : given(position)
        facts.bind(parameter.field("name")?.text ?? "", type)
        return type
      })
      const written = scope.type(signature?.children.findLast((child) => child.role === "name"))
      const value = this.returning(written, node.child("statements"))
      return functionOf(params, written === UNKNOWN ? value : written)
    })
  }

  /** Walks all but the last operand of a misread operation, and returns that one. */
  private lastOperand(written: SyntaxNode | undefined): SyntaxNode | undefined {
    let node = written
    while (node && (OPERATION.test(node.type) || (node.type === "prefix_expression" && !isContextual(node)))) {
      this.facts.visitAll(node.children.slice(0, -1), this.visit)
      node = node.children.at(-1)
    }
    return node
  }

  private call(node: SyntaxNode, wanted: Expr): Expr {
    const [written, suffix] = node.children
    // After another call's parentheses, a trailing closure may stand in a call of its own.
    const continues =
      written?.type === "call_expression" &&
      !suffix?.child("value_arguments") &&
      !written.children[1]?.child("lambda_literal")
    const head = continues ? written : node
    const target = this.lastOperand(head.children[0])
    const list = head.children[1]?.child("value_arguments")
    const args = list?.children ?? []
    if (!target) return UNKNOWN
    if (list?.hasToken("[")) {
      this.facts.visitAll(args, this.visit)
      return member(this.visit(target), Op.index)
    }
    const closures = suffix?.children.filter(({ type }) => type === "lambda_literal") ?? []
    const labels = [
      ...args.map((arg) => arg.field("name")?.text.replaceAll("`", "") ?? "_"),
      ...closures.map(() => TRAILING),
    ]
    const [at, callee] = this.callee(target, labels, wanted)
    const values: Expr[] = []
    for (const arg of args)
      values.push(this.expecting(expected(callee, values.slice(), labels.length), arg.field("value")))
    for (const closure of closures) {
      const type: Expr = closures.length === 1 ? { k: "lookup", name: TRAILING, items: [callee, ...values] } : UNKNOWN
      values.push(this.closure(closure, type))
    }
    if (target.type === "simple_identifier" && target.text === "defer") return UNKNOWN
    const result = this.facts.call(at, callee, values)
    return target.type === "user_type" ? this.scope.type(target) : result
  }

  private callee(target: SyntaxNode, labels: string[], wanted: Expr): [SyntaxNode, Expr] {
    const { facts, scope } = this
    const [first] = target.children
    if (target.type === "user_type") return [target, scope.member(scope.type(target), "init", labels)]
    if (isContextual(target) && first) return [first, scope.contextual(wanted, first.text, labels)]
    const name = target.type === "navigation_expression" ? target.field("suffix")?.children[0] : undefined
    if (name)
      return [
        name,
        scope.member(this.visit(this.lastOperand(target.field("target"))), name.text.replaceAll("`", ""), labels),
      ]
    if (target.type !== "simple_identifier") return [target, this.visit(target)]
    if (target.text === "Self") return [target, scope.member(scope.self, "init", labels)]
    const local = facts.local(target.text)
    const isLabelled = labels.some((label) => label !== "_" && label !== TRAILING)
    return [
      target,
      local && (local.k === "decl" || local.k === "param" || !isLabelled) ? local : scope.name(target.text, labels),
    ]
  }
}
