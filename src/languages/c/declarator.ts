import type { SyntaxNode } from "../../syntax/node"

/** A declarator, unwound. */
export interface Declarator {
  name?: SyntaxNode
  /** The declarator with the parameters, for a function or a pointer to one. */
  signature?: SyntaxNode
  isFunction: boolean
  pointers: number
  isReference: boolean
  /** How many pairs of brackets make it an array, and the lengths that are written in them. */
  dimensions: number
  sizes: (SyntaxNode | undefined)[]
  value?: SyntaxNode
}

export interface Named extends Declarator {
  name: SyntaxNode
}

export const isNamed = (declarator: Declarator): declarator is Named => declarator.name !== undefined

export function unwind(outermost: SyntaxNode | undefined): Declarator {
  const found: Declarator = { isFunction: false, pointers: 0, isReference: false, dimensions: 0, sizes: [] }
  for (let node = outermost; node; ) {
    const type = node.type.replace("abstract_", "")
    if (!type.endsWith("_declarator") || type === "structured_binding_declarator") {
      if (node.end > node.start) found.name = node
      break
    }
    // What stands nearest to the name says what it is.
    if (type === "function_declarator") Object.assign(found, { signature: node, isFunction: true })
    else if (type === "pointer_declarator") Object.assign(found, { pointers: found.pointers + 1, isFunction: false })
    else if (type === "reference_declarator") found.isReference = true
    else if (type === "init_declarator") found.value = node.field("value")
    else if (type === "array_declarator") {
      found.isFunction = false
      found.dimensions = found.sizes.push(node.field("size"))
    }
    node = node.field("declarator") ?? (UNLABELLED.has(type) ? node.children.find(isInner) : undefined)
  }
  return found
}

const UNLABELLED = new Set([
  "parenthesized_declarator",
  "reference_declarator",
  "attributed_declarator",
  "variadic_declarator",
])
const isInner = ({ type }: SyntaxNode): boolean => type !== "ms_call_modifier" && type !== "attribute_declaration"

export function hasSpecifier(node: SyntaxNode, word: string): boolean {
  return node.children.some(
    ({ type, tokens }) => (type === "storage_class_specifier" || type === "type_qualifier") && tokens[0]?.type === word,
  )
}
