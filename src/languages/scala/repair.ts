/** An `enum` takes no modifier. Spaces in its place would change the indentation, so they go after the keyword. */
const MODIFIED_ENUM = /\b(?:private|protected)(?:\[\w+\])? enum\b/g

/** Hides the valid Scala that the grammar rejects. */
export function hideNewSyntax(code: string): string {
  return code.replace(MODIFIED_ENUM, (head) => "enum".padEnd(head.length))
}
