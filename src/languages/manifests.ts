// Manifests are the user's to get wrong, and are often half typed, so nothing here assumes their shape.
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser"
import { isJsonObject } from "../platform/json"
import type { Workspace } from "../resolve/rules"

export type Json = Record<string, unknown>

export const asObject = (value: unknown): Json => (isJsonObject(value) ? value : {})
export const asObjects = (value: unknown): Json[] => [value].flat().filter(isJsonObject)
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string")

/** What lies under a dotted key, such as `tool.setuptools.packages`. */
export function valueAt(table: unknown, key: string): unknown {
  return key.split(".").reduce((inner, part) => asObject(inner)[part], table)
}

export const readJson = reader("json", parse)
export const readToml = reader("toml", Bun.TOML.parse)
export const readYaml = reader("yaml", Bun.YAML.parse)

function reader(format: string, decode: (text: string) => unknown) {
  return (path: string, workspace: Workspace): Json | undefined =>
    workspace.memo(`${format} ${path}`, () => {
      const text = workspace.manifest(path)
      try {
        return text === undefined ? undefined : asObject(decode(text))
      } catch {
        return {} // the indexer reports it, through `checkManifest`
      }
    })
}

/** Throws unless the text is JSON, with or without comments. */
export function checkJson(text: string): void {
  const errors: ParseError[] = []
  parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (!first) return
  throw new SyntaxError(`${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split("\n").length}`)
}

const SHELL_WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\.|[^\s"'\\])+/g
const QUOTED = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\([\s"'\\])/g

/** The words of a command line, without their quotes. A backslash that escapes nothing stays, as in a Windows path. */
export function shellWords(line: string): string[] {
  const unquote = (_: string, double?: string, single?: string, escaped?: string): string =>
    double?.replace(/\\(["\\])/g, "$1") ?? single ?? escaped ?? ""
  return (line.match(SHELL_WORD) ?? []).map((word) => word.replace(QUOTED, unquote))
}
