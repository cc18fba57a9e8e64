import { blank } from "../../syntax/blank"

/** Blanks the C preprocessor's conditionals, with every branch but the first. */
export function firstBranches(source: string): string {
  if (!/^#\s*if/m.test(source)) return source
  /** For each open conditional, whether its first branch is over. */
  const skipping: boolean[] = []
  const lines = source.split("\n").map((line) => {
    const directive = /^#\s*(if|el|endif)/.exec(line)?.[1]
    if (directive === "el" || directive === "endif") skipping.pop()
    if (directive === "el" || directive === "if") skipping.push(directive === "el")
    return directive || skipping.includes(true) ? blank(line) : line
  })
  return lines.join("\n")
}
