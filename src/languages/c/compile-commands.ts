// The include paths that `compile_commands.json` gives each source file. Its paths are usually absolute, and of
// whichever machine wrote it, so the project's root is found from the source files that it names.
import { posix } from "node:path"
import { parseJson } from "../../platform/json"
import { firstOf, preferring } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObjects, asStrings, type Json, shellWords } from "../manifests"

export const MANIFESTS = /(^|\/)compile_commands\.json$/

/** Folders of the project, in the order in which they are searched. */
export interface IncludePath {
  /** For `"name"` only. */
  quoted: string[]
  angled: string[]
}

/** The ways in which a file may be compiled. */
export interface Compilation {
  /** Equal for files that are compiled alike. */
  key: string
  includePaths: IncludePath[]
  /** A file without a command, such as a header, borrows those of the sources nearest to it. */
  isBorrowed: boolean
}

/** The search goes by the kind of option first, in this order, and only then by its place. */
const OPTIONS = [
  /^-iquote(.*)/s,
  /^(?:-I|--include-directory(?:=|$))(.*)/s,
  /^(?:-isystem|-cxx-isystem|-imsvc|-external:I)(.*)/s,
  /^(?:-idirafter|--include-directory-after(?:=|$))(.*)/s,
]
const MICROSOFT_COMPILER = /(^|[\\/-])cl(\.exe)?$/i
/** How many commands are asked where the root is. */
const ROOT_SAMPLE = 48

export function compilationOf(path: string, workspace: Workspace): Compilation | undefined {
  const files = workspace.named("compile_commands.json")
  if (files.length === 0) return undefined
  // As for clangd, one beside the sources comes before one in their `build`, and a nearer one before both.
  const nearest = [...foldersUp(folderOf(path))].flatMap((folder) =>
    ["", "build"].map((inner) => joinPath(folder, inner, "compile_commands.json")),
  )
  const databases = [...new Set([...nearest.filter((file) => files.includes(file)), ...files])].map((file) =>
    workspace.memo(`compile commands ${file}`, () => new Database(file, workspace)),
  )
  return (
    firstOf(databases, (database) => database.own(path)) ??
    firstOf(foldersUp(folderOf(path)), (folder) => firstOf(databases, (database) => database.borrowed(folder)))
  )
}

interface Command {
  json: Json
  /** The folder in which it runs. */
  start: string
  source: string
}

class Database {
  /** By their paths in the project. Of several commands for one file, the first counts. */
  private readonly commands = new Map<string, Command>()
  private readonly root: string | undefined
  private readonly compilations = new Map<string, Compilation | undefined>()
  private readonly folders = new Set<string>()

  constructor(
    private readonly path: string,
    workspace: Workspace,
  ) {
    const commands = asObjects(parseJson(workspace.manifest(path) ?? "")).map((json) => {
      const start = pathFrom(folderOf(path), asStrings(json.directory)[0] ?? ".")
      return { json, start, source: pathFrom(start, asStrings(json.file)[0] ?? "") }
    })
    this.root = commonRoot(commands, workspace)
    for (const command of commands) {
      const source = this.inProject(command.source)
      if (source === undefined) continue
      this.commands.getOrInsert(source, command)
      for (const folder of foldersUp(folderOf(source))) this.folders.add(folder)
    }
  }

  own(source: string): Compilation | undefined {
    const command = this.commands.get(source)
    if (!command) return undefined
    return this.compilations.getOrInsertComputed(source, () => {
      const includePath = this.includePathOf(command)
      return includePath && { key: JSON.stringify(includePath), includePaths: [includePath], isBorrowed: false }
    })
  }

  /** Those of the sources in a folder, or if it has none of its own, under it. */
  borrowed(folder: string): Compilation | undefined {
    if (!this.folders.has(folder)) return undefined
    return this.compilations.getOrInsertComputed(`${folder}/`, () => {
      const under = [...this.commands.keys()].filter((source) => folder === "" || source.startsWith(`${folder}/`))
      const sources = preferring(under, (source) => folderOf(source) === folder)
      const distinct = new Map(sources.flatMap((source) => this.own(source) ?? []).map((each) => [each.key, each]))
      const includePaths = [...distinct.values()].flatMap((each) => each.includePaths)
      return { key: `${this.path}\0${folder}`, includePaths, isBorrowed: true }
    })
  }

  private includePathOf({ json, start }: Command): IncludePath | undefined {
    const words = json.arguments ? asStrings(json.arguments) : asStrings(json.command).flatMap(shellWords)
    if (words.some((word) => word.startsWith("@"))) return undefined // the rest is in a response file
    const takesSlashes = words.slice(0, 2).some((word) => MICROSOFT_COMPILER.test(word))
    const flags = words.map((word) => (takesSlashes ? word.replace(/^\//, "-") : word))
    const [quoted = [], plain = [], ...later] = OPTIONS.map((option) =>
      flags.flatMap((flag, at) => {
        const joined = option.exec(flag)?.[1]
        return joined === undefined ? [] : (this.inProject(pathFrom(start, joined || (words[at + 1] ?? ""))) ?? [])
      }),
    )
    // A folder that is also given as a system's keeps that later place.
    const system = later.flat()
    const isEarly = (folder: string): boolean => !system.includes(folder)
    return { quoted: quoted.filter(isEarly), angled: [...plain.filter(isEarly), ...system] }
  }

  /** Nothing if it lies outside. */
  private inProject(path: string): string | undefined {
    if (!posix.isAbsolute(path)) return path
    return this.root !== undefined && `${path}/`.startsWith(this.root) ? path.slice(this.root.length) : undefined
  }
}

function pathFrom(start: string, written: string): string {
  const path = written.replaceAll("\\", "/").replace(/^[A-Za-z]:/, "")
  return posix.isAbsolute(path) ? joinPath(path) || "/" : joinPath(start, path)
}

/** The one that most of a sample agree on. A downloaded library's `src/main.c` is not the project's. */
function commonRoot(commands: Command[], workspace: Workspace): string | undefined {
  const step = Math.ceil(commands.length / ROOT_SAMPLE)
  const roots = commands.flatMap(({ source }, at) => (at % step === 0 && rootOf(source, workspace)) || [])
  const votes = [...Map.groupBy(roots, (root) => root)]
  votes.sort(([one, forOne], [other, forOther]) => forOther.length - forOne.length || one.length - other.length)
  return votes[0]?.[0]
}

/** What is left of an absolute path without its longest ending that is a file of the project. */
function rootOf(path: string, workspace: Workspace): string | undefined {
  if (!posix.isAbsolute(path)) return undefined
  const namesakes = workspace.named(baseName(path))
  const slash = path.matchAll(/\//g).find(({ index }) => namesakes.includes(path.slice(index + 1)))
  return slash && path.slice(0, slash.index + 1)
}
