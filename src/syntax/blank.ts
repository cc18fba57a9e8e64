/** Spaces in place of `text`, with every offset and line as it was. */
export function blank(text: string): string {
  return text.replace(/[^\n]+/g, (line) => " ".repeat(line.length))
}
