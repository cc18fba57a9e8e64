// A manifest says where imports lead. One that does not parse takes edges away from files that are themselves sound,
// so it is listed among the files that are not fully indexed.
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser"
import { messageOf } from "../platform/errors"
import { baseName } from "../platform/paths"

/** Each throws on text that the manifest's readers can make nothing of, or not all. */
const CHECKS: [name: RegExp, check: (text: string) => unknown][] = [
  [/^(package|lerna|[jt]sconfig.*|.*\.[jt]sconfig)\.json$/, checkJson],
  [/^(Cargo|pyproject)\.toml$/, (text) => Bun.TOML.parse(text)],
  [/^(pnpm-workspace|pubspec)\.yaml$/, (text) => Bun.YAML.parse(text)],
  [/^go\.mod$/, checkGoModule],
]
const MAX_CAUSE_LENGTH = 100

export function manifestProblem(path: string, text: string): string | undefined {
  const name = baseName(path)
  // A tsconfig may extend a file of any name.
  const isBaseConfig = name.endsWith(".json") && text.includes('"compilerOptions"')
  const check = isBaseConfig ? checkJson : CHECKS.find(([pattern]) => pattern.test(name))?.[1]
  try {
    check?.(text)
    return undefined
  } catch (error) {
    const cause = messageOf(error).slice(0, MAX_CAUSE_LENGTH).toWellFormed()
    return `a manifest that does not parse (${cause}), so edges through its imports may be missing`
  }
}

function checkJson(text: string): void {
  const errors: ParseError[] = []
  parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
  const [first] = errors
  if (!first) return
  throw new SyntaxError(`${printParseErrorCode(first.error)} on line ${text.slice(0, first.offset).split("\n").length}`)
}

/** An empty one is a usual way to keep a folder out of the module around it. */
function checkGoModule(text: string): void {
  const code = text.replace(/\/\/.*/g, "")
  if (code.trim() !== "" && !/^[ \t]*module[ \t]+"?[^\s"(]/m.test(code)) throw new SyntaxError("it names no module")
}
