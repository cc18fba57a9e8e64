// Agents bring argument names from the tools that they know: `query` for `pattern`, `-i`, `head_limit`. These are
// understood, and left out of the tool list. A tool's own argument always wins, and what fits nothing is reported as
// ignored.

import type { Tool } from "./define"

type Given = Map<string, unknown>

/** Each of our arguments, and what others call it, in snake case. A name goes to the first that the tool has free. */
const ALIASES: [own: string, others: string[]][] = [
  ["pattern", ["query", "q", "text", "search", "search_term", "substring_pattern", "name"]],
  ["query", ["q", "name", "symbol", "symbol_name", "pattern", "question", "text", "search"]],
  ["symbol", ["name", "symbol_name", "function_name", "qualified_name", "function", "target", "query", "file"]],
  ["targets", ["target", "symbol", "symbols", "name", "names", "qualified_name", "query", "files", "paths"]],
  ["targets", ["file", "file_path", "path"]],
  ["sql", ["query"]],
  ["path", ["file", "file_path", "paths", "dir", "dir_path", "directory", "folder", "relative_path"]],
  ["ignore_case", ["-i", "i", "case_insensitive"]],
  ["word", ["-w", "whole_word", "word_regexp"]],
  ["regex", ["-e", "is_regex", "is_regexp", "use_regex"]],
  ["output", ["output_mode"]],
  ["kind", ["type", "label"]],
  ["relation", ["direction"]],
  ["depth", ["max_depth"]],
  ["limit", ["head_limit", "max_results"]],
  ["project", ["project_path", "repo_path", "repo", "cwd"]],
]

const VALUES = new Map([
  ["output content", "lines"],
  ["output files_with_matches", "files"],
  ["relation inbound", "callers"],
  ["relation incoming", "callers"],
  ["relation outbound", "callees"],
  ["relation outgoing", "callees"],
])

const OPPOSITES = [
  ["ignore_case", "case_sensitive"],
  ["regex", "fixed_strings"],
] as const

/** The arguments under the tool's own names. A tool that writes takes no guesses. */
export function withOwnNames(tool: Tool, raw: Record<string, unknown>): Record<string, unknown> {
  const has = (name: string): boolean => Object.hasOwn(tool.input, name)
  if (tool.kind === "writer") return raw
  const own: Given = new Map(Object.entries(raw).filter(([name, value]) => has(name) && value !== null))
  const written = Object.keys(raw).filter((name) => !has(name))
  const foreign: Given = new Map(written.map((name) => [snakeCase(name), raw[name]]))
  const isFree = (name: string): boolean => has(name) && (own.get(name) ?? "") === ""
  for (const name of foreign.keys()) if (isFree(name)) own.set(name, take(foreign, [name]))
  if (isFree("targets")) joinPlace(foreign, ["name", "symbol"])
  if (has("symbol")) joinFileToSymbol(own, foreign)
  for (const [name, others] of ALIASES) {
    const value = isFree(name) ? take(foreign, others) : undefined
    if (value !== undefined) own.set(name, value)
  }
  for (const [name, opposite] of OPPOSITES) {
    if (isFree(name) && foreign.has(opposite)) own.set(name, String(take(foreign, [opposite])) === "false")
  }
  if (isFree("context")) takeContext(own, foreign)
  if (has("path")) takeGlob(own, foreign)
  for (const [name, value] of own) if (typeof value === "string") own.set(name, VALUES.get(`${name} ${value}`) ?? value)
  // Line numbers are always shown.
  foreign.delete("-n")
  const unknown = written.filter((name) => foreign.has(snakeCase(name))).map((name) => [name, raw[name]])
  return Object.fromEntries([...own, ...unknown])
}

function snakeCase(name: string): string {
  return name.replace(/(?<=[a-z])(?:-|(?=[A-Z]))/g, "_").toLowerCase()
}

/** Removes the first of these that has a value, and returns that. */
function take(given: Given, names: string[]): unknown {
  const name = names.find((one) => (given.get(one) ?? "") !== "")
  if (name === undefined) return undefined
  const value = given.get(name)
  given.delete(name)
  return value
}

/** `{file, name}` is the target `file:name`, and `{file, start_line, end_line}` is `file:10-40`. */
function joinPlace(foreign: Given, symbolNames: string[]): void {
  const file = take(foreign, ["file", "file_path", "path"])
  if (file === undefined) return
  const symbol = typeof file === "string" ? take(foreign, symbolNames) : undefined
  const hasRange = typeof file === "string" && !symbol && foreign.has("start_line") && foreign.has("end_line")
  const within = hasRange ? `${take(foreign, ["start_line"])}-${take(foreign, ["end_line"])}` : symbol
  foreign.set("target", within ? `${file}:${within}` : file)
}

/** Beside a symbol, a file says which one is meant. As `path`, it would hide the callers in other files. */
function joinFileToSymbol(own: Given, foreign: Given): void {
  const file = take(foreign, ["file", "file_path", "relative_path"])
  if (file === undefined) return
  const symbol = own.get("symbol") || take(foreign, ["name", "symbol_name", "function_name"])
  own.set("symbol", symbol ? `${file}:${symbol}` : file)
}

/** Lines are shown on both sides, so the larger of `-A` and `-B` covers both. */
function takeContext(own: Given, foreign: Given): void {
  const names = ["-a", "-b", "-c", "before", "after", "context_lines"].filter((name) => foreign.has(name))
  if (names.length > 0) own.set("context", Math.max(...names.map((name) => Number(take(foreign, [name]) ?? 0))))
}

/** A glob beside a folder applies within it. */
function takeGlob(own: Given, foreign: Given): void {
  const glob = take(foreign, ["glob", "include", "include_pattern", "file_pattern"])
  if (glob === undefined) return
  const folder = String(own.get("path") ?? "").replace(/^\.$|\/+$/, "")
  if (!folder) own.set("path", glob)
  else if (String(glob).startsWith("!")) foreign.set("glob", glob)
  else own.set("path", `${folder}/**/${glob}`)
}
