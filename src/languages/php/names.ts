import { builtin, declared, type Expr, instance, NOTHING, SELF_TYPE, self, UNKNOWN, union } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"

type NameKind = "class" | "function" | "const"

const ARRAY_LIKE = /^\\?(array|list|iterable|non-empty-(array|list)|Traversable|Iterator|Generator)$/
const NO_MEMBERS = /^(null|void|never|false|true|bool|boolean|int|integer|float|string)$/
const DOC_TAG = /@(?:phpstan-|psalm-)?(param|return|var|template)\s+((?:<.*>|[^\s<*])+)(?:\s+(?:&|\.\.\.)*(\$\w+))?/g

export const arrayOf = (element: Expr, key = UNKNOWN): Expr => builtin("array", key, element)

/** Turns names and types, as written in code or in a docblock, into full names. */
export class PhpNames {
  namespace = ""
  /** The class that is being walked, and what it extends. */
  holder: { decl: Declared; parent: Expr } | undefined
  private readonly imported = new Map<string, string>()
  /** The docblock type parameters met so far, which would otherwise read as classes. */
  private readonly templates = new Set<string>()

  constructor(private readonly facts: FactsBuilder) {}

  enter(namespace: string): void {
    this.namespace = namespace
    this.imported.clear()
  }

  use(node: SyntaxNode): void {
    const group = node.field("body")
    const prefix = group ? `${node.child("namespace_name")?.text}\\` : ""
    for (const clause of (group ?? node).children) {
      if (clause.type !== "namespace_use_clause") continue
      const fullName = (prefix + (clause.children[0]?.text ?? "")).replace(/^\\/, "")
      const kind = (clause.field("type") ?? node.field("type"))?.text ?? "class"
      this.imported.set(`${kind} ${clause.field("alias")?.text ?? lastPart(fullName)}`, fullName)
      this.facts.import(clause, this.facts.module(fullName))
    }
  }

  name(written: string, kind: NameKind): Expr {
    const { holder, namespace } = this
    if (written === "self" || written === "static") return holder ? declared(holder.decl.index) : UNKNOWN
    if (written === "parent") return holder?.parent ?? UNKNOWN
    const [first, ...rest] = written.split("\\")
    const imported =
      first === "namespace" ? namespace : this.imported.get(`${rest.length > 0 ? "class" : kind} ${first}`)
    const parts = first === "" ? rest : imported === undefined ? [namespace, written] : [imported, ...rest]
    const items = [builtin(parts.filter(Boolean).join("\\"))]
    const name = lastPart(written)
    if (kind !== "class" && imported === undefined && rest.length === 0) items.push(builtin(name))
    if (kind === "function") items.push({ k: "name", name, scope: -1 })
    return { k: "lookup", name, items }
  }

  /** Records a mention of a class, and returns the class. */
  class(node: SyntaxNode): Expr {
    const named = this.name(node.text, "class")
    return /^(self|static|parent)$/.test(node.text) ? named : this.facts.reference(node, named)
  }

  type(node: SyntaxNode | undefined): Expr {
    if (!node) return UNKNOWN
    if (node.type === "primitive_type" || node.text === "static") return this.documented(node.text)
    if (node.type === "named_type") return instance(this.class(node))
    return union(node.children.map((child) => this.type(child)))
  }

  /** A declared type, unless it leaves room for the docblock's to say more. */
  best(node: SyntaxNode | undefined, documented: Expr | undefined): Expr {
    const written = this.type(node)
    const isVague =
      written === UNKNOWN || written.k === "builtin" || documented === SELF_TYPE || documented?.k === "builtin"
    return documented && isVague ? documented : written
  }

  /** The types in the docblock before `node`, by variable name, or else by tag. */
  docblock(node: SyntaxNode): Map<string, Expr> {
    const types = new Map<string, Expr>()
    for (const [, tag, type, variable] of node.comments.at(-1)?.text.matchAll(DOC_TAG) ?? []) {
      if (tag === "template") this.templates.add(type!)
      else types.set((tag !== "return" && variable) || tag!, this.documented(type!.slice(0, 300)))
    }
    return types
  }

  private documented(text: string): Expr {
    const options = splitOutsideBrackets(text.replace(/^\?/, ""), "|&")
    if (options.length > 1) return union(options.map((option) => this.documented(option)))
    const type = options[0]!
    if (type.endsWith("[]")) return arrayOf(this.documented(type.slice(0, -2).replace(/^\((.*)\)$/, "$1")))
    const [, name = "", written] = type.match(/^([\w\\$-]+)(?:<(.*)>)?$/) ?? []
    if (ARRAY_LIKE.test(name)) {
      const items = written ? splitOutsideBrackets(written, ",").map((item) => this.documented(item)) : [UNKNOWN]
      return items.length > 1 ? arrayOf(items[1]!, items[0]) : arrayOf(items[0]!)
    }
    if (name === "static" || name === "$this") return SELF_TYPE
    if (name === "self") return this.holder ? self(this.holder.decl.index) : UNKNOWN
    if (NO_MEMBERS.test(name)) return NOTHING
    return /^[\\A-Z]/.test(name) && !this.templates.has(name) ? instance(this.name(name, "class")) : UNKNOWN
  }
}

const lastPart = (name: string): string => name.slice(name.lastIndexOf("\\") + 1)

function splitOutsideBrackets(text: string, separators: string): string[] {
  const parts = [""]
  let depth = 0
  for (const char of text) {
    if ("<({".includes(char)) depth++
    else if (">)}".includes(char)) depth--
    if (depth === 0 && separators.includes(char)) parts.push("")
    else if (char !== " ") parts[parts.length - 1] += char
  }
  return parts
}
