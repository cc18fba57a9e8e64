import { relative } from "node:path"
import { CairnError } from "../platform/errors"
import { isInside } from "../platform/files"
import { filesNamed, missingPath } from "../query/files"
import { clipLine, detached } from "../query/source-text"
import { isCodeSymbol, qualifiedName } from "../query/symbols"
import { findSymbols, missingSymbol } from "../query/targets"
import { type Declaration, readDeclarations, type Wanted, wantedFromLibraries } from "../query/uses/dependencies"
import { fileLines } from "../store/chunks"
import { FileState } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { DEFAULT_BUDGET, defineTool, type Outcome, paging, type Tool, texts } from "./define"
import { MAX_ANSWER_LENGTH } from "./limits"
import { retrieve } from "./retrieve"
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
  /** It was read from the disk, where a package manager put it. Outside the project, `file` is absolute. */
  dependency?: boolean
  /** Of a dependency's declaration: how many lines were left off its end. */
  omitted?: number
}

interface Snippets {
  total: number
  snippets: Snippet[]
  /** Why some targets gave nothing. */
  missing: string[]
  /** The targets that are libraries' symbols, which are yet to be read. */
  wanted?: Wanted[]
}

const MAX_DEPENDENCY_LINES = 400
const MAX_LINE = 1000
/** What a text answer needs besides its lines, and a line besides its text. */
const FRAME = 700
const GUTTER = 7

export const getCodeSnippet: Tool = defineTool({
  name: "get_code_snippet",
  kind: "reader",
  description: "Read source, with line numbers.",
  profile: "scout",
  input: { targets: texts("Symbols, lib:name, files or file:10-40"), ...paging(20) },
  commands: [
    {
      name: "show",
      description: "Print the source of symbols, files or ranges",
      positional: "targets",
      examples: ["Cart.total", "src/cart.ts:10-40", "react:useEffect"],
    },
  ],
  worksOnText: true,
  list: ["snippets"],

  async run(context, args): Promise<Outcome<Snippets>> {
    const outcome = await retrieve<Snippets>(context, getCodeSnippet, args)
    const { wanted = [], ...own } = outcome.data
    const root = outcome.project?.root
    if (wanted.length === 0 || !root) return { ...outcome, data: own }
    const { host, caller } = context
    const access = { root, mayLeaveRoot: caller.principal.project === undefined, settings: host.settings }
    const found: Declaration[] = []
    for (const library of wanted) {
      const declarations = await host.schedule(caller, (signal) => readDeclarations(library, { ...access, signal }))
      if (declarations.length === 0) own.missing.push(notInstalled(library))
      found.push(...declarations)
    }
    if (own.total + found.length === 0) throw new CairnError("not_found", own.missing.join("; "))
    // They follow the project's own snippets.
    const start = args.offset + own.snippets.length - own.total
    const page = start < 0 ? [] : found.slice(start, start + args.limit - own.snippets.length)
    const snippets = [...own.snippets, ...page.map((declaration) => dependencySnippet(declaration, root))]
    return { ...outcome, data: { ...own, total: own.total + found.length, snippets } }
  },

  read(snapshot, { targets, offset, limit, format, budget = DEFAULT_BUDGET }): Snippets {
    const failures: CairnError[] = []
    const wanted: Wanted[] = []
    const spans = targets.flatMap((target) => {
      const libraries = librariesNamed(snapshot, target)
      wanted.push(...libraries)
      if (libraries.length > 0) return []
      try {
        return spansOf(snapshot, target)
      } catch (error) {
        if (!(error instanceof CairnError) || error.code !== "not_found") throw error
        failures.push(error)
        return []
      }
    })
    if (spans.length + wanted.length === 0) throw failures[0]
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
    return { total: spans.length, snippets, missing: failures.map(({ message }) => message), wanted }
  },

  render: ({ total, snippets, missing }, _args, _doubt, again) =>
    lines(
      total > 1 && plural(total, "snippet"),
      missing,
      snippets.flatMap(({ file, line, endLine, symbol, text, rest, omitted }) => [
        `${file}:${line}-${endLine}${symbol ? ` ${symbol}` : ""}`,
        ...text.split("\n").map((source, at) => `${line + at}\t${source}`),
        ...(omitted ? [`… ${plural(omitted, "more line")} in that file`] : []),
        ...(rest ? [`… the rest: ${again({ targets: [rest], offset: 0 })}`] : []),
      ]),
    ),
})

/** The project's own files and code come before a library's. */
function librariesNamed(snapshot: Snapshot, target: string): Wanted[] {
  const wanted = snapshot.hasGraph ? wantedFromLibraries(snapshot, target) : []
  const isOwn = (): boolean =>
    filesNamed(snapshot, target).length > 0 || findSymbols(snapshot, target).some(isCodeSymbol)
  return wanted.length === 0 || isOwn() ? [] : wanted
}

function notInstalled({ name, from }: Wanted): string {
  return `${name} is imported from ${from}, but its declaration is in no installed package that this caller may read`
}

function dependencySnippet({ path, symbol, line, lines: all }: Declaration, root: string): Snippet {
  const shown = all.slice(0, MAX_DEPENDENCY_LINES).map((text) => clipLine(text, 0, MAX_LINE))
  const file = isInside(path, root) ? relative(root, path) : path
  const omitted = all.length - shown.length || undefined
  return { file, line, endLine: line + shown.length - 1, symbol, omitted, text: shown.join("\n"), dependency: true }
}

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
