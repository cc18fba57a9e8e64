import * as v from "valibot"
import { filesNamed, missingPath, projectPath } from "../query/files"
import { type PublicSymbol, toPublic } from "../query/symbols"
import { fileAt, filesUnder } from "../store/files"
import { FileState, type StoredFile, SymbolFlag } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { type SymbolRow, symbolsInFile } from "../store/symbols"
import { byFolder } from "./by-file"
import { defineTool, flag, text, whole } from "./define"
import { lines, plural } from "./wording"

interface FileEntry {
  file: string
  language: string | null
  lines: number
  modified: string
}

interface Outline {
  path: string
  total: number
  symbols?: (PublicSymbol & { depth: number })[]
  files?: FileEntry[]
  /** The folders directly inside, with the number of files under each. */
  folders?: { folder: string; files: number }[]
  note?: string
}

const RECENT_FILES = 20
const MAX_FOLDERS = 80

export const getOutline = defineTool({
  name: "get_outline",
  kind: "reader",
  description: "A file's symbols, or a folder's tree.",
  profile: "scout",
  input: {
    path: v.optional(text("File or folder; default the root")),
    recent: flag("Files by latest change"),
    limit: v.optional(whole(1)),
    offset: v.optional(whole(0), 0),
  },
  commands: [
    { name: "outline", description: "List a file's symbols", positional: "path", examples: ["src/cart.ts"] },
    { name: "tree", description: "List a folder's files", positional: "path", examples: ["", "src"] },
    {
      name: "hot",
      description: "List the files that changed last",
      positional: "path",
      fixed: { recent: true },
      examples: ["--limit 5"],
    },
  ],
  worksOnText: true,
  list: ["symbols", "files"],

  read(snapshot, { path: given = ".", recent, offset, limit = recent ? RECENT_FILES : 200 }): Outline {
    const path = projectPath(snapshot, given)
    const exact = fileAt(snapshot, path)
    const under = exact ? [] : filesUnder(snapshot, path)
    if (under.length === 0 && path !== "") {
      const [file, other] = filesNamed(snapshot, path)
      if (!file || other) throw missingPath(snapshot, path)
      return fileOutline(snapshot, file, offset, limit)
    }
    const files = under.filter(({ state }) => state !== FileState.skipped)
    const depth = (file: StoredFile): number => file.path.split("/").length
    if (recent) files.sort((one, other) => other.mtime - one.mtime)
    else if (files.length > limit) files.sort((one, other) => depth(one) - depth(other)) // the top of a large tree tells most
    const inside = Map.groupBy(files, (file) => file.path.slice(0, file.path.indexOf("/", path.length + 1) + 1))
    const folders = [...inside].flatMap(([folder, { length }]) => (folder ? { folder, files: length } : []))
    return {
      path: path || ".",
      total: files.length,
      folders: recent ? undefined : folders.sort((one, other) => (one.folder < other.folder ? -1 : 1)),
      files: files.slice(offset, offset + limit).map((file) => ({
        file: file.path,
        language: file.language,
        lines: file.lines,
        modified: new Date(file.mtime).toISOString(),
      })),
    }
  },

  render({ path, total, symbols, files = [], folders = [], note }, { recent, offset }) {
    if (symbols)
      return lines(
        `${plural(total, "symbol")} in ${path}`,
        note,
        symbols.map(
          ({ line, endLine, depth, signature }) =>
            `${" ".repeat(depth)}${line}${endLine > line ? `-${endLine}` : ""} ${signature}`,
        ),
      )
    const summarized = offset === 0 && files.length < total ? folders : []
    return lines(
      `${plural(total, "file")} in ${path}${recent ? ", latest change first" : ""}`,
      summarized.slice(0, MAX_FOLDERS).map(({ folder, files: count }) => `${folder} ${plural(count, "file")}`),
      summarized.length > MAX_FOLDERS && `… and ${summarized.length - MAX_FOLDERS} more folders`,
      recent
        ? files.map(({ file, lines: count, modified }) => `${file} ${plural(count, "line")}, ${modified.slice(0, 19)}Z`)
        : byFolder(files.map(({ file, lines: count }) => ({ file, text: ` ${plural(count, "line")}` }))),
    )
  },
})

function fileOutline(snapshot: Snapshot, file: StoredFile, offset: number, limit: number): Outline {
  const symbols = withoutRepeats(symbolsInFile(snapshot, file.id)).filter(
    ({ flags, kind }) => !(flags & SymbolFlag.local) || kind !== "variable",
  )
  return {
    path: file.path,
    total: symbols.length,
    symbols: symbols.slice(offset, offset + limit).map((symbol) => ({ ...toPublic(symbol), depth: symbol.depth })),
    note: noteOn(file),
  }
}

/** `namespace A.B` declares a module for each of its segments. Only the last is listed, at the depth of the first. */
function withoutRepeats(symbols: SymbolRow[]): SymbolRow[] {
  const hidden: number[] = []
  return symbols.flatMap((symbol, at) => {
    const { kind, startLine, signature, depth } = symbol
    while ((hidden.at(-1) ?? -1) >= depth) hidden.pop()
    const next = symbols[at + 1]
    const isRepeated =
      kind === "module" && next?.depth === depth + 1 && next.startLine === startLine && next.signature === signature
    if (isRepeated) hidden.push(depth)
    return isRepeated ? [] : { ...symbol, depth: depth - hidden.length }
  })
}

function noteOn({ reason, language }: StoredFile): string | undefined {
  if (reason) return `Not fully indexed: ${reason}`
  return language ? undefined : "Its language is not parsed; it is searchable as text"
}
