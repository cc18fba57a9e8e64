import { type AST, getStaticTOMLValue, parseTOML } from "toml-eslint-parser"
import { type Config, type Format, isObject, lineEnd, type Path, splice } from "./format"

const OPTIONS = { tomlVersion: "1.1" } as const

export const toml: Format = {
  parse: (text) => getStaticTOMLValue(parseTOML(text, OPTIONS)) as Config,

  set(text, path, value) {
    const eol = lineEnd(text)
    const rest = toml.remove(text, path)
    const blankLine = rest.endsWith("\n") ? eol : eol + eol
    const gap = rest === "" ? "" : blankLine
    return rest + gap + [`[${path.map(renderKey).join(".")}]`, ...renderPairs(value), ""].join(eol)
  },

  remove(text, path) {
    const doomed = statementsOf(text).filter((statement) => path.every((key, at) => statement.path[at] === key))
    return doomed.reduceRight((rest, { start, end }) => splice(rest, start, end), text)
  },
}

interface Statement {
  path: Path
  start: number
  end: number
}

/** Each header and each pair, with its whole lines. A header takes the blank line above it, but no comment. */
function statementsOf(text: string): Statement[] {
  const lineStart = (offset: number): number => text.slice(0, offset).lastIndexOf("\n") + 1
  const nextLine = (offset: number): number => text.indexOf("\n", offset) + 1 || text.length
  const pair = (table: Path, { key, range }: AST.TOMLKeyValue): Statement => ({
    path: [...table, ...getStaticTOMLValue(key)],
    start: lineStart(range[0]),
    end: nextLine(range[1]),
  })
  return parseTOML(text, OPTIONS).body[0].body.flatMap((node) => {
    if (node.type === "TOMLKeyValue") return pair([], node)
    const start = text.slice(0, lineStart(node.range[0])).replace(/(?<=\n)\r?\n$/, "").length
    const header = { path: node.resolvedKey, start, end: nextLine(node.key.range[1]) }
    return [header, ...node.body.map((member) => pair(node.resolvedKey, member))]
  })
}

function renderPairs(table: Config): string[] {
  return Object.entries(table).map(([key, value]) => `${renderKey(key)} = ${renderValue(value)}`)
}

function renderKey(key: string | number): string {
  return /^[\w-]+$/.test(String(key)) ? String(key) : JSON.stringify(key)
}

function renderValue(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(renderValue).join(", ")}]`
  return isObject(value) ? `{ ${renderPairs(value).join(", ")} }` : JSON.stringify(value)
}
