import { baseName, folderOf } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { markdownFiles } from "../../store/files"
import type { Snapshot } from "../../store/snapshot"
import { adrFolder, adrNumber } from "../adr-folder"
import { clipLine } from "../source-text"
import { largest } from "../tally"
import type { Ranking } from "./rank"

export interface Decision {
  file: string
  title: string
  status: string | null
  /** Its line that has most to do with the question. */
  line: number
  text: string
}

/** A record bears on an answer from this score on: the share of the question in its title and in its text, added. */
const BEARS = 0.9
/** For naming one of the best symbols, or its file. */
const NAMES_ANSWER = 0.6
const SUPERSEDED = 0.8

/** The decision record that bears most on an answer, if any does. */
export function findDecision(snapshot: Snapshot, { matcher, ranked }: Ranking): Decision | undefined {
  const numbered = markdownFiles(snapshot).filter(([, path]) => /\d.*\.md$/.test(path))
  const folder = adrFolder(numbered.map(([, path]) => path))
  const best = ranked.filter(({ symbol }) => symbol.kind !== "section").slice(0, 3)
  const marks = best.flatMap(({ symbol: { file, name } }) => [
    file,
    `\`${name}`,
    ...(/[a-z][A-Z_]/.test(name) ? [name] : []),
  ])
  const scored = numbered
    .filter(([, path]) => folderOf(path) === folder && adrNumber(baseName(path)) !== undefined)
    .map(([id, file]) => {
      const text = fileText(snapshot, id)
      const title = text.match(/^#\s+(.+)/m)?.[1] ?? file
      const status = text.match(/^\W*status\W+(\w+)/im)?.[1]?.toLowerCase() ?? null
      const score =
        matcher.share(title) + matcher.share(text) + (marks.some((mark) => text.includes(mark)) ? NAMES_ANSWER : 0)
      return { file, title, status, text, score: score * (status === "superseded" ? SUPERSEDED : 1) }
    })
  const [found] = scored.filter(({ score }) => score >= BEARS).sort((one, other) => other.score - one.score)
  if (!found) return undefined
  const relevance = (text: string): number => (text.startsWith("#") || !text.trim() ? -1 : matcher.share(text))
  const lines = found.text.split("\n").map((text, at) => ({ line: at + 1, text, share: relevance(text) }))
  const { line, text } = largest(lines, ({ share }) => share)
  return { file: found.file, title: found.title, status: found.status, line, text: clipLine(text.trim()) }
}
