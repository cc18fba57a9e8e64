import * as v from "valibot"
import { CairnError } from "../platform/errors"
import { compilePattern, type Pattern } from "../query/search/pattern"
import { hitsByChunk, searchText } from "../query/search/text-search"
import { SiteFilter } from "../query/site-filter"
import { clipLine, detached } from "../query/source-text"
import { enclosingSpans, qualifiedName } from "../query/symbols"
import { addTo, sum } from "../query/tally"
import { fileLines } from "../store/chunks"
import type { Snapshot } from "../store/snapshot"
import { symbolsSpelled } from "../store/symbols"
import { byFile, type Row } from "./by-file"
import { defineTool, flag, paging, text, whole } from "./define"
import { FILTERS, type FileCount, fileRows, OUTPUT } from "./filters"
import { gapNote } from "./gaps"
import { MAX_ANSWER_LENGTH, MAX_ROWS } from "./limits"
import { inProject, lines, plural } from "./wording"

interface Match {
  project?: string
  file: string
  line: number
  text: string
  /** The qualified name of the enclosing symbol. */
  symbol: string | null
  definition?: boolean
  before?: string[]
  after?: string[]
}

interface Found {
  total: number
  totalExact: boolean
  matches?: Match[]
  files?: FileCount[]
  filesTotal?: number
  /** Lines on which the regex engine gave up. */
  undecided?: number
  note?: string
}

/** JSON gives whole lines up to this length; text cuts them much shorter. */
const MAX_JSON_LINE = 1000
const SHORT = { i: "ignore_case", w: "word", e: "regex", C: "context" }

export const searchCode = defineTool({
  name: "search_code",
  kind: "reader",
  description: "Grep, from an index. Each hit names its enclosing symbol; definitions come first.",
  profile: "scout",
  input: {
    pattern: text("Literal text, matched within one line"),
    regex: flag("pattern is a regex, as ripgrep's"),
    word: flag("Whole words only"),
    ignore_case: v.optional(v.boolean(), false),
    ...FILTERS,
    output: OUTPUT,
    context: v.optional(v.pipe(whole(0, 50), v.description("Lines around each hit")), 0),
    ...paging(50),
  },
  commands: [
    {
      name: "search",
      description: "Find text",
      positional: "pattern",
      short: SHORT,
      examples: ['"connection refused"', "--regex 'retry\\w+' --path src"],
    },
    {
      name: "word",
      description: "Find a whole word",
      positional: "pattern",
      fixed: { word: true },
      short: SHORT,
      examples: ["timeout"],
    },
  ],
  worksOnText: true,
  list: ["matches", "files"],

  read(snapshot, args): Found {
    const pattern = compilePattern(args.pattern, { regex: args.regex, word: args.word, ignoreCase: args.ignore_case })
    if (pattern.needsLineEnd || args.pattern.includes("\n")) {
      const problem = "pattern holds a line break, but text is matched a line at a time, without its end"
      throw new CairnError("invalid_argument", problem, { fix: "search for one line; in a regex, `$` is its end" })
    }
    const filter = SiteFilter.of(snapshot, args)
    const gaps = (total: number): Pick<Found, "note" | "undecided"> => ({
      note: total === 0 ? gapNote(snapshot, "text", filter.acceptsPath) : undefined,
      undecided: pattern.undecided || undefined,
    })
    if (args.output !== "lines") {
      const files = countByFile(snapshot, pattern, filter)
      const total = sum(files, ({ count }) => count)
      const page = args.output === "files" ? files.slice(args.offset, args.offset + args.limit) : undefined
      return { total, totalExact: !pattern.undecided, files: page, filesTotal: files.length, ...gaps(total) }
    }
    const lastWord = args.pattern
      .replace(/\\[a-z]/g, " ")
      .match(/[\p{L}\p{N}_]+/gu)
      ?.at(-1)
    const definitions = lastWord && snapshot.hasGraph ? symbolsSpelled(snapshot, lastWord) : []
    const limit = Math.min(args.limit, Math.floor(MAX_ROWS / (1 + 2 * args.context)))
    const { hits, total, exact } = searchText(snapshot, {
      pattern,
      filter,
      definitions,
      needed: args.offset + limit,
      skip: args.offset,
      maxLength: MAX_ANSWER_LENGTH,
      shareOf: args.shareOf,
    })
    const symbols = enclosingSpans(snapshot, hits)
    const matches = hits.map((hit, at): Match => {
      const { file, fileId, line, text } = hit
      const symbol = symbols[at]
      const around = (first: number, last: number): string[] | undefined =>
        args.context > 0
          ? fileLines(snapshot, fileId, Math.max(first, 1), last).map((other) => detached(clipLine(other)))
          : undefined
      return {
        file,
        line,
        text: clipLine(text, pattern.columnsIn(text)[0], args.format === "json" ? MAX_JSON_LINE : undefined),
        symbol: symbol ? qualifiedName(symbol) : null,
        definition: definitions.some((known) => known.fileId === fileId && known.line === line) || undefined,
        before: around(line - args.context, line - 1),
        after: around(line + 1, line + args.context),
      }
    })
    return { total, totalExact: exact && !pattern.undecided, matches, ...gaps(total) }
  },

  merge: (parts) => ({
    total: parts.reduce((sum, { total }) => sum + total, 0),
    totalExact: parts.every(({ totalExact }) => totalExact),
    matches: parts.every(({ matches }) => matches) ? [] : undefined,
    filesTotal: sum(parts, ({ filesTotal = 0 }) => filesTotal) || undefined,
    undecided: sum(parts, ({ undecided = 0 }) => undecided) || undefined,
  }),

  isEmpty: ({ total }) => total === 0,

  render({ total, totalExact, matches, files = [], filesTotal = 0, undecided, note }, { pattern, regex }, doubt) {
    const givenUp = undecided ? `the regex backtracks too much to decide ${plural(undecided, "line")}` : undefined
    if (total === 0) return lines(noMatch(pattern, regex, givenUp ?? doubt), note)
    const count = `${totalExact ? "" : "At least "}${plural(total, "matching line")}`
    const warning = givenUp && `There may be more: ${givenUp}.`
    if (!matches) return lines(`${count} in ${plural(filesTotal, "file")}`, warning, fileRows(files))
    const rows = byFile([...Map.groupBy(matches, inProject).values()].flatMap(rowsOf))
    return lines(count, warning, rows)
  },
})

/** The matches of one file in its own order, with the lines around them, each once. */
function rowsOf(matches: Match[]): Row[] {
  const rows = new Map<number, Row>()
  let followsSymbol = false
  for (const match of matches.toSorted((one, other) => one.line - other.line)) {
    const { project, file, line, text, symbol, definition, before, after = [] } = match
    const name = symbol ?? (followsSymbol ? "(top level)" : undefined)
    followsSymbol ||= symbol !== null
    const label = definition ? `${name} (definition)` : name
    const first = line - (before?.length ?? 0)
    for (const [at, around] of [...(before ?? []), text, ...after].entries()) {
      rows.getOrInsert(first + at, { project, file, line: first + at, text: `- ${around}` })
    }
    rows.set(line, { project, file, line, label, text: `: ${before ? text : text.trim()}` })
  }
  return [...rows.values()]
}

function countByFile(snapshot: Snapshot, pattern: Pattern, filter: SiteFilter): FileCount[] {
  const counts = new Map<string, number>()
  for (const hits of hitsByChunk(snapshot, pattern, filter)) if (hits[0]) addTo(counts, hits[0].file, hits.length)
  return [...counts].map(([file, count]) => ({ file, count }))
}

function noMatch(pattern: string, regex: boolean, doubt: string | undefined): string {
  const quoted = JSON.stringify(pattern)
  const verdict = doubt ? `${quoted} was not found, but ${doubt}.` : `No line matches ${quoted}.`
  if (regex && pattern.includes("\\|")) return `${verdict} \\| is the sign itself; | separates alternatives.`
  const looksLikeRegex = !regex && /[|\\]|[.\])][*+?]|^\^|\$$|\[.+[-:].+\]|\(\?/.test(pattern)
  return looksLikeRegex ? `${verdict} It was taken literally; set regex for a pattern.` : verdict
}
