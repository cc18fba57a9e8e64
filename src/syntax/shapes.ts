// Tells lists, pairs, calls and assignments by the names that tree-sitter's grammars give them, as `strings.ts` does
// strings. It serves frameworks, which care for the shape of an argument and not for its language.
import type { SyntaxNode } from "./node"

const WRAPPER = typesLike(
  /^(parenthesized_|await|unary_expression$|reference_expression$|non_null_|try_expression$|literal_element$|expression_list$|(value_)?argument$|array_element_initializer$|list_splat$|spread_element$|splat_argument$|equals_value_clause$)/,
)
const CAST = typesLike(/^(as|satisfies)_expression$|^generic_(function|type)/)
const LIST = typesLike(
  /^(array|list|tuple|set|(string|symbol)_array|(array|tuple)_expression|collection_(literal|expression)|(element_value_)?array_initializer|array_creation_expression|initializer_expression|literal_value)$/,
)
const MAP = typesLike(/^(object|dictionary|hash|array_creation_expression|literal_value)$/)
const PAIR = typesLike(/^(pair|keyed_element|array_element_initializer|field_initializer)$/)
const FUNCTION = typesLike(
  /^(arrow_function|function_expression|func_literal|anonymous_function|do_block)$|lambda|closure/,
)
const CALL = typesLike(/call|invocation|^new_expression$|object_creation|annotation$/)
const ENDS_CALLEE = typesLike(/argument|block|body|statement|decorator|modifiers|attribute_list/)
const ASSIGNMENT = typesLike(/declara|assignment|_spec$|_item$|field_definition|const_element/)
const NAME = typesLike(/identifier$|^(name|constant|variable_name|instance_variable)$/)
const MEMBER = typesLike(
  /^(attribute|qualified_name|scope_resolution|scoped_identifier|field_access|method_reference)$|(member|selector|field|navigation|access)_expression$/,
)

/** Grammars have few types of node, and these tests run for each node of a file. */
function typesLike(pattern: RegExp): { test(type: string): boolean } {
  const known = new Map<string, boolean>()
  return { test: (type) => known.get(type) ?? known.getOrInsert(type, pattern.test(type)) }
}

/** Whether it is of a kind that may give something a value. */
export const mayAssign = ({ type }: SyntaxNode): boolean => ASSIGNMENT.test(type) || PAIR.test(type)
export const isName = ({ type, children }: SyntaxNode): boolean => NAME.test(type) && children.length < 2
export const isSymbol = ({ type }: SyntaxNode): boolean => /^(simple|hash_key|bare)_(symbol|string)$/.test(type)
export const isFunction = ({ type, role }: SyntaxNode): boolean => FUNCTION.test(type) || role === "block"
export const isReturn = ({ type }: SyntaxNode): boolean => type.startsWith("return") && /^return(_|$)/.test(type)

/** Without the brackets, casts and the like around it. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  const inner = node.children[0]
  const isWrapper = (node.children.length === 1 && WRAPPER.test(node.type)) || CAST.test(node.type)
  return inner && isWrapper ? unwrap(inner) : node
}

export function memberParts(node: SyntaxNode): { holder: SyntaxNode; name: SyntaxNode } | undefined {
  const holder = node.children[0]
  const name = node.children.at(-1)
  return holder && name && holder !== name && MEMBER.test(node.type) ? { holder, name } : undefined
}

/** The two sides of `+`, or of PHP's `.`. */
export function addends(node: SyntaxNode): SyntaxNode[] | undefined {
  if (node.type === "concatenated_string") return node.children
  const isSum = node.type.startsWith("binary") && (node.hasToken("+") || node.hasToken("."))
  return isSum ? node.children : undefined
}

/** A literal that names its type keeps its items in a part. */
function bodyOf(node: SyntaxNode): SyntaxNode {
  const last = node.children.at(-1)
  const hasBody =
    /^composite_literal$|array_creation/.test(node.type) && /^literal_value$|initializer_/.test(last?.type ?? "")
  return last && hasBody ? last : node
}

export function itemsOf(node: SyntaxNode): SyntaxNode[] | undefined {
  const body = bodyOf(node)
  return LIST.test(body.type) ? body.children : undefined
}

export function pairsOf(node: SyntaxNode): [key: SyntaxNode, value: SyntaxNode][] | undefined {
  const body = bodyOf(node)
  if (!MAP.test(body.type)) return undefined
  return body.children.flatMap((entry): [SyntaxNode, SyntaxNode][] => {
    const pair = pairParts(entry)
    if (pair) return [pair]
    const key = entry.field("name") ?? entry
    return isName(key) || entry.type === "spread_element" ? [[key, entry]] : []
  })
}

export function pairParts({ type, children }: SyntaxNode): [SyntaxNode, SyntaxNode] | undefined {
  if (!PAIR.test(type)) return undefined
  const [key, value] = children
  return key && value && [unwrap(key), value]
}

/** What an assignment or a declaration gives a value, and that value. */
export function assignmentParts(node: SyntaxNode): { target: SyntaxNode; value: SyntaxNode } | undefined {
  const isAssignment = node.tokens.some(({ type }) => type === "=" || type === ":=" || type === "+=")
  if (!isAssignment || !ASSIGNMENT.test(node.type)) return undefined
  const named = node.field("left") ?? node.field("name") ?? node.field("pattern") ?? node.child("variable_declaration")
  const target = named ?? node.children[0]
  const value = node.field("right") ?? node.field("value") ?? node.children.at(-1)
  if (!target || !value || target === value) return undefined
  // Of `router, err := build()`, the first stands for the result.
  const isSeveral = target.type === "expression_list" || target.type === "variable_declaration"
  return { target: (isSeveral && target.children[0]) || target, value }
}

/** The call or annotation whose name is at `name`; without brackets, it may be just that. */
export function callAround(name: SyntaxNode): SyntaxNode {
  let whole = name
  for (let node = name.parent; node && !ENDS_CALLEE.test(node.type); node = node.parent) {
    if (CALL.test(node.type)) return node
    whole = node
  }
  return /decorator|attribute/.test(whole.parent?.type ?? "") ? whole : name
}

/** What `for (const row of rows)` binds, and what it goes over. */
export function loopParts(node: SyntaxNode): { pattern: SyntaxNode; list: SyntaxNode } | undefined {
  const header = node.type.startsWith("for") ? (node.child("range_clause") ?? node) : undefined
  const [left, list] = [header?.field("left"), header?.field("right")]
  // Go's first variable is the index.
  const pattern = header === node ? left : left?.children[1]
  return pattern && list && { pattern, list }
}

/** The function that has a parameter. */
export function functionAround(parameter: SyntaxNode): SyntaxNode {
  let node = parameter
  while (node.parent && !isFunction(node) && !/function|method|constructor/.test(node.type)) node = node.parent
  return node
}
