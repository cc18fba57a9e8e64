import { CairnError } from "../platform/errors"
import { filesNamed, missingPath } from "../query/files"
import { clipLine, detached } from "../query/source-text"
import { qualifiedName } from "../query/symbols"
import { findSymbols, missingSymbol } from "../query/targets"
import { fileLines } from "../store/chunks"
import { FileState } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { DEFAULT_BUDGET, defineTool, paging, texts } from "./define"
import { MAX_ANSWER_LENGTH } from "./limits"
import { lines, plural } from "./wording"

interface Span {
  file: string
  fileId: number
  line: number
  endLine: number
  symbol?: string
}

interface Snippet extends Omit<Span, "fileId"> {
  text: string
  /** The target that gives the lines that did not fit. */
  rest?: string
}

interface Snippets {
  total: number
  snippets: Snippet[]
  /** Why some targets gave nothing. */
  missing: string[]
}

const MAX_LINE = 1000
/** What a text answer needs besides its lines, and a line besides its text. */
const FRAME = 700
const GUTTER = 7

export const getCodeSnippet = defineTool({
  name: "get_code_snippet",
  kind: "reader",
  description: "Read source, with line numbers.",
  profile: "scout",
  input: { targets: texts("Symbols, files or file:10-40"), ...paging(20) },
  commands: [
    {
      name: "show",
      description: "Print the source of symbols, files or ranges",
      positional: "targets",
      examples: ["Cart.total", "src/cart.ts:10-40"],
    },
  ],
  worksOnText: true,
  list: ["snippets"],

  read(snapshot, { targets, offset, limit, format, budget = DEFAULT_BUDGET }): Snippets {
    const failures: CairnError[] = []
    const spans = targets.flatMap((target) => {
      try {
        return spansOf(snapshot, target)
      } catch (error) {
        if (!(error instanceof CairnError) || error.code !== "not_found") throw error
        failures.push(error)
        return []
      }
    })
    if (spans.length === 0) throw failures[0]
    const room = format === "json" ? MAX_ANSWER_LENGTH : budget - FRAME
    const lineLength = format === "json" ? MAX_ANSWER_LENGTH : MAX_LINE
    const snippets: Snippet[] = []
    let quoted = 0
    for (const span of spans.slice(offset, offset + limit)) {
      const snippet = snippetOf(snapshot, span, room, lineLength)
      snippets.push(snippet)
      quoted += snippet.text.length
      if (quoted > room || snippet.rest) break
    }
    return { total: spans.length, snippets, missing: failures.map(({ message }) => message) }
  },

  render: ({ total, snippets, missing }) =>
    lines(
      total > 1 && plural(total, "snippet"),
      missing,
      snippets.flatMap(({ file, line, endLine, symbol, text, rest }) => [
        `${file}:${line}-${endLine}${symbol ? ` ${symbol}` : ""}`,
        ...text.split("\n").map((source, at) => `${line + at}\t${source}`),
        ...(rest ? [`… the rest: ${rest}`] : []),
      ]),
    ),
})

function spansOf(snapshot: Snapshot, target: string): Span[] {
  const [, path = target, first, last] = target.match(/^(.+):L?(\d+)(?:-L?(\d+))?$/) ?? []
  const files = filesNamed(snapshot, path)
  const symbols = snapshot.hasGraph && (files.length === 0 || (first && !last)) ? findSymbols(snapshot, target) : []
  if (symbols.length > 0) {
    return symbols.map((symbol) => ({
      file: symbol.file,
      fileId: symbol.fileId,
      line: symbol.startLine,
      endLine: symbol.endLine,
      symbol: qualifiedName(symbol),
    }))
  }
  if (files.length === 0 && !snapshot.hasGraph)
    throw new CairnError("building", "symbols are still being built; until then, ask for files and ranges")
  if (files.length === 0)
    throw first || /^[^:]*\/[^:]*$/.test(path) ? missingPath(snapshot, path) : missingSymbol(snapshot, target)
  return files.map(({ id, path: file, lines: count, state, reason }) => {
    if (state === FileState.skipped) throw new CairnError("not_found", `${file} is not indexed: ${reason}`)
    const [line, endLine] = [Number(first ?? 1), Number(last ?? first ?? count)]
    if (first && (line < 1 || line > Math.min(count, endLine)))
      throw new CairnError("invalid_argument", `${target} is not a range of lines; ${file} has lines 1-${count}`)
    return { file, fileId: id, line, endLine: Math.min(endLine, count) }
  })
}

function snippetOf(snapshot: Snapshot, { fileId, ...span }: Span, room: number, lineLength: number): Snippet {
  const mostLines = Math.max(Math.ceil(room / GUTTER), 1)
  const all = fileLines(snapshot, fileId, span.line, Math.min(span.endLine, span.line + mostLines))
  const shown: string[] = []
  let left = room
  for (const text of all) {
    const source = clipLine(text, 0, lineLength)
    left -= source.length + GUTTER
    if (left < 0 && shown.length > 0) break
    shown.push(source)
  }
  const endLine = span.line + shown.length - 1
  return {
    ...span,
    endLine,
    text: detached(shown.join("\n")),
    rest: endLine < span.endLine ? `${span.file}:${endLine + 1}-${span.endLine}` : undefined,
  }
}
