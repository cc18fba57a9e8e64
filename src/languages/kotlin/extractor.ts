import {
  applied,
  builtin,
  type Expr,
  expected,
  functionOf,
  instance,
  member,
  NOTHING,
  Op,
  self,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { isTypeKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { packageSpace } from "../java/rules"
import type { FactsBuilder } from "../legacy-builder"
import { KotlinDeclarations, type Walker } from "./declarations"
import { Lambda } from "./rules"
import { KotlinScope, typeIn } from "./scope"

const LITERALS = new Map([
  ["null", NOTHING],
  ["true", builtin("boolean")],
  ["false", builtin("boolean")],
])
const LEAVES = /^(return|throw|continue|break)\b/

export class KotlinExtractor implements Walker {
  private readonly scope: KotlinScope
  private readonly declarations: KotlinDeclarations

  constructor(private readonly facts: FactsBuilder) {
    this.scope = new KotlinScope(facts)
    this.declarations = new KotlinDeclarations(facts, this.scope, this)
  }

  readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts, scope, declarations } = this
    const [first, second] = node.children
    switch (node.type) {
      case "source_file":
        declarations.space = packageSpace(node.child("package_header")?.children[0]?.text ?? "")
        facts.spaces.push(declarations.space)
        return facts.visitAll(node.children, this.visit)
      case "package_header":
        return UNKNOWN
      case "import":
        return this.import(node)
      case "identifier":
        return LITERALS.get(node.text) ?? facts.local(node.text) ?? facts.reference(node, scope.name(node.text))
      case "navigation_expression":
        if (!second || second.text === "class") return facts.visitAll(node.children.slice(0, 1), this.visit)
        if (node.hasToken("::")) return this.callableReference(second, member(this.visit(first), second.text))
        return facts.reference(second, scope.name(second.text, this.visit(first)))
      case "callable_reference": {
        const name = node.children.at(-1) ?? node
        return this.callableReference(name, second ? member(this.visit(first), name.text) : facts.name(name.text))
      }
      case "this_expression":
        return scope.this(first?.text)
      case "super_expression":
        return this.super(node)
      case "user_type":
      case "nullable_type":
      case "function_type":
        return scope.type(node)
      case "class_declaration":
      case "object_declaration":
      case "companion_object":
      case "object_literal":
        return declarations.type(node)
      case "function_declaration":
      case "secondary_constructor":
      case "anonymous_function":
        return declarations.function(node)
      case "property_declaration":
        return declarations.property(node)
      case "enum_entry":
        return declarations.variant(node)
      case "type_alias":
        return declarations.alias(node)
      case "anonymous_initializer":
        return facts.inFunction(() => this.visit(first))
      case "property_delegate":
        return first?.text.startsWith("lazy")
          ? member(this.visit(first), "value")
          : facts.visitAll(node.children, this.visit)
      case "call_expression":
        return this.call(node)
      case "constructor_invocation":
        return this.invoke(node, first ? scope.named(first) : UNKNOWN, node)
      case "infix_expression":
        return second
          ? facts.call(second, scope.name(second.text, this.visit(first), 1), [this.visit(node.children[2])])
          : UNKNOWN
      case "lambda_literal":
        return this.lambda(node, UNKNOWN, "")
      case "block":
        return facts.block(() => this.last(node.children))
      case "function_body":
      case "parenthesized_expression":
      case "unary_expression":
      case "annotated_expression":
      case "labeled_expression":
      case "as_expression":
        return this.last(node.children)
      case "value_argument":
        return this.visit(node.children.at(-1))
      case "index_expression":
        return member(node.children.map(this.visit)[0] ?? UNKNOWN, Op.index)
      case "binary_expression":
        return this.binary(node)
      case "if_expression":
        return this.if(node)
      case "when_expression":
        return facts.block(() => this.when(node))
      case "try_expression":
        return node.children.map(this.visit)[0] ?? UNKNOWN
      case "catch_block":
        return facts.block(() => {
          declarations.bind(node, UNKNOWN)
          return this.visit(node.child("block"))
        })
      case "for_statement":
        return facts.block(() => {
          const at = node.children.findIndex(({ type }) => type.endsWith("variable_declaration"))
          declarations.bind(node.children[at], member(this.visit(node.children[at + 1]), Op.element))
          return facts.visitAll(node.children.slice(at + 2), this.visit)
        })
      case "return_expression":
      case "throw_expression":
        facts.visitAll(node.fields(""), this.visit)
        return NOTHING
      case "string_literal":
      case "multiline_string_literal":
        facts.visitAll(node.children, this.visit)
        return builtin("String")
      case "number_literal":
        return builtin(node.text.endsWith("L") ? "long" : "int")
      case "float_literal":
        return builtin(/f$/i.test(node.text) ? "float" : "double")
      default:
        return facts.visitAll(node.children, this.visit)
    }
  }

  private last(nodes: SyntaxNode[]): Expr {
    return nodes.map(this.visit).at(-1) ?? UNKNOWN
  }

  private import(node: SyntaxNode): Expr {
    const [path, alias] = node.children
    if (!path) return UNKNOWN
    const name = node.hasToken("*") ? "*" : (alias ?? path.children.at(-1) ?? path).text
    this.facts.alias(name, this.facts.import(node, this.facts.module(path.text)))
    return UNKNOWN
  }

  private callableReference(at: SyntaxNode, target: Expr): Expr {
    this.facts.reference(at, target)
    return UNKNOWN
  }

  private super(node: SyntaxNode): Expr {
    if (typeIn(node)) return this.scope.type(typeIn(node))
    let holder = this.facts.enclosing
    while (holder && !isTypeKind(holder.kind)) holder = this.facts.decls[holder.parent]
    return holder ? member(self(holder.index), Op.super) : UNKNOWN
  }

  private binary(node: SyntaxNode): Expr {
    const [left, right] = [node.field("left"), node.field("right")]
    // The grammar reads `make<T>(x)` as two comparisons.
    if (
      node.hasToken(">") &&
      left?.hasToken("<") &&
      right?.type === "parenthesized_expression" &&
      left.end === right.start - 1
    )
      return this.callOf(left.field("left"), right.children, [], [instance(this.visit(left.field("right")))])
    const first = this.visit(left)
    const isLogical = node.hasToken("&&") || node.hasToken("||")
    const second = isLogical ? this.guarded(left, node.hasToken("&&"), right) : this.visit(right)
    return node.hasToken("?:") ? union([first, second]) : UNKNOWN
  }

  private if(node: SyntaxNode): Expr {
    const [condition, then, otherwise] = node.children
    this.visit(condition)
    const value = union([this.guarded(condition, true, then), this.guarded(condition, false, otherwise)])
    const last = then?.type === "block" ? then.children.at(-1) : then
    if (last && LEAVES.test(this.facts.source.slice(last.start, last.start + 9))) this.narrow(condition, false)
    return value
  }

  private guarded(condition: SyntaxNode | undefined, outcome: boolean, code: SyntaxNode | undefined): Expr {
    return this.facts.block(() => {
      if (code) this.narrow(condition, outcome)
      return this.visit(code)
    })
  }

  /** Applies the smart casts that hold when `condition` comes out as `outcome`. */
  private narrow(condition: SyntaxNode | undefined, outcome: boolean, depth = 0): void {
    if (!condition || depth > 6) return
    const [left] = condition.children
    if (condition.type === "is_expression" && left?.type === "identifier" && condition.hasToken("is") === outcome)
      this.facts.bind(left.text, this.scope.type(typeIn(condition)))
    else if (condition.type === "parenthesized_expression" || condition.hasToken(outcome ? "&&" : "||"))
      for (const part of condition.children) this.narrow(part, outcome, depth + 1)
  }

  private when(node: SyntaxNode): Expr {
    const subject = node.child("when_subject")
    const variable = subject?.child("variable_declaration")
    this.declarations.bind(variable, this.visit(subject?.children.at(-1)))
    const name = (variable ?? subject)?.child("identifier")?.text
    const entries = node.children.filter(({ type }) => type === "when_entry")
    return union(
      entries.map((entry) =>
        this.facts.block(() => {
          const conditions = entry.fields("condition")
          const tested = conditions.map((one) => this.visit(one.type === "type_test" ? typeIn(one) : one))
          if (conditions.length === 1 && name && conditions[0]!.hasToken("is")) this.facts.bind(name, tested[0]!)
          else if (conditions.length === 1 && !subject) this.narrow(conditions[0], true)
          return this.last(entry.fields(""))
        }),
      ),
    )
  }

  private lambda(node: SyntaxNode, wanted: Expr, label: string): Expr {
    const { facts } = this
    const part = (name: string): Expr => (wanted === UNKNOWN ? wanted : { k: "lookup", name, items: [wanted] })
    const given = part(Lambda.parameters)
    const list = node.child("lambda_parameters")
    const walk = (): Expr => this.last(node.children.filter((child) => child !== list))
    return facts.inFunction(() => {
      if (!list) facts.bind("it", member(given, Op.param(0)))
      for (const [position, parameter] of list?.children.entries() ?? [])
        this.declarations.bind(parameter, member(given, Op.param(position)))
      return functionOf(
        list?.children.map(() => UNKNOWN) ?? [],
        wanted === UNKNOWN ? walk() : this.scope.withReceiver(label, part(Lambda.receiver), walk),
      )
    })
  }

  /** A trailing lambda makes a call of its own in the tree, around the call that it belongs to. */
  private call(node: SyntaxNode): Expr {
    const trailing = node.child("annotated_lambda")?.child("lambda_literal")
    const [inner] = node.children
    const continues =
      trailing &&
      !node.child("value_arguments") &&
      inner?.type === "call_expression" &&
      !inner.child("annotated_lambda")
    const head = continues ? inner : node
    const args = head.child("value_arguments")?.children ?? []
    return this.callOf(head.children[0], args, trailing ? [trailing] : [], this.scope.typeArguments(head))
  }

  private callOf(written: SyntaxNode | undefined, args: SyntaxNode[], trailing: SyntaxNode[], typeArgs: Expr[]): Expr {
    // The grammar binds a prefix operator more tightly than a call.
    const target = written?.type === "unary_expression" && !written.hasToken("!!") ? written.field("argument") : written
    if (!target) return UNKNOWN
    const isMember = target.type === "navigation_expression"
    const at = (isMember && target.children[1]) || target
    const count = args.length + trailing.length
    const name = at.type === "identifier" ? at.text : ""
    const local = isMember ? undefined : this.facts.local(name)
    // A local that holds no function does not hide one.
    const hides = local && (local.k === "decl" || local.k === "function" || local.k === "unknown")
    const callee = !name
      ? this.visit(target)
      : hides
        ? local
        : this.scope.name(name, isMember ? this.visit(target.children[0]) : undefined, count, typeArgs.length)
    return this.pass(at, applied(callee, typeArgs), args, trailing)
  }

  invoke(at: SyntaxNode, callee: Expr, node: SyntaxNode): Expr {
    const args = node.child("value_arguments")?.children ?? []
    return this.pass(at, callee, args, [])
  }

  private pass(at: SyntaxNode, callee: Expr, args: SyntaxNode[], trailing: SyntaxNode[]): Expr {
    const label = at.type === "identifier" ? at.text : ""
    const values: Expr[] = []
    for (const arg of args) {
      const [value, isNamed] = [arg.type === "value_argument" ? arg.children.at(-1) : arg, arg.hasToken("=")]
      const wanted = (): Expr => (isNamed ? UNKNOWN : expected(callee, values.slice(), args.length + trailing.length))
      const given = value?.type === "lambda_literal" ? this.lambda(value, wanted(), label) : this.visit(value)
      values.push(isNamed ? UNKNOWN : given) // its position says nothing
    }
    for (const lambda of trailing)
      values.push(this.lambda(lambda, { k: "lookup", name: Lambda.trailing, items: [callee, ...values] }, label))
    return this.facts.call(at, callee, values)
  }
}
