// The include paths that `compile_commands.json` gives each source file. Its paths are usually absolute, and of
// whichever machine wrote it, so the project's root is found from the source files that it names.
import { posix } from "node:path"
import { parseJson } from "../../platform/json"
import { firstOf } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObjects, asStrings, type Json } from "../manifests"

export const MANIFESTS = /(^|\/)compile_commands\.json$/

/** Folders of the project, in the order in which they are searched. */
export interface IncludePath {
  /** For `"name"` only. */
  quoted: string[]
  angled: string[]
}

const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+/g
const OPTION = /^(-iquote|-I|-isystem|-idirafter|--include-directory=?|\/I)(.*)/s
/** The search goes by the kind of option first, and only then by its place. */
const LATE_OPTIONS = ["-isystem", "-idirafter"]

export function includePathOf(source: string, workspace: Workspace): IncludePath | undefined {
  return firstOf(workspace.named("compile_commands.json"), (path) => {
    const database = workspace.memo(`compile commands ${path}`, () => readDatabase(path, workspace))
    const entry = database.get(source)
    return entry && includePathIn(entry)
  })
}

interface Entry {
  command: Json
  /** A path of the command, as one of the project. Nothing if it lies outside. */
  locate(path: string): string | undefined
  parsed?: IncludePath
}

/** Of several commands for one file, the first counts. */
function readDatabase(path: string, workspace: Workspace): Map<string, Entry> {
  const entries = new Map<string, Entry>()
  let root: string | undefined
  for (const command of asObjects(parseJson(workspace.manifest(path) ?? ""))) {
    const [directory = "."] = asStrings(command.directory).map(withSlashes)
    const [file = ""] = asStrings(command.file)
    const start = posix.isAbsolute(directory) ? directory : joinPath(folderOf(path), directory)
    const full = (written: string): string => {
      const inner = withSlashes(written)
      return posix.isAbsolute(inner) ? joinPath(inner) : joinPath(start, inner)
    }
    root ??= rootOf(full(file), workspace)
    const locate = (written: string): string | undefined => {
      const whole = full(written)
      if (!posix.isAbsolute(whole)) return whole
      return root !== undefined && `${whole}/`.startsWith(root) ? whole.slice(root.length) : undefined
    }
    const source = locate(file)
    if (source !== undefined) entries.getOrInsert(source, { command, locate })
  }
  return entries
}

/** What is left of an absolute path without its longest ending that is a file of the project. */
function rootOf(path: string, workspace: Workspace): string | undefined {
  if (!posix.isAbsolute(path)) return undefined
  const slash = path.matchAll(/\//g).find(({ index }) => workspace.exists(path.slice(index + 1)))
  return slash && path.slice(0, slash.index + 1)
}

const withSlashes = (path: string): string => path.replaceAll("\\", "/").replace(/^[A-Za-z]:/, "")

function includePathIn(entry: Entry): IncludePath | undefined {
  if (entry.parsed) return entry.parsed
  const { command, locate } = entry
  const inCommand = asStrings(command.command).flatMap((line) => line.match(WORD) ?? [])
  const words = command.arguments ? asStrings(command.arguments) : inCommand.map((word) => word.replace(/["']/g, ""))
  if (words.some((word) => word.startsWith("@"))) return undefined // the rest is in a response file
  const options = words.flatMap((word, at) => {
    const [, name, joined] = OPTION.exec(word) ?? []
    const folder = name && locate(joined || (words[at + 1] ?? ""))
    return name && folder !== undefined ? { name, folder } : []
  })
  options.sort((one, other) => LATE_OPTIONS.indexOf(one.name) - LATE_OPTIONS.indexOf(other.name))
  const { quoted = [], angled = [] } = Object.groupBy(options, ({ name }) => (name === "-iquote" ? "quoted" : "angled"))
  entry.parsed = { quoted: quoted.map(({ folder }) => folder), angled: angled.map(({ folder }) => folder) }
  return entry.parsed
}
