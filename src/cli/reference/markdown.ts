export const GENERATED = "<!-- Generated from the definitions in src/ by `npm run docs`. -->"

export function page(blocks: string[]): string {
  return `${blocks.filter(Boolean).join("\n\n")}\n`
}

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`
  return rows.length === 0 ? "" : [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n")
}

export function code(text: string): string {
  return `\`${text}\``
}

export function shell(lines: string[]): string {
  return lines.length === 0 ? "" : ["```sh", ...lines, "```"].join("\n")
}
