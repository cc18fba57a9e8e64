import { applied, builtin, call, type Expr, functionOf, instance, member, Op, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { type Declarator, unwind } from "../c/declarator"
import { CExtractor } from "../c/extractor"
import { PLAIN_ARRAY, STANDARD_TEMPLATES } from "./prelude"

const CHAR = builtin("char")
const STRING = builtin("char*")
const [BOOL, INT, DOUBLE] = [builtin("bool"), builtin("int"), builtin("double")]
const COMPARISONS = new Set(["==", "!=", "<", ">", "<=", ">=", "&&", "||"])
const CASTS = new Set(["static_cast", "dynamic_cast", "reinterpret_cast", "const_cast"])
/** Standard functions whose template argument is what their result points to. */
const POINTER_FUNCTION = /^(?:std::)?(?:make_(unique|shared|optional)|\w+_pointer_cast)</
const PASSES_THROUGH = /^std::(?:move|forward|ref|cref|as_const)\b/

/** The types and expressions that C++ adds to C's. */
export abstract class CppExpressionWalker extends CExtractor {
  protected receiver: Expr = UNKNOWN
  /** What the function being walked first returns, which is its type if that is `auto`. */
  private returned: Expr | undefined

  protected override walk(node: SyntaxNode): Expr {
    const { facts, visit } = this
    switch (node.type) {
      case "this":
        return this.receiver
      case "qualified_identifier":
      case "template_function":
        return facts.reference(node, this.named(node))
      case "new_expression":
        facts.visitAll([...node.fields("placement"), ...node.fields("declarator")], visit)
        return this.construct(node, this.type(node.field("type")), node.field("arguments")?.children ?? [])
      case "compound_literal_expression":
        return this.construct(node, this.type(node.field("type")), node.field("value")?.children ?? [])
      case "pointer_expression":
        return node.hasToken("*") ? this.through("operator*", node.field("argument")) : super.walk(node)
      case "subscript_expression":
        visit(node.field("indices"))
        return this.through("operator[]", node.field("argument"))
      case "lambda_expression":
        return this.lambda(node)
      case "for_range_loop":
        return facts.block(() => this.rangeLoop(node))
      case "catch_clause":
        return facts.block(() => {
          this.parameters(node)
          return visit(node.field("body"))
        })
      case "return_statement": {
        const value = visit(node.children[0])
        this.returned ??= value
        return UNKNOWN
      }
      case "binary_expression":
        super.walk(node)
        return COMPARISONS.has(node.field("operator")?.type ?? "") ? BOOL : UNKNOWN
      case "string_literal":
      case "raw_string_literal":
      case "concatenated_string":
        return STRING
      case "char_literal":
        return CHAR
      case "number_literal":
        return /^-?\d+$/.test(node.text) ? INT : /^-?\d*\.\d*$/.test(node.text) ? DOUBLE : UNKNOWN
      case "true":
      case "false":
        return BOOL
      default:
        return super.walk(node)
    }
  }

  protected override type(node: SyntaxNode | undefined): Expr {
    switch (node?.type) {
      case "namespace_identifier":
      case "identifier":
      case "template_type":
      case "qualified_identifier":
        return this.qualifiedType(node, undefined, true)
      case "dependent_type":
        return this.type(node.children[0])
      case "decltype":
        return this.visit(node.children[0])
      default:
        return super.type(node)
    }
  }

  protected override shaped(base: Expr, declarator: Declarator): Expr {
    const type = super.shaped(base, declarator)
    if (type.k === "builtin" && type.name === "char" && (declarator.isPointer || declarator.isArray)) return STRING
    const isParameter = declarator.name?.parent?.parent?.type.endsWith("parameter_declaration")
    return declarator.isArray && declarator.name && !isParameter ? builtin(PLAIN_ARRAY, type) : type
  }

  /** A type or namespace, inside `outer` if it is qualified. */
  protected qualifiedType(node: SyntaxNode, outer: Expr | undefined, isMentioned: boolean): Expr {
    const { facts } = this
    if (node.type === "dependent_name" || node.type === "decltype") return UNKNOWN
    if (node.type === "qualified_identifier") {
      const name = node.field("name")
      return name ? this.qualifiedType(name, this.qualifier(node, outer), isMentioned) : UNKNOWN
    }
    const name = node.field("name") ?? node
    const items = node.field("arguments")?.children.map(this.visit) ?? []
    if (isStd(outer)) return STANDARD_TEMPLATES.has(name.text) ? builtin(name.text, ...items) : builtin(name.text)
    if (outer && name.text.endsWith("iterator") && outer.k === "builtin") return call(member(outer, "begin"), [])
    const local = outer ? undefined : facts.local(name.text)
    if (local?.k === "param") return local
    const named = outer
      ? member(outer, name.text)
      : local?.k === "decl" || local?.k === "member"
        ? local
        : facts.lookup(name.text)
    return instance(isMentioned ? facts.reference(name, named) : named, items)
  }

  /** What stands before the first `::` of a qualified name. */
  protected qualifier(node: SyntaxNode, outer: Expr | undefined): Expr {
    const scope = node.field("scope")
    if (!scope) return this.facts.module("::")
    return this.qualifiedType(
      scope,
      outer?.k === "module" && scope.text === "std" ? undefined : outer,
      scope.text !== "std",
    )
  }

  /** A function or variable. */
  protected named(node: SyntaxNode, outer?: Expr): Expr {
    const inner = node.type === "dependent_name" ? node.children[0] : node.field("name")
    const given = node.field("arguments")?.children.map(this.visit) ?? []
    if (inner)
      return applied(
        this.named(inner, node.type === "qualified_identifier" ? this.qualifier(node, outer) : outer),
        given,
      )
    return outer ? member(outer, functionName(node)) : this.facts.name(functionName(node))
  }

  protected override callee(node: SyntaxNode): Expr {
    if (node.type === "qualified_identifier" || node.type === "template_function") return this.named(node)
    const field = node.type === "field_expression" ? node.field("field") : undefined
    if (!field) return super.callee(node)
    const argument = node.field("argument")
    const receiver = node.hasToken("->") ? this.through("operator->", argument) : this.visit(argument)
    return this.named(field, field.type === "qualified_identifier" ? undefined : receiver)
  }

  protected override call(node: SyntaxNode): Expr {
    const target = node.field("function")
    const args = node.field("arguments")?.children ?? []
    if (target?.type === "primitive_type") return this.construct(target, this.type(target), args)
    if (target?.type !== "template_function" && target?.type !== "qualified_identifier") return super.call(node)
    const template = target.type === "template_function" ? target : target.field("name")
    const argument = template?.field("arguments")?.children[0]
    const pointer = argument && POINTER_FUNCTION.exec(target.text)
    if (pointer?.[1]) return builtin("shared_ptr", this.construct(target, this.visit(argument), args))
    if (pointer || CASTS.has(template?.field("name")?.text ?? "")) {
      this.facts.visitAll(args, this.visit)
      return pointer ? builtin("shared_ptr", this.visit(argument)) : this.visit(argument)
    }
    return args.length === 1 && PASSES_THROUGH.test(target.text) ? this.visit(args[0]) : super.call(node)
  }

  protected override invoke(at: SyntaxNode, callee: Expr, nodes: SyntaxNode[]): Expr {
    const args = nodes.map(this.visit)
    const telling = callee.k === "name" ? args.filter(({ k }) => k !== "unknown" && k !== "builtin") : []
    const isDependent = callee.k === "name" && telling.length > 0
    return this.facts.call(
      at,
      isDependent ? { k: "lookup", name: callee.name, items: [callee, ...telling] } : callee,
      args,
    )
  }

  protected override nameOf(callee: SyntaxNode): SyntaxNode {
    const inner = callee.field("field") ?? callee.field("name")
    return inner ? this.nameOf(inner) : callee
  }

  protected construct(at: SyntaxNode, type: Expr, nodes: SyntaxNode[]): Expr {
    const args = nodes.map(this.visit)
    if (type.k === "instance") this.facts.call(at, type.of, args)
    return type
  }

  /** Walks a function's body, and returns what it first returns. */
  protected body(node: SyntaxNode | undefined): Expr {
    const outer = this.returned
    this.returned = undefined
    this.visit(node)
    const returned = this.returned ?? UNKNOWN
    this.returned = outer
    return returned
  }

  protected trailingType(signature: SyntaxNode | undefined): Expr | undefined {
    const trailing = signature?.child("trailing_return_type")
    return trailing && this.type(trailing.children[0])
  }

  /** Binds a name, or each name of `[first, second]`. */
  protected bindAll(name: SyntaxNode, value: Expr): void {
    if (name.type !== "structured_binding_declarator") this.facts.bind(name.text, value, true)
    else for (const [at, part] of name.children.entries()) this.facts.bind(part.text, member(value, Op.item(at)), true)
  }

  private through(operator: string, operand: SyntaxNode | undefined): Expr {
    const value = this.visit(operand)
    return operand?.type === "this" || value.k === "unknown" ? value : call(member(value, operator), [])
  }

  private lambda(node: SyntaxNode): Expr {
    return this.facts.inFunction(() => {
      for (const capture of node.field("captures")?.children ?? []) {
        const name = capture.field("left")
        if (name) this.facts.bind(name.text, this.visit(capture.field("right")), true)
      }
      const signature = node.field("declarator")
      const params = this.parameters(signature)
      const returned = this.body(node.field("body"))
      return functionOf(params, this.trailingType(signature) ?? returned)
    })
  }

  private rangeLoop(node: SyntaxNode): Expr {
    this.visit(node.field("initializer"))
    const element = call(member(call(member(this.visit(node.field("right")), "begin"), []), "operator*"), [])
    const declarator = unwind(node.field("declarator"))
    const written = node.field("type")
    if (declarator.name)
      this.bindAll(declarator.name, isAuto(written) ? element : this.shaped(this.type(written), declarator))
    return this.visit(node.field("body"))
  }
}

export const isAuto = (type: SyntaxNode | undefined): boolean => type?.type === "placeholder_type_specifier"

const isStd = (outer: Expr | undefined): boolean =>
  outer?.k === "instance" && outer.of.k === "name" && outer.of.name === "std"

/** One spelling for `operator ==`, `~ Name` and `operator bool() const`. */
export function functionName(name: SyntaxNode): string {
  if (name.type === "operator_cast") return `operator ${name.field("type")?.text}`
  if (name.type !== "operator_name" && name.type !== "destructor_name") return name.text
  return name.text.replace(/\s+/g, "").replace(/^operator(?=\w)/, "operator ")
}
