// Divides a bug report into passages that deserve different trust: the title, prose, and the reporter's own code.
// Template text and version dumps are dropped. A question of one line is a report with only a title.

import { findPlaces, isFrame, type Place } from "./places"

export interface Passage {
  kind: "title" | "prose" | "code"
  text: string
}

export interface Report {
  passages: Passage[]
  /** What follows `SomeError:` or `panic:`. */
  errors: string[]
  frames: Place[]
  paths: Place[]
}

/** These bound the work for a pasted log. */
const MAX_LENGTH = 40_000
const MAX_LINE = 1500

const FENCE = /^\s*(?:```|~~~)/
const TEMPLATE = [
  /^\s*#{2,6} .{0,50}$/,
  /^\s*\*\*[^*]{1,50}\*\*:?\s*$/,
  /^\s*[-*] \[[ xX]\]/,
  /^\s*(?:description|traceback \(most recent call last\):|stack (?:back)?trace:|goroutine \d+ .*)\s*$/i,
  /^[\s*-]*[\w./@() -]{1,40}[\s:=@]{1,3}v?\d+\.\d+\S*\s*$/,
]
const CODE =
  /^\s*(?:>>>|\$ |(?:import|from|class|def|func|const|let|var) \S+(?:$|[ ]?[(:=]| import | from ))|^(?:\t| {2,})[^\s*-]|^\s*[\w.]+ :?= |[{;]\s*$/
const ERROR = /(?:Error|Exception|Warning|\berror|\bpanic|\bfatal)(?:\[\w+\])?: +(.{8,})/
const URL = /\bhttps?:\/\/\S+/g

export function readReport(text: string): Report {
  // A long log says most at its two ends.
  const kept = text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH / 2)}\n${text.slice(-MAX_LENGTH / 2)}` : text
  const all = kept.replace(/<!--[^<]*?-->/g, "").split(/\r\n?|\n/)
  const lines = all.filter((line) => line.trim() !== "").map((line) => line.slice(0, MAX_LINE))
  const errors = lines.flatMap((line) => line.match(ERROR)?.[1] ?? [])
  return { passages: passagesOf(lines), errors, ...findPlaces(lines) }
}

function passagesOf(lines: string[]): Passage[] {
  const passages: Passage[] = []
  let isFenced = false
  let hasTitle = false
  for (const [at, line] of lines.entries()) {
    if (FENCE.test(line)) isFenced = !isFenced
    const isNoise = FENCE.test(line) || isFrame(line) || TEMPLATE.some((pattern) => pattern.test(line))
    if (isNoise && lines.length > 1) continue
    const isCode = at > 0 && (isFenced || CODE.test(line)) && !ERROR.test(line)
    const asWords = hasTitle ? "prose" : "title"
    passages.push({ kind: isCode ? "code" : asWords, text: lines.length > 1 ? line.replace(URL, " ") : line })
    hasTitle ||= !isCode
  }
  return passages
}
