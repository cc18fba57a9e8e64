import type { FactsBuilder } from "../../lower/builder"
import { Levels, linesOf, Outline } from "./outline"

const FRONT_MATTER = /^(---|\+\+\+)\n[\s\S]*?\n\1(?:\n|$)/

export function scanMarkdown(facts: FactsBuilder): void {
  const { source } = facts
  const sections = new Levels(new Outline(facts))
  const bodyStart = FRONT_MATTER.exec(source)?.[0].length ?? 0
  /** What ends the code block or comment that the scan is in. */
  let closer: RegExp | undefined
  /** A paragraph of one line so far, which an underline would make a heading. */
  let title: [text: string, start: number] | undefined
  let afterBlank = true
  for (const [text, start] of linesOf(source)) {
    if (start < bodyStart) continue
    if (closer) {
      if (closer.test(text)) closer = undefined
      continue
    }
    const fence = /^\s*(`{3,}(?=[^`]*$)|~{3,})/.exec(text)?.[1]
    const [, marks, heading] = /^ {0,3}(#{1,6})[ \t]+(\S.*)/.exec(text) ?? []
    if (fence) closer = new RegExp(`^\\s*${fence}+\\s*$`)
    else if (text.startsWith("<!--") && !text.includes("-->")) closer = /-->/
    else if (marks && heading) sections.open(marks.length, plain(heading), "section", start)
    else if (title && /^(=+|-{2,})\s*$/.test(text))
      sections.open(text[0] === "=" ? 1 : 2, plain(title[0]), "section", title[1])
    title = afterBlank && !marks && !fence && /^[^\s>|<*+-]/.test(text) ? [text, start] : undefined
    afterBlank = text.trim() === ""
  }
  sections.closeTo(0, source.length)
}

function plain(heading: string): string {
  const text = heading.slice(0, 400).replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1")
  return text.replace(/\s#+\s*$|\s\{#[\w-]+\}\s*$|`|\*\*/g, "").trim() || heading
}
