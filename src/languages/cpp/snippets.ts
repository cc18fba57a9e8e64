// Reads the few kinds of declaration that macros expand to. The grammar cannot: a macro's text is in one file and its
// arguments in another, so they first meet while names are resolved. `const T& size() const { … }` gives a function
// named `size` that returns a `T`.
import { builtin, type Expr, instance, member, UNKNOWN } from "../../ir/expr"
import { isWord } from "../c/tokens"
import { CPP_WORDS } from "../c/words"
import { STANDARD_TEMPLATES } from "./prelude"
import { constant, pointerTo } from "./qualifiers"

export interface Snippet {
  kind: "type" | "function" | "field"
  name: string
  /** The tokens of what it is, holds or returns. */
  type: string[]
}

const TOKEN = /\/\*[\s\S]*?\*\/|"(?:[^"\\\n]|\\.)*"|[\w$]+|::|##|\.\.\.|[^\s\\]/g
const ACCESS = new Set(["public", "protected", "private"])
const BRACKETS = new Map([
  ["(", 1],
  ["[", 1],
  ["{", 1],
  [")", -1],
  ["]", -1],
  ["}", -1],
])

export const tokensOf = (text: string): string[] => text.match(TOKEN)?.filter((token) => !token.startsWith("/*")) ?? []

/** The index of the bracket that closes the one at `open`, or else the length. */
export function closerOf(tokens: string[], open: number): number {
  let depth = 0
  for (let at = open; at < tokens.length; at++) {
    depth += BRACKETS.get(tokens[at] ?? "") ?? 0
    if (depth === 0) return at
  }
  return tokens.length
}

/** Splits at the commas outside brackets. The preprocessor does not count `<…>` among those. */
export function splitList(tokens: string[], { inAngles = false } = {}): string[][] {
  const items: string[][] = [[]]
  let depth = 0
  for (const token of tokens) {
    depth += BRACKETS.get(token) ?? 0
    if (inAngles) depth += Number(token === "<") - Number(token === ">")
    if (token === "," && depth === 0) items.push([])
    else items.at(-1)?.push(token)
  }
  return items
}

/** The tokens of each declaration, up to its body or its semicolon. `NAME(…)` with no type before it is one too. */
export function statementsIn(tokens: string[]): string[][] {
  const statements: string[][] = []
  let start = 0
  for (let at = 0; at <= tokens.length; at++) {
    const token = tokens[at] ?? ";"
    const end = at
    if (token === "(" || token === "{") at = closerOf(tokens, at)
    const isMacro = token === "(" && end === start + 1 && /^[A-Z\d_]+$/.test(tokens[start] ?? "")
    const isLabel = token === ":" && ACCESS.has(tokens[start] ?? "")
    if (isMacro) statements.push(tokens.slice(start, at + 1))
    else if (token === ";" || token === "{") statements.push(tokens.slice(start, end))
    else if (!isLabel) continue
    start = at + 1
  }
  return statements
}

export function snippetOf(statement: string[]): Snippet | undefined {
  const [first, second = ""] = statement
  if (first === "using")
    return statement[2] === "=" ? { kind: "type", name: second, type: statement.slice(3) } : undefined
  if (first === "friend" || first === "template" || statement.includes("operator")) return undefined
  const stop = statement.findIndex((token) => token === "(" || token === "=" || token === "[")
  const head = stop < 0 ? statement : statement.slice(0, stop)
  const name = head.at(-1)
  const type = head.slice(0, -1)
  if (!isWord(name) || CPP_WORDS.has(name) || type.at(-1) === "::" || type.at(-1) === "~") return undefined
  if (type.every(isDecoration)) return undefined
  if (first === "typedef") return stop < 0 ? { kind: "type", name, type } : undefined
  return { kind: statement[stop] === "(" ? "function" : "field", name, type }
}

function isDecoration(token: string): boolean {
  const kind = CPP_WORDS.get(token)
  return kind === "specifier" || kind === "tag" || token === "&" || token === "*"
}

/** The type that the tokens spell, with its names looked up from `scope`. */
export function typeOf(tokens: string[], scope: number): Expr {
  const open = tokens.indexOf("<")
  const close = tokens.lastIndexOf(">")
  const outer = open < 0 ? tokens : [...tokens.slice(0, open), ...tokens.slice(close + 1)]
  if (close < open || (open >= 0 && tokens[close + 1] === "::")) return UNKNOWN
  const args = open < 0 ? [] : splitList(tokens.slice(open + 1, close), { inAngles: true })
  const path = outer
    .filter((token) => !isDecoration(token))
    .join(" ")
    .split(" :: ")
  const named = namedType(
    path,
    args.map((argument) => typeOf(argument, scope)),
    scope,
  )
  const type = outer.includes("const") ? constant(named) : named
  return outer.filter((token) => token === "*").reduce(pointerTo, type)
}

function namedType([first = "", ...rest]: string[], items: Expr[], scope: number): Expr {
  const last = rest.at(-1) ?? first
  if (first === "std") return builtin(last, ...(STANDARD_TEMPLATES.has(last) ? items : []))
  if (CPP_WORDS.has(first) || first.includes(" ")) return first === "auto" ? UNKNOWN : builtin(first)
  return instance(rest.reduce(member, { k: "name", name: first, scope }), items)
}
