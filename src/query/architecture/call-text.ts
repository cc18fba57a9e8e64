const COMMENT_LINE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(?![[\w])|-- )/

/** A call as written, found by a regex that ends with its opening parenthesis. */
export interface WrittenCall {
  groups: Record<string, string | undefined>
  start: number
  end: number
  args: Argument[]
}

export interface Argument {
  text: string
  start: number
}

const TOKEN = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`|\/\/.*|# .*|\/\*[\s\S]*?\*\/|[()[\]{},]/g

export function callsIn(text: string, opening: RegExp): WrittenCall[] {
  const docstrings = [...text.matchAll(/"""[\s\S]*?"""/g)].map(({ 0: whole, index }) => [index, index + whole.length])
  return [...text.matchAll(opening)]
    .filter(({ index }) => !docstrings.some(([start, end]) => start! < index && index < end!))
    .filter(({ index }) => !COMMENT_LINE.test(text.slice(text.lastIndexOf("\n", index) + 1, index + 2)))
    .map(({ 0: head, index, groups = {} }) => {
      const from = index + head.length
      return { groups, start: index, ...(head.endsWith("(") ? argumentsAt(text, from) : { end: from, args: [] }) }
    })
}

function argumentsAt(text: string, from: number): { end: number; args: Argument[] } {
  const args: Argument[] = []
  const tokens = new RegExp(TOKEN)
  tokens.lastIndex = from
  let [depth, start] = [0, from]
  for (const { 0: token, index } of text.matchAll(tokens)) {
    if ("([{".includes(token)) depth++
    else if (")]}".includes(token)) depth--
    if (depth >= 0 && (depth > 0 || token !== ",")) continue
    const written = text.slice(start, index).replace(/^(\s|\/\/.*|# .*)+/, "")
    if (written) args.push({ text: written.trimEnd(), start: index - written.length })
    start = index + 1
    if (depth < 0) break
  }
  return { end: start, args }
}

/** The content of an argument that is one string literal. */
export function literal(argument: Argument | undefined): string | undefined {
  return argument?.text.match(/^[rf]?(["'`])((?:(?!\1).)*)\1$/)?.[2]
}

export function literals(argument: Argument | undefined): string[] {
  return [...(argument?.text.matchAll(/(["'])(.*?)\1/g) ?? [])].map((match) => match[2]!)
}

/** The value of a `name = value` argument. */
export function keyword({ args }: WrittenCall, names: string): Argument | undefined {
  const head = new RegExp(`^(?:${names})\\s*=\\s*`)
  const found = args.find(({ text }) => head.test(text))
  return found && { text: found.text.replace(head, ""), start: found.start }
}
