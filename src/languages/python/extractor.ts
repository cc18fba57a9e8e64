import type { FactsBuilder } from "../builder"
import { builtin, declared, type Expr, instance, member, NOTHING, Op, self, UNKNOWN, union } from "../expr"
import { type Declared, Flag } from "../facts"
import { summarize } from "../summary"
import type { SyntaxNode } from "../syntax"

export class PythonExtractor {
  constructor(private readonly facts: FactsBuilder) {}

  readonly visit = (node: SyntaxNode | undefined): Expr => {
    if (!node) return UNKNOWN
    const { facts } = this
    switch (node.type) {
      case "identifier":
        return facts.use(node)
      case "attribute":
        return facts.reference(node.field("attribute") ?? node, this.callee(node))
      case "call":
        return this.call(node)
      case "import_statement":
      case "import_from_statement":
        return this.import(node)
      case "function_definition":
      case "class_definition":
        return this.definition(node)
      case "assignment":
        return this.assignment(node)
      case "keyword_argument":
        return this.visit(node.field("value"))
      case "await":
      case "parenthesized_expression":
        return this.visit(node.children[0])
      case "none":
        return NOTHING
      case "string":
      case "list":
      case "dictionary":
        facts.visitAll(node.children, this.visit)
        return builtin(node.type)
      default:
        return facts.visitAll(node.children, this.visit)
    }
  }

  private type(node: SyntaxNode | undefined): Expr {
    if (node?.type === "type") return this.type(node.children[0])
    if (node?.type === "binary_operator") return union(node.children.map((side) => this.type(side)))
    return node?.type === "none" ? NOTHING : instance(this.visit(node))
  }

  private import(node: SyntaxNode): Expr {
    const { facts } = this
    const from = node.field("module_name")
    const module = from && facts.import(node, facts.module(from.text))
    if (module && node.child("wildcard_import")) facts.alias("*", module, "both")
    for (const entry of node.fields("name")) {
      const name = (entry.field("name") ?? entry).text
      const alias = entry.field("alias")?.text
      const value = facts.import(entry, module ? member(module, name) : facts.module(name))
      const top = name.split(".")[0]!
      facts.alias(alias ?? top, alias || module ? value : facts.module(top), "both")
    }
    return UNKNOWN
  }

  private definition(node: SyntaxNode): Expr {
    const { facts } = this
    const name = node.field("name")
    if (!name) return UNKNOWN
    const outer = node.parent?.type === "decorated_definition" ? node.parent : node
    const owner = facts.enclosing?.kind === "class" ? facts.enclosing : undefined
    const docstring = node.field("body")?.children[0]?.child("string")?.child("string_content")
    const method = name.text === "__init__" ? "constructor" : "method"
    const decl = facts.declare(node, name, node.type === "class_definition" ? "class" : owner ? method : "function", {
      outer,
      flags: (name.text.startsWith("_") ? 0 : Flag.exported) | (outer === node ? 0 : Flag.decorated),
      doc: docstring && summarize(docstring.text),
    })
    if (facts.functionDepth > 0 && !owner) facts.bind(decl.name, declared(decl.index))
    decl.bases = node.field("superclasses")?.children.map((base) => this.type(base))
    facts.within(decl, () => {
      const decorators = outer.children.filter((child) => child.type === "decorator").map(({ text }) => text)
      this.parameters(
        node,
        decorators.includes("@staticmethod") ? undefined : owner,
        decorators.includes("@classmethod"),
      )
      decl.type = node.field("return_type") && this.type(node.field("return_type"))
      this.visit(node.field("body"))
    })
    return UNKNOWN
  }

  private parameters(node: SyntaxNode, owner: Declared | undefined, onClass: boolean): void {
    node.field("parameters")?.children.forEach((parameter, position) => {
      const name = parameter.field("name") ?? parameter.children[0] ?? parameter
      const annotation = parameter.field("type")
      this.visit(parameter.field("value"))
      const receiver = owner && position === 0 && (onClass ? declared(owner.index) : self(owner.index))
      this.facts.bind(name.text, receiver || (annotation ? this.type(annotation) : UNKNOWN), annotation !== undefined)
    })
  }

  private assignment(node: SyntaxNode): Expr {
    const { facts } = this
    const left = node.field("left")
    const value = this.visit(node.field("right"))
    const type = node.field("type") ? this.type(node.field("type")) : value
    const receiver = left?.type === "attribute" ? this.visit(left.field("object")) : undefined
    if (receiver?.k === "self") {
      const name = left!.field("attribute")!
      const known = facts.decls.some((decl) => decl.parent === receiver.index && decl.name === name.text)
      if (!known) facts.declare(node, name, "field", { parent: receiver.index, type })
    } else if (left?.type !== "identifier") this.visit(left)
    else if (facts.functionDepth > 0) facts.bind(left.text, type)
    else facts.declare(node, left, facts.scope < 0 ? "variable" : "field", { type })
    return value
  }

  private callee(node: SyntaxNode): Expr {
    if (node.type === "identifier") return this.facts.name(node.text)
    if (node.type !== "attribute") return this.visit(node)
    return member(this.visit(node.field("object")), node.field("attribute")?.text ?? "")
  }

  private call(node: SyntaxNode): Expr {
    const target = node.field("function")
    if (!target) return UNKNOWN
    const owner = this.facts.enclosing?.parent ?? -1
    if (target.text === "super" && owner >= 0) return member(self(owner), Op.super)
    const callee = this.callee(target)
    return this.facts.call(
      target.field("attribute") ?? target,
      callee,
      node.field("arguments")?.children.map(this.visit) ?? [],
    )
  }
}
