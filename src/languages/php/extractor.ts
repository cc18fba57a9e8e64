import { type Expr, instance, member, NOTHING, Op, SELF_TYPE, self, UNKNOWN, union } from "../../ir/expr"
import type { SymbolKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { FunctionLocals } from "../function-locals"
import type { FactsBuilder } from "../legacy-builder"
import { PhpDeclarations } from "./declarations"
import { arrayOf, PhpNames } from "./names"

const TYPE_KINDS: Record<string, SymbolKind> = {
  class_declaration: "class",
  interface_declaration: "interface",
  trait_declaration: "trait",
  enum_declaration: "enum",
}
const NAMES = new Set(["name", "qualified_name", "relative_name", "relative_scope"])
const INCLUDED_PATH = /^\(?\s*(?:(__DIR__|dirname\(__FILE__\)|dirname\(__DIR__\))\s*\.\s*)?['"]([^'"$]+)['"]\s*\)?$/
const LEAVES = /^(return|throw|continue|break)\b/

export class PhpExtractor {
  private readonly locals = new FunctionLocals()
  private readonly names: PhpNames
  private readonly declarations: PhpDeclarations

  constructor(private readonly facts: FactsBuilder) {
    this.names = new PhpNames(facts)
    this.declarations = new PhpDeclarations(facts, this.names, this.locals, (node) => this.visit(node))
  }

  readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts, names, locals, declarations } = this
    switch (node.type) {
      case "variable_name":
        return (
          locals.get(node.text) ?? (node.text === "$this" && names.holder ? self(names.holder.decl.index) : UNKNOWN)
        )
      case "name":
      case "qualified_name":
        return facts.reference(node, names.name(node.text, "const"))
      case "namespace_definition":
        names.enter(node.field("name")?.text ?? "")
        return this.visit(node.field("body"))
      case "namespace_use_declaration":
        names.use(node)
        return UNKNOWN
      case "require_expression":
      case "require_once_expression":
      case "include_expression":
      case "include_once_expression":
        return this.include(node)
      case "class_declaration":
      case "interface_declaration":
      case "trait_declaration":
      case "enum_declaration":
        return declarations.type(node, TYPE_KINDS[node.type]!)
      case "function_definition":
      case "method_declaration":
        return declarations.function(node)
      case "property_declaration":
        return declarations.properties(node)
      case "const_declaration":
        return declarations.constants(node)
      case "enum_case":
        return declarations.variant(node)
      case "use_declaration":
        return UNKNOWN
      case "anonymous_function":
      case "arrow_function":
        return this.closure(node, UNKNOWN)
      case "function_call_expression":
      case "member_call_expression":
      case "nullsafe_member_call_expression":
      case "scoped_call_expression":
        return this.call(node)
      case "object_creation_expression":
      case "attribute":
        return this.construct(node)
      case "member_access_expression":
      case "nullsafe_member_access_expression":
        return this.member(this.visit(node.field("object")), node.field("name"), "$")
      case "scoped_property_access_expression":
        return member(this.scope(node.field("scope")), node.field("name")?.text ?? "")
      case "class_constant_access_expression":
        return facts.reference(node, member(this.scope(node.children[0]), node.children[1]?.text ?? ""))
      case "subscript_expression":
        return member(node.children.map(this.visit)[0] ?? UNKNOWN, Op.index)
      case "array_creation_expression":
        return arrayOf(union(node.children.map((item) => item.children.map(this.visit).at(-1) ?? UNKNOWN)))
      case "expression_statement":
        return this.statement(node)
      case "assignment_expression":
      case "reference_assignment_expression":
        return this.assign(node.field("left"), this.visit(node.field("right")))
      case "augmented_assignment_expression": {
        const either = union(node.children.map(this.visit))
        return node.hasToken("??=") ? this.assign(node.field("left"), either) : UNKNOWN
      }
      case "binary_expression":
        return this.binary(node)
      case "conditional_expression": {
        const tested = this.visit(node.field("condition"))
        const body = node.field("body") ? this.guarded(node.field("condition"), node.field("body")) : tested
        return union([body, this.visit(node.field("alternative"))])
      }
      case "if_statement":
        return this.if(node)
      case "switch_block":
      case "match_block":
        return locals.branches(node.children, this.visit)
      case "match_expression":
      case "match_conditional_expression":
      case "match_default_expression":
      case "parenthesized_expression":
      case "clone_expression":
        return node.children.map(this.visit).at(-1) ?? UNKNOWN
      case "foreach_statement":
        return this.foreach(node)
      case "catch_clause":
        this.assign(node.field("name"), names.type(node.field("type")))
        return locals.branches([node.field("body")], this.visit)
      case "return_statement":
        declarations.returns.push(node.children[0]?.text === "$this" ? SELF_TYPE : this.visit(node.children[0]))
        return UNKNOWN
      case "null":
      case "boolean":
      case "throw_expression":
        facts.visitAll(node.children, this.visit)
        return NOTHING
      default:
        return facts.visitAll(node.children, this.visit)
    }
  }

  private include(node: SyntaxNode): Expr {
    const [, folder, path] = node.children[0]?.text.match(INCLUDED_PATH) ?? []
    if (!path || (!folder && path.startsWith("/"))) return this.visit(node.children[0])
    this.facts.import(
      node,
      this.facts.module(`${folder === "dirname(__DIR__)" ? ".." : "."}/${path.replace(/^\//, "")}`),
    )
    return UNKNOWN
  }

  /** A `@var` comment gives a variable its type, whether or not the statement assigns it. */
  private statement(node: SyntaxNode): Expr {
    const [expression] = node.children
    if (node.comments.length === 0) return this.visit(expression)
    const documented = this.names.docblock(node)
    const assigned = expression?.type === "assignment_expression" ? (expression.field("left")?.text ?? "") : ""
    for (const [name, type] of documented) if (name !== assigned) this.locals.set(name, type)
    this.visit(expression)
    const type = documented.get(assigned) ?? documented.get("var")
    if (type) this.locals.set(assigned, type)
    return UNKNOWN
  }

  private assign(target: SyntaxNode | undefined, value: Expr): Expr {
    const isOwn =
      target?.field("object")?.text === "$this" || /^(self|static)$/.test(target?.field("scope")?.text ?? "")
    if (target?.type === "variable_name") this.locals.set(target.text, value)
    else if (target?.type === "list_literal" || target?.type === "by_ref")
      for (const item of target.children) this.assign(item, target.type === "by_ref" ? value : UNKNOWN)
    else if (target?.type === "subscript_expression") this.assignElement(target, value)
    else if (isOwn) this.declarations.assignProperty(target!.field("name")?.text.replace(/^\$?/, "$") ?? "", value)
    else this.visit(target)
    return value
  }

  private assignElement({ children: [array, index] }: SyntaxNode, value: Expr): void {
    this.visit(index)
    const held = array?.type === "variable_name" ? this.visit(array) : undefined
    // Only a list holds things of one kind; under a key there may be anything.
    if (index?.type === "string" || (held && held.k !== "builtin")) this.visit(array)
    else this.assign(array, arrayOf(held?.k === "builtin" ? union([held.items[1] ?? UNKNOWN, value]) : value))
  }

  private binary(node: SyntaxNode): Expr {
    const [left, right] = [node.field("left"), node.field("right")]
    const first = this.visit(left)
    if (node.hasToken("??")) return union([first, this.visit(right)])
    if (node.hasToken("instanceof")) this.scope(right)
    else if (node.hasToken("&&") || node.hasToken("||")) this.guarded(left, right, node.hasToken("&&"))
    else this.visit(right)
    return UNKNOWN
  }

  private if(node: SyntaxNode): Expr {
    const [condition, body] = [node.field("condition"), node.field("body")]
    this.visit(condition)
    this.locals.branches([node, ...node.fields("alternative")], (branch) => {
      if (branch !== node) this.visit(branch.field("condition"))
      return this.guarded(branch.field("condition"), branch.field("body"))
    })
    const last = body?.type === "compound_statement" ? body.children.at(-1) : body
    if (last && LEAVES.test(this.facts.source.slice(last.start, last.start + 9)))
      for (const [name, type] of this.proven(condition, false)) this.locals.set(name, type)
    return UNKNOWN
  }

  /** Walks code that runs only when `condition` came out as `outcome`. */
  private guarded(condition: SyntaxNode | undefined, code: SyntaxNode | undefined, outcome = true): Expr {
    const proven = this.proven(condition, outcome).map(([name, type]) => ({ name, type, held: this.locals.get(name) }))
    for (const { name, type } of proven) this.locals.set(name, type)
    const result = this.visit(code)
    for (const { name, type, held } of proven) if (this.locals.get(name) === type) this.locals.set(name, held)
    return result
  }

  /** What `instanceof` tests show about variables when `condition` comes out as `outcome`. */
  private proven(condition: SyntaxNode | undefined, outcome: boolean, depth = 0): [string, Expr][] {
    if (!condition || depth > 6) return []
    const [left, right] = condition.children
    const negates = condition.type === "unary_op_expression" && condition.hasToken("!")
    if (negates || condition.type === "parenthesized_expression")
      return this.proven(left, outcome !== negates, depth + 1)
    if (condition.hasToken(outcome ? "&&" : "||"))
      return [left, right].flatMap((part) => this.proven(part, outcome, depth + 1))
    if (
      !outcome ||
      !condition.hasToken("instanceof") ||
      left?.type !== "variable_name" ||
      !right ||
      !NAMES.has(right.type)
    )
      return []
    return left.text === "$this" ? [] : [[left.text, instance(this.names.name(right.text, "class"))]]
  }

  private foreach(node: SyntaxNode): Expr {
    const [collection, target] = node.children
    const over = this.visit(collection)
    const isPair = target?.type === "pair"
    if (isPair) this.assign(target.children[0], member(over, Op.key))
    this.assign(isPair ? target.children[1] : target, member(over, Op.element))
    for (const [name, type] of this.names.docblock(node)) this.locals.set(name, type)
    return this.locals.branches([node.field("body")], this.visit)
  }

  private closure(node: SyntaxNode, wanted: Expr): Expr {
    const { locals } = this
    const captured = (node.child("anonymous_function_use_clause")?.children ?? []).map((variable) => {
      const name = variable.text.replace(/^&\s*/, "")
      return [name, locals.get(name)] as const
    })
    let result = UNKNOWN
    const walk = (): void => {
      for (const [name, value] of captured) locals.set(name, value)
      result = this.facts.inFunction(() => this.declarations.signatureAndBody(node, wanted))
    }
    if (node.type === "arrow_function") locals.aside(walk)
    else locals.fresh(walk)
    return result
  }

  /** What stands before `::`, or after `new` or `instanceof`. */
  private scope(node: SyntaxNode | undefined): Expr {
    return node && NAMES.has(node.type) ? this.names.class(node) : this.visit(node)
  }

  private member(of: Expr, name: SyntaxNode | undefined, sigil = ""): Expr {
    if (name?.type === "name") return member(of, sigil + name.text)
    this.visit(name)
    return UNKNOWN
  }

  private call(node: SyntaxNode): Expr {
    const at = node.field("function") ?? node.field("name") ?? node
    const callee =
      at.role === "name"
        ? this.member(node.field("scope") ? this.scope(node.field("scope")) : this.visit(node.field("object")), at)
        : NAMES.has(at.type)
          ? this.names.name(at.text, "function")
          : at === node
            ? UNKNOWN
            : this.visit(at)
    const args = node.field("arguments")
    if (args?.child("variadic_placeholder")) return this.facts.reference(at, callee)
    return this.facts.call(at, callee, this.arguments(callee, args))
  }

  private construct(node: SyntaxNode): Expr {
    const [type] = node.children
    if (type?.type === "anonymous_class") {
      this.arguments(UNKNOWN, type.child("arguments"))
      return this.declarations.type(type, "class")
    }
    const isNamed = type !== undefined && NAMES.has(type.type)
    if (!isNamed) this.visit(type)
    const named = isNamed ? this.names.class(type) : UNKNOWN
    this.facts.call(type ?? node, named, this.arguments(named, node.child("arguments")))
    return instance(named)
  }

  private arguments(callee: Expr, list: SyntaxNode | undefined): Expr[] {
    return this.facts.arguments(callee, list?.children ?? [], (argument, context) => {
      const value = argument.children.at(-1)
      const isClosure = value?.type === "arrow_function" || value?.type === "anonymous_function"
      return isClosure ? this.closure(value, context()) : this.visit(value)
    })
  }
}
