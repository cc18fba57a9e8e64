import { applied, builtin, type Expr, functionOf, member, NOTHING, Op, record, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { dottedName, simpleName, tupleOf, typeArguments, typeOf, withArity } from "./types"

/** What the place of an expression expects of it. */
export type Context = () => Expr
const NO_CONTEXT: Context = () => UNKNOWN

const [BOOL, STRING] = [builtin("bool"), builtin("string")]
const LITERALS = new Map([
  ["string_literal", STRING],
  ["verbatim_string_literal", STRING],
  ["raw_string_literal", STRING],
  ["character_literal", builtin("char")],
  ["boolean_literal", BOOL],
  ["null_literal", NOTHING],
])
const NUMBER_SUFFIXES: Record<string, string> = {
  l: "long",
  u: "uint",
  ul: "ulong",
  f: "float",
  d: "double",
  m: "decimal",
}
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"])
const BLOCKS = new Set(["block", "for_statement", "using_statement", "switch_body", "catch_clause", "fixed_statement"])

/** Walks C#'s statements and expressions. */
export abstract class ExpressionWalker {
  protected receiver: Expr = UNKNOWN
  /** The function being walked: what it is declared to return, and what it first does return. */
  protected result: { declared: Expr; first?: Expr } = { declared: UNKNOWN }

  constructor(protected readonly facts: FactsBuilder) {}

  protected readonly visit = (node: SyntaxNode | undefined): Expr => this.visitAs(node, NO_CONTEXT)

  protected readonly visitAs = (node: SyntaxNode | undefined, context: Context): Expr =>
    node ? (LITERALS.get(node.type) ?? this.walk(node, context)) : UNKNOWN

  protected type(node: SyntaxNode | undefined): Expr {
    return typeOf(node, this.facts)
  }

  protected walk(node: SyntaxNode, context: Context): Expr {
    const { facts, visit, visitAs } = this
    const [first, second] = node.children
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "generic_name":
      case "predefined_type":
      case "qualified_name":
      case "alias_qualified_name":
        return this.type(node)
      case "member_access_expression":
      case "conditional_access_expression":
        return facts.reference(calledName(node), this.callee(node))
      case "invocation_expression":
        return this.invocation(node)
      case "object_creation_expression":
        return this.creation(node, this.type(node.field("type")))
      case "implicit_object_creation_expression":
        return this.creation(node, context())
      case "argument":
        return this.operand(
          node,
          node.children.length > 1 || !node.field("name") ? node.children.at(-1) : undefined,
          context,
        )
      case "parenthesized_expression":
      case "postfix_unary_expression":
      case "arrow_expression_clause":
      case "ref_expression":
      case "checked_expression":
        return this.operand(node, first, context)
      case "await_expression":
        return member(visit(first), Op.await)
      case "element_access_expression":
        visit(node.field("subscript"))
        return member(this.operand(node, node.field("expression")), Op.index)
      case "cast_expression":
      case "array_creation_expression":
      case "default_expression":
        visit(node.field("value") ?? node.child("initializer_expression"))
        visit(node.field("type")?.field("rank"))
        return this.type(node.field("type"))
      case "as_expression":
        visit(node.field("left"))
        return this.type(node.field("right"))
      case "typeof_expression":
        this.type(node.field("type"))
        return builtin("Type")
      case "implicit_array_creation_expression":
        return builtin("Array", first?.children.map(visit)[0] ?? UNKNOWN)
      case "with_expression":
        return node.children.map(visit)[0] ?? UNKNOWN
      case "tuple_expression":
        return tupleOf(node.children, visit)
      case "anonymous_object_creation_expression":
        return this.anonymousObject(node)
      case "conditional_expression":
        visit(first)
        return union([visitAs(second, context), visitAs(node.children[2], context)])
      case "binary_expression":
        return this.binary(node)
      case "assignment_expression": {
        const target = visit(node.field("left"))
        visitAs(node.field("right"), () => target)
        return target
      }
      case "interpolated_string_expression":
        facts.visitAll(node.children, visit)
        return STRING
      case "integer_literal":
      case "real_literal":
        return numberType(node)
      case "lambda_expression":
      case "anonymous_method_expression":
        return this.lambda(node, context)
      case "query_expression":
        return facts.block(() => this.query(node))
      case "declaration_expression":
      case "declaration_pattern":
      case "recursive_pattern":
      case "catch_declaration":
        return this.designation(node, context)
      case "subpattern":
        return visit(node.children.at(-1))
      case "foreach_statement":
        return facts.block(() => {
          const element = member(this.operand(node, node.field("right")), Op.element)
          this.bindAll(node.field("left"), this.declaredType(node) ?? element)
          return visit(node.field("body"))
        })
      case "switch_expression":
        return union(node.children.map(visit).slice(1))
      case "switch_expression_arm":
        return facts.block(() => node.children.map(visit).at(-1) ?? UNKNOWN)
      case "throw_expression":
        visit(first)
        return NOTHING
      case "return_statement": {
        const { result } = this
        const value = this.operand(node, first, () => member(result.declared, Op.await))
        result.first ??= value
        return UNKNOWN
      }
      default:
        return BLOCKS.has(node.type)
          ? facts.block(() => facts.visitAll(node.children, visit))
          : facts.visitAll(node.children, visit)
    }
  }

  /** The grammar makes `this` and `base` tokens of their parent rather than nodes. */
  protected operand(parent: SyntaxNode, node: SyntaxNode | undefined, context = NO_CONTEXT): Expr {
    const keyword = node ? node.type : parent.hasToken("base") ? "base" : parent.hasToken("this") ? "this" : ""
    return keyword === "this"
      ? this.receiver
      : keyword === "base"
        ? member(this.receiver, Op.super)
        : this.visitAs(node, context)
  }

  /** Undefined for `var`. */
  protected declaredType(node: SyntaxNode): Expr | undefined {
    const written = node.field("type")
    return written && written.type !== "implicit_type" ? this.type(written) : undefined
  }

  /** Binds a name, or each name of `(first, second)`. */
  protected bindAll(target: SyntaxNode | undefined, value: Expr): void {
    if (target?.type === "identifier") this.facts.bind(target.text, value, true)
    else if (target?.type === "tuple_pattern")
      for (const [at, part] of target.children.entries()) this.bindAll(part, member(value, Op.item(at)))
    else this.visit(target)
  }

  protected call(at: SyntaxNode, callee: Expr, list: SyntaxNode | undefined): Expr {
    const nodes = list?.children ?? []
    const args = this.facts.arguments(callee, nodes, this.visitAs)
    // A named argument may stand anywhere, so it says nothing of the parameter at its position.
    return this.facts.call(
      at,
      callee,
      args.map((value, position) => (nodes[position]!.field("name") ? UNKNOWN : value)),
    )
  }

  protected construct(at: SyntaxNode, type: Expr, list: SyntaxNode | undefined): void {
    if (type.k === "unknown" || type.k === "function" || type.k === "builtin") this.visit(list)
    else this.call(at, type.k === "instance" ? applied(type.of, type.items) : member(type, Op.class), list)
  }

  /** Walks a function's body, and returns what it yields. */
  protected body(node: SyntaxNode | undefined, declared: Expr): Expr {
    const outer = this.result
    this.result = { declared }
    const value = this.visitAs(node, () => member(declared, Op.await))
    const { first = UNKNOWN } = this.result
    this.result = outer
    return node?.type === "block" ? first : value
  }

  private callee(node: SyntaxNode): Expr {
    if (node.type === "identifier" || node.type === "generic_name") return this.facts.name(simpleName(node).text)
    if (node.type === "alias_qualified_name") return dottedName(node, this.facts, () => UNKNOWN)
    if (node.type === "member_access_expression")
      return member(this.operand(node, node.field("expression")), simpleName(node).text)
    if (node.type !== "conditional_access_expression") return this.visit(node)
    const receiver = this.operand(node, node.field("condition"))
    const binding = node.child("member_binding_expression")
    if (!binding) this.visit(node.child("element_binding_expression"))
    return member(receiver, binding ? simpleName(binding).text : Op.index)
  }

  private invocation(node: SyntaxNode): Expr {
    const target = node.field("function")
    if (!target) return UNKNOWN
    if (target.type === "identifier" && target.text === "nameof") return STRING
    const given = typeArguments(target.child("member_binding_expression") ?? target, this.facts)
    const name = calledName(target)
    return this.call(name, applied(withArity(name.text, this.callee(target), given), given), node.field("arguments"))
  }

  private creation(node: SyntaxNode, type: Expr): Expr {
    const written = node.field("type")
    this.construct(written ? simpleName(written) : node, type, node.child("argument_list"))
    for (const entry of node.child("initializer_expression")?.children ?? []) {
      const name = entry.type === "assignment_expression" ? entry.field("left") : undefined
      const target = name?.type === "identifier" ? this.facts.reference(name, member(type, name.text)) : undefined
      this.visitAs(target ? entry.field("right") : entry, () => target ?? member(type, Op.element))
    }
    return type
  }

  private anonymousObject(node: SyntaxNode): Expr {
    const labels = new Set(
      node.tokens
        .filter(({ type }) => type === "=")
        .map(({ start }) => node.children.findLast(({ end }) => end <= start)),
    )
    const values = node.children.flatMap((child, at) =>
      labels.has(child) ? [] : { child, label: labels.has(node.children[at - 1]) ? node.children[at - 1]! : child },
    )
    return record(
      values.map(({ label }) => (label.type === "identifier" ? label : label.field("name"))?.text ?? ""),
      values.map(({ child }) => this.visit(child)),
    )
  }

  private binary(node: SyntaxNode): Expr {
    const [left, right] = [this.visit(node.field("left")), this.visit(node.field("right"))]
    const operator = node.field("operator")?.type ?? ""
    if (operator === "??") return left
    if (operator === "+" && (left === STRING || right === STRING)) return STRING
    return COMPARISONS.has(operator) ? BOOL : UNKNOWN
  }

  /** `out var name`, `is Type name`, `catch (Type name)`. */
  private designation(node: SyntaxNode, context: Context): Expr {
    const written = this.declaredType(node)
    this.visit(node.child("property_pattern_clause"))
    this.bindAll(node.field("name"), written ?? context())
    return written ?? UNKNOWN
  }

  private lambda(node: SyntaxNode, context: Context): Expr {
    return this.facts.inFunction(() => {
      const written = node.field("parameters")
      const expected = context()
      const params = (written?.type === "implicit_parameter" ? [written] : (written?.children ?? [])).map(
        (parameter, at) => {
          const type = this.declaredType(parameter) ?? member(expected, Op.param(at))
          this.facts.bind((parameter.field("name") ?? parameter).text, type, true)
          return type
        },
      )
      return functionOf(params, this.body(node.field("body") ?? node.child("block"), UNKNOWN))
    })
  }

  private query(node: SyntaxNode): Expr {
    let selected = UNKNOWN
    for (const clause of node.children) {
      const [first, second] = clause.children
      const isJoin = clause.type === "join_clause"
      if (clause.type === "from_clause" || isJoin) {
        const name = clause.field("name") ?? (clause.field("type") ? second : first)
        const [source, ...rest] = clause.children.filter(({ start }) => start > (name?.start ?? 0))
        const element = member(this.visit(source), Op.element)
        this.bindAll(name, this.declaredType(clause) ?? element)
        this.facts.visitAll(rest, this.visit)
      } else if (clause.type === "let_clause") this.bindAll(first, this.visit(second))
      else if (clause.type === "identifier") this.bindAll(clause, UNKNOWN)
      else selected = clause.type === "select_clause" ? this.visit(first) : this.visit(clause)
    }
    return builtin("IEnumerable", selected)
  }
}

const calledName = (node: SyntaxNode): SyntaxNode => simpleName(node.child("member_binding_expression") ?? node)

function numberType({ text, type }: SyntaxNode): Expr {
  const suffix = (/^0x/i.test(text) ? /[ul]*$/i : /[a-z]*$/i).exec(text)![0].toLowerCase()
  return builtin(NUMBER_SUFFIXES[suffix] ?? (type === "integer_literal" ? "int" : "double"))
}
