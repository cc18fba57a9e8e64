import {
  applied,
  builtin,
  type Expr,
  functionOf,
  lookup,
  member,
  NOTHING,
  Op,
  self,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { isTypeKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { arrayOf, JavaTypes } from "./types"

const [STRING, BOOLEAN, INT, LONG, FLOAT, DOUBLE, CHAR] = [
  "String",
  "boolean",
  "int",
  "long",
  "float",
  "double",
  "char",
].map((name) => builtin(name))
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"])
const FULL_TYPE_NAME = /^([a-z_]\w*\.)+[A-Z]\w*[a-z]\w*$/
const MAX_NAME_LENGTH = 200

/** The type that the surroundings want, which gives a lambda's parameters theirs. */
export type Context = () => Expr

/** Walks expressions. `JavaExtractor` adds declarations and statements. */
export abstract class JavaExpressions {
  protected readonly types: JavaTypes
  /** What the innermost method or lambda should return, and what it does. */
  protected returning: { context?: Context; values: Expr[] } = { values: [] }

  constructor(protected readonly facts: FactsBuilder) {
    this.types = new JavaTypes(facts)
  }

  protected abstract statement(node: SyntaxNode): void
  protected abstract anonymousClass(body: SyntaxNode, name: SyntaxNode, base: Expr): Expr
  protected abstract bindParameters(list: SyntaxNode | undefined): Expr[]

  protected readonly visit = (node: SyntaxNode | undefined, context?: Context): Expr => {
    if (!node) return UNKNOWN
    const { facts, types } = this
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "this":
        return this.self()
      case "super":
        return member(this.self(), Op.super)
      case "field_access":
        return this.fieldAccess(node)
      case "method_invocation":
        return this.invocation(node)
      case "object_creation_expression":
        return this.creation(node)
      case "explicit_constructor_invocation": {
        const keyword = node.field("constructor") ?? node
        this.visit(node.field("object"))
        return this.call(keyword, member(this.visit(keyword), Op.class), node)
      }
      case "lambda_expression":
        return this.lambda(node, context?.() ?? UNKNOWN)
      case "method_reference":
        return this.methodReference(node)
      case "cast_expression": {
        const type = union(node.fields("type").map(types.read))
        this.visit(node.field("value"), () => type)
        return type
      }
      case "parenthesized_expression":
      case "update_expression":
        return this.visit(node.children[0], context)
      case "unary_expression": {
        const operand = this.visit(node.field("operand"))
        return node.hasToken("!") ? BOOLEAN! : operand
      }
      case "binary_expression":
        return this.binary(node)
      case "ternary_expression":
        this.visit(node.field("condition"))
        return union([this.visit(node.field("consequence"), context), this.visit(node.field("alternative"), context)])
      case "assignment_expression": {
        const target = this.visit(node.field("left"))
        this.visit(node.field("right"), () => target)
        return target
      }
      case "instanceof_expression": {
        this.visit(node.field("left"))
        this.visit(node.field("pattern"))
        const type = types.read(node.field("right"))
        if (node.field("name")) facts.bind(node.field("name")!.text, type)
        return BOOLEAN!
      }
      case "array_access":
        this.visit(node.field("index"))
        return member(this.visit(node.field("array")), Op.index)
      case "array_creation_expression":
        for (const part of node.children) if (part.role !== "type") this.visit(part)
        return node.fields("dimensions").reduce(arrayOf, types.read(node.field("type")))
      case "class_literal":
        return builtin("Class", types.read(node.children[0]))
      case "type_identifier":
      case "scoped_type_identifier":
      case "generic_type":
      case "array_type":
        return types.read(node)
      default: {
        const literal = literalType(node)
        if (!literal) this.statement(node)
        return literal ?? UNKNOWN
      }
    }
  }

  protected call(at: SyntaxNode, callee: Expr, node: SyntaxNode): Expr {
    return this.facts.call(
      at,
      callee,
      this.facts.arguments(callee, node.field("arguments")?.children ?? [], this.visit),
    )
  }

  /** Walks a body, and gives what it returns. */
  protected body(node: SyntaxNode | undefined, context: Context): Expr {
    const outer = this.returning
    this.returning = { context, values: [] }
    const value = this.visit(node, context)
    const { values } = this.returning
    this.returning = outer
    return values.length > 0 ? union(values) : value
  }

  private self(): Expr {
    let type = this.facts.enclosing
    while (type && !isTypeKind(type.kind)) type = this.facts.decls[type.parent]
    return type ? self(type.index) : UNKNOWN
  }

  private fieldAccess(node: SyntaxNode): Expr {
    const [object, field] = [node.field("object"), node.field("field")]
    if (!field) return UNKNOWN
    if (field.type === "this") return this.types.read(object)
    const isFullName = node.end - node.start < MAX_NAME_LENGTH && FULL_TYPE_NAME.test(node.text)
    return this.facts.reference(field, isFullName ? lookup(node.text) : member(this.visit(object), field.text))
  }

  private invocation(node: SyntaxNode): Expr {
    const [object, name] = [node.field("object"), node.field("name")]
    if (!name) return UNKNOWN
    const isQualifiedSuper = node.children.some((child) => child.type === "super" && child !== object)
    const receiver = object && (isQualifiedSuper ? this.types.read(object) : this.visit(object))
    const callee = receiver ? member(receiver, name.text) : this.facts.lookup(name.text)
    const result = this.call(
      name,
      applied(callee, node.field("type_arguments")?.children.map(this.types.read) ?? []),
      node,
    )
    return name.text === "toString" ? STRING! : result
  }

  private creation(node: SyntaxNode): Expr {
    const written = node.field("type")
    if (!written) return UNKNOWN
    if (node.children[0]!.start === node.start) this.visit(node.children[0]) // outer.new Inner()
    const type = this.types.read(written)
    const created = this.call(written, member(type, Op.class), node)
    const body = node.child("class_body")
    return body ? this.anonymousClass(body, written, type) : created
  }

  private lambda(node: SyntaxNode, wanted: Expr): Expr {
    return this.facts.inFunction(() => {
      const list = node.field("parameters")
      const params =
        list?.type === "formal_parameters"
          ? this.bindParameters(list)
          : (list?.type === "identifier" ? [list] : (list?.children ?? [])).map((name, position) => {
              const type = member(wanted, Op.param(position))
              this.facts.bind(name.text, type)
              return type
            })
      return functionOf(
        params,
        this.body(node.field("body"), () => UNKNOWN),
      )
    })
  }

  private methodReference(node: SyntaxNode): Expr {
    const receiver = this.visit(node.children[0])
    const name = node.children.at(-1)
    return node.hasToken("new") || !name ? receiver : this.facts.reference(name, lookup(name.text, receiver))
  }

  private binary(node: SyntaxNode): Expr {
    const [left, right] = [this.visit(node.field("left")), this.visit(node.field("right"))]
    const operator = node.field("operator")?.type ?? ""
    if (COMPARISONS.has(operator)) return BOOLEAN!
    if (operator.startsWith("<<") || operator.startsWith(">>")) return left
    const widest = [STRING, DOUBLE, FLOAT, LONG].find((type) => type === left || type === right)
    return widest ?? (left === INT ? right : left)
  }
}

function literalType(node: SyntaxNode): Expr | undefined {
  const { type } = node
  if (type === "true" || type === "false") return BOOLEAN
  if (!type.endsWith("_literal")) return undefined
  if (type.endsWith("integer_literal")) return /l$/i.test(node.text) ? LONG : INT
  if (type.endsWith("point_literal")) return /f$/i.test(node.text) ? FLOAT : DOUBLE
  return type === "null_literal" ? NOTHING : type === "character_literal" ? CHAR : STRING
}
