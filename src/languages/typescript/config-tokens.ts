// A config script as tokens, nested by their brackets: `f(a, [b])` is `f` and a group of two items. Half-typed text
// still gives a tree.

export type Token = string | Group

export interface Group {
  open: string
  /** What stands between its commas and semicolons. */
  items: Token[][]
}

const COMMENT = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/
const STRING = /"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|`(?:\\[\s\S]|[^`\\])*`?/
const REGEX = /\/(?<=[(,:=[!&|?]\s{0,80}\/)(?:\\.|\[[^\]\n]{0,80}\]|[^/\\\n[]){1,200}\/[a-z]*/
const WORD_OR_SIGN = /[\w$]+|\.\.\.|=>|[=!]==?|\S/
const TOKEN = new RegExp([COMMENT, STRING, REGEX, WORD_OR_SIGN].map(({ source }) => source).join("|"), "g")
/** Brackets past this depth are passed over, which bounds every walk of the tree. */
const MAX_DEPTH = 64

export function tokenize(text: string): Group {
  const whole: Group = { open: "", items: [[]] }
  const open = [whole]
  for (const [token] of text.matchAll(TOKEN)) {
    const group = open.at(-1) ?? whole
    if (/^\/[/*]/.test(token)) continue
    if (token === "," || token === ";") group.items.push([])
    else if (token === ")" || token === "]" || token === "}") open.pop()
    else if (token === "(" || token === "[" || token === "{") {
      const inner: Group = { open: token, items: [[]] }
      if (open.length < MAX_DEPTH) group.items.at(-1)?.push(inner)
      open.push(inner)
    } else group.items.at(-1)?.push(token)
  }
  return whole
}

export const isWord = (token: Token | undefined): token is string => typeof token === "string" && /^[\w$]/.test(token)

export const isString = (token: Token | undefined): token is string =>
  typeof token === "string" && /^["'`]./s.test(token)

/** The items of a token that is a group of this kind, without the empty one after a last comma. */
export function itemsIn(token: Token | undefined, open: string): Token[][] | undefined {
  return typeof token === "object" && token.open === open ? token.items.filter((item) => item.length > 0) : undefined
}

/** A name as it is written for a key, with or without quotes. */
export function keyIn(token: Token | undefined): string | undefined {
  if (isString(token)) return token.slice(1, -1)
  return isWord(token) ? token : undefined
}
