export interface Directive {
  /** Such as `define`. What an `#if 0` switches off counts as part of it, and an `#else` that ends that is an `if`. */
  name: string
  start: number
  /** Where the text after its name starts. */
  rest: number
  end: number
}

const NAME = /#[ \t]*(\w*)/y
const LINE_PART = /[^\n\\/"]+|\\\r?\n|\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\[\s\S])*"|[^\n]/y
const NEVER = /[ \t]*\(?(?:0|false)\)?[ \t]*(?:\/[/*]|\r?\n)/y
const CONDITIONAL = /^[ \t]*#[ \t]*(if|el|endif)/gm

/** The preprocessor directive whose `#` is at `start`, with its continuation lines. */
export function readDirective(source: string, start: number): Directive {
  NAME.lastIndex = start
  const name = NAME.exec(source)?.[1] ?? ""
  const rest = NAME.lastIndex
  NEVER.lastIndex = rest
  if (name !== "if" || !NEVER.test(source)) return { name, start, rest, end: endOfLine(source, rest) }
  CONDITIONAL.lastIndex = rest
  for (let depth = 0, found = CONDITIONAL.exec(source); found; found = CONDITIONAL.exec(source)) {
    const end = endOfLine(source, CONDITIONAL.lastIndex)
    if (found[1] === "if") depth++
    else if (depth === 0) return { name: found[1] === "el" ? "if" : "", start, rest, end }
    else if (found[1] === "endif") depth--
  }
  return { name: "", start, rest, end: source.length }
}

function endOfLine(source: string, start: number): number {
  let end = start
  LINE_PART.lastIndex = start
  while (LINE_PART.test(source)) end = LINE_PART.lastIndex
  return end
}

const MIN_DEFINES = 1000
const DEFINES_PER_STATEMENT = 10

/** Register maps and other generated tables, which would fill the index with constants. */
export function declineDefineTable(source: string): string | undefined {
  const defines = occurrences(source, "#define")
  const isTable = defines >= MIN_DEFINES && defines > occurrences(source, ";") * DEFINES_PER_STATEMENT
  return isTable ? `a table of ${defines} #defines` : undefined
}

function occurrences(source: string, text: string): number {
  let count = 0
  for (let at = source.indexOf(text); at >= 0; at = source.indexOf(text, at + 1)) count++
  return count
}
