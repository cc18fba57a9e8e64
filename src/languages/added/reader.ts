// Tells definitions and calls in an unknown grammar: by its tags query as far as that goes, and else by the names that
// tree-sitter's grammars conventionally give their nodes, such as a `function_definition` with a `name`.
import type { SymbolKind } from "../../ir/facts"
import { expand } from "../../lower/tables"
import { firstOf } from "../../platform/lists"
import type { SyntaxNode } from "../../syntax/node"
import type { Tag, Tags } from "../../syntax/tags"

interface Definition {
  kind: SymbolKind
  name: SyntaxNode
}

export interface Reader {
  definitionOf(node: SyntaxNode): Definition | undefined
  /** The name that a call calls. */
  calleeOf(node: SyntaxNode): SyntaxNode | undefined
}

/** By a word of a node's type, or of a tag's role. */
const KINDS = expand<SymbolKind>({
  "function func fn fun procedure proc subroutine sub task": "function",
  method: "method",
  "constructor ctor": "constructor",
  macro: "macro",
  "class object contract": "class",
  "struct record union": "struct",
  "interface protocol": "interface",
  trait: "trait",
  enum: "enum",
  "type typedef alias": "type",
  "module namespace package program": "module",
  "constant const": "constant",
  "variable var": "variable",
  field: "field",
  property: "property",
})
const DEFINES = /^(\w+)_(definition|declaration|def|defn|decl|item|specifier)$/
/** Words that make a declaration a part of another, or a mention. */
const ONLY_REFERS = /param|argument|port|local|forward|body|header/
const CALLS = /^(?:(?:\w+_)?(?:call|invocation|application|instantiation)(?:_expression|_expr|_statement)?|command)$/
const NAME = /^[\p{L}_$@][\p{L}\p{N}_$!?'-]{0,200}$/u
const MAX_DESCENT = 8

export function readerOf(tags: Tags | undefined): Reader {
  const byStart = Map.groupBy(tags?.found ?? [], ({ start }) => start)
  const tagOf = (node: SyntaxNode, role: RegExp): Tag | undefined =>
    byStart.get(node.start)?.find((tag) => tag.end === node.end && tag.type === node.type && role.test(tag.role))
  const nameOf = (node: SyntaxNode, { nameStart, nameEnd }: Tag): SyntaxNode =>
    node.slice(nameStart - node.start, nameEnd - nameStart)
  const gives = (role: RegExp): boolean => tags?.roles.some((name) => role.test(name)) ?? false
  const definition = /^definition\./
  const call = /^reference\.(call|send)/
  const taggedDefinition: Reader["definitionOf"] = (node) => {
    const tag = tagOf(node, definition)
    return tag && { kind: KINDS.get(tag.role.replace(definition, "")) ?? "variable", name: nameOf(node, tag) }
  }
  const taggedCallee: Reader["calleeOf"] = (node) => {
    const tag = tagOf(node, call)
    return tag && nameOf(node, tag)
  }
  return {
    definitionOf: gives(definition) ? taggedDefinition : definitionOf,
    calleeOf: gives(call) ? taggedCallee : calleeOf,
  }
}

function definitionOf(node: SyntaxNode): Definition | undefined {
  const [, subject, suffix] = DEFINES.exec(node.type) ?? []
  if (!subject || ONLY_REFERS.test(subject) || (suffix === "specifier" && !node.field("body"))) return undefined
  const known = firstOf(subject.split("_").reverse(), (word) => KINDS.get(word))
  // A package clause holds nothing, and an unknown word is trusted only with the full convention.
  const kind = known ?? (suffix === "definition" && node.field("name") ? "variable" : undefined)
  const name = kind && !(subject === "package" && node.line === node.endLine) ? declaredName(node) : undefined
  return kind && name && { kind, name }
}

/** In a field, at the end of C's declarators, first among the children, or in a child that is the declaration's head. */
function declaredName(node: SyntaxNode, depth = 0): SyntaxNode | undefined {
  if (depth > MAX_DESCENT) return undefined
  const named = node.field("name")
  if (named) return lastName(named)
  const head =
    node.field("declarator") ??
    node.children.find(({ type }) => /_(header|head|body_declaration|signature)$/.test(type))
  if (head) return head.children.length === 0 ? lastName(head) : declaredName(head, depth + 1)
  return node.children.find(({ type, text }) => /(?:^|_)(?:identifier|name)$/.test(type) && NAME.test(text))
}

function calleeOf(node: SyntaxNode): SyntaxNode | undefined {
  if (!CALLS.test(node.type)) return undefined
  const written = firstOf(["method", "function", "name", "callee"], (field) => node.field(field)) ?? node.children[0]
  // Of nested calls, such as those of a curried function, the innermost has the name.
  return written && !CALLS.test(written.type) ? lastName(written) : undefined
}

/** The `add` of `shop.cart.add` and of `add<Item>`. */
function lastName(node: SyntaxNode, depth = 0): SyntaxNode | undefined {
  const parts = node.children.filter(({ type }) => !/argument|parameter/.test(type))
  const last = node.field("name") ?? parts.at(-1)
  if (last) return depth < MAX_DESCENT ? lastName(last, depth + 1) : undefined
  return NAME.test(node.text) ? node : undefined
}
