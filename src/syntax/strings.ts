// Tells strings by the names that tree-sitter's grammars give them, so that no language has to list its own.
import type { SyntaxNode } from "./node"

const STRING_TYPE =
  /(?:^|_)string(?:_literal|_expression)?$|^(?:heredoc|nowdoc|heredoc_body|regex|regex_literal|jsx_text|text|sigil|charlist|(?:char|character|rune)_literal)$/
/** The children of a string that are its own text. Any other is code that is interpolated in it. */
const TEXT_PART =
  /content|fragment|escape|text|delimiter|quote|character|_start$|_end$|^regex_|^sigil_|^nowdoc_|^interpolation_brace$/
const QUOTED = /^[\w@$]{0,3}#*("""|'''|["'`])([\s\S]*)\1#*$/

const stringTypes = new Map<string, boolean>()
const textParts = new Map<string, boolean>()

export function isStringType(type: string): boolean {
  return stringTypes.get(type) ?? stringTypes.getOrInsert(type, STRING_TYPE.test(type))
}

export function isInterpolated({ type }: SyntaxNode): boolean {
  return !(textParts.get(type) ?? textParts.getOrInsert(type, TEXT_PART.test(type)))
}

/** What stands between the quotes of a string that interpolates nothing. Escapes stay as they are written. */
export function stringValue(node: SyntaxNode | undefined): string | undefined {
  if (!node || !isStringType(node.type) || node.children.some(isInterpolated)) return undefined
  return QUOTED.exec(node.text)?.[2]
}
