// A native profiler names a function as its linker does, with type arguments, parameters and return type:
//   std::vector<int> ns::Oven<Pot<int> >::fire<int>(int, char const*) const
//   <&mut kiln::Oven<T> as core::fmt::Display>::fmt::{{closure}}::h0123456789abcdef
// This finds the function's own name in that, and whatever tells it from its namesakes.

export interface LinkerName {
  name: string
  /** The modules and types around it, outermost first. */
  path: string[]
  /** The path of the trait whose method it is. */
  trait?: string[]
  /** How many parameters it has, where they are spelled out. */
  parameters?: number
  /** The frame is an unnamed function inside the named one. */
  isClosure: boolean
}

/** A word, a mark, or a bracket with all that it encloses. */
type Token = string | Group
interface Group {
  bracket: string
  tokens: Token[]
}

const OPERATOR = String.raw`\boperator(?:\(\)|\[\]|[-+*/%^&|~!=<>,]{1,3}| [\w ]+(?:\[\])?(?=\())`
const TOKEN = new RegExp(String.raw`${OPERATOR}|->|::|[\p{L}\p{N}_$~#'-]+|.`, "gsu")
const WORD = /^[\p{L}\p{N}_$~]/u
const CLOSERS = new Map(Object.entries({ "<": ">", "(": ")", "[": "]", "{": "}" }))
const SEPARATORS = ["::", ".", "/"]
/** What profilers and optimizers add: a module, an offset, Rust's hash, a symbol's version, a clone's suffix. */
const DECORATIONS = [
  /^[^`]*`/,
  /\+0x[0-9a-f]+$/,
  /@.*$/,
  /\.(?:(?:isra|part|constprop|cold|llvm|lto_priv)(?:\.\d+)?\.?)+$/,
  /::h[0-9a-f]{16}$/,
  /-fm$/,
]
const RUST_ESCAPES = new Map(Object.entries({ LT: "<", GT: ">", LP: "(", RP: ")", C: ",", RF: "&", BP: "*", SP: "@" }))
/** Go's `func1`, and clang's `$_0` and `'lambda'`. Rust and gcc write a closure in braces. */
const CLOSURE_WORD = /^(?:(?:func|gowrap|deferwrap)\d+|\$_\d+|'lambda\d*')$/
const CLOSURE_IN_BRACES = /^(?:closure|lambda|async|shim)/
const MAX_LENGTH = 8192
const MAX_DEPTH = 64

export function parseLinkerName(written: string): LinkerName {
  const bare = DECORATIONS.reduce((text, decoration) => text.replace(decoration, ""), written.slice(0, MAX_LENGTH))
  const { path, ...rest } = readPath(tokenize(unescapeRust(bare)))
  return { name: path.at(-1) ?? "", path: path.slice(0, -1), ...rest }
}

/** How many parameters a function's signature has. */
export function countParameters(signature: string): number | undefined {
  return parseLinkerName(signature).parameters
}

/** Older versions of perf leave `<T as U>` as `_$LT$T$u20$as$u20$U$GT$`. */
function unescapeRust(name: string): string {
  const text = name.replace(/_?\$(?:([A-Z]{1,2})|u([0-9a-f]{2}))\$/g, (whole, letters, hex) => {
    return hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (RUST_ESCAPES.get(letters) ?? whole)
  })
  return text === name ? name : text.replaceAll("..", "::")
}

function tokenize(text: string): Token[] {
  const outermost: Group = { bracket: "", tokens: [] }
  const outer: Group[] = []
  let current = outermost
  for (const token of text.match(TOKEN) ?? []) {
    if (CLOSERS.has(token) && outer.length < MAX_DEPTH) {
      const group: Group = { bracket: token, tokens: [] }
      current.tokens.push(group)
      outer.push(current)
      current = group
    } else if (token === CLOSERS.get(current.bracket)) current = outer.pop() ?? outermost
    else current.tokens.push(token)
  }
  return outermost.tokens
}

function readPath(tokens: Token[]): Omit<LinkerName, "name"> {
  const found: Omit<LinkerName, "name"> = { path: [], isClosure: false }
  let previous: Token = "::"
  for (const token of tokens) {
    const startsPart = typeof previous === "string" && SEPARATORS.includes(previous)
    if (startsPart && found.path.length > 0 && isClosure(token)) return { ...found, isClosure: true }
    if (typeof token !== "string") {
      if (startsPart) Object.assign(found, readQualifier(token, found.path))
      else if (token.bracket === "(") found.parameters = countItems(token)
    } else if (WORD.test(token)) {
      // What came before a blank was a return type, and what follows the parameters is `const` or the like.
      if (startsPart) found.path.push(token)
      else if (found.parameters === undefined) found.path = [token]
    }
    previous = token
  }
  return found
}

/** A bracket in the place of a name: `<T as U>`, `<impl U for T>`, Go's `(*T)`, Java's `<init>`, or type arguments. */
function readQualifier({ bracket, tokens }: Group, before: string[]): Partial<LinkerName> {
  if (bracket === "(") return { path: tokens[0] === "anonymous" ? before : [...before, ...typePath(tokens)] }
  if (bracket !== "<") return {}
  if (tokens.length === 1 && tokens[0] === "init") return { path: [...before, ...before.slice(-1)] }
  if (tokens[0] === "impl") {
    const at = tokens.indexOf("for")
    return {
      path: typePath(tokens.slice(Math.max(at, 0) + 1)),
      trait: at > 0 ? typePath(tokens.slice(1, at)) : undefined,
    }
  }
  if (before.length > 0) return {}
  const at = tokens.indexOf("as")
  if (at < 0) return { path: typePath(tokens) }
  return { path: typePath(tokens.slice(0, at)), trait: typePath(tokens.slice(at + 1)) }
}

/** `&mut kiln::Pot<T>` gives kiln, Pot. An array or a tuple has no name. */
function typePath(tokens: Token[]): string[] {
  return readPath(tokens.filter((token) => typeof token === "string")).path
}

function isClosure(token: Token): boolean {
  if (typeof token === "string") return CLOSURE_WORD.test(token)
  const [first = ""] = token.tokens
  return token.bracket === "{" && (typeof first === "string" ? CLOSURE_IN_BRACES.test(first) : isClosure(first))
}

function countItems({ tokens }: Group): number {
  const items = tokens.filter((token) => token !== " ")
  const isEmpty = items.length === 0 || (items.length === 1 && items[0] === "void")
  return isEmpty ? 0 : items.filter((token) => token === ",").length + 1
}
