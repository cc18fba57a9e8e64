// What a config such as vite.config.ts sets, found without running it. A value is known if it is made of literals,
// constants, one-line helpers and Node's path functions, as in `const at = (dir) => path.resolve(__dirname, dir)` and
// `alias: { "@": at("src") }`. Anything else is undefined.
import { posix } from "node:path"
import { firstOf } from "../../platform/lists"
import { folderOf } from "../../platform/paths"
import { type Group, isString, isWord, itemsIn, keyIn, type Token, tokenize } from "./config-tokens"

export type Constant = string | { regex: string } | Constant[] | Map<string, Constant> | undefined

/** Stands for the project's folder in the absolute paths that a config works out. */
export const PROJECT = "/\0"

/** These bound the work on a config, whose constants and helpers may refer to each other. */
const MAX_STEPS = 50_000
const MAX_VALUES = 64
const MAX_NESTING = 32
const MAX_LENGTH = 4096
const MAX_TYPE_TOKENS = 16

/** The tokens from `at` on. */
interface Place {
  tokens: Token[]
  at: number
}

interface Helper {
  params: Token[][]
  body: Place
}

/**
 * A value that is given to a key, inside the keys and calls that `owners` names from the inside out. An object
 * that is assigned to is named with a dot before it.
 */
interface Setting extends Place {
  key: string
  owners: string[]
}

type Locals = Map<string, Constant>

export class ConfigScript {
  private readonly settings: Setting[] = []
  /** Undefined for a name that is given two values. */
  private readonly constants = new Map<string, Place | undefined>()
  private readonly helpers = new Map<string, Helper | undefined>()
  private readonly values = new Map<string, Constant>()
  private steps = 0
  private nesting = 0

  /** `cwd` is the folder in which the tool is taken to run. */
  constructor(
    private readonly path: string,
    private readonly cwd: string,
    text: string,
  ) {
    this.collect(tokenize(text), [])
  }

  /** The values that are set for a key, each with the keys and calls around it. */
  valuesOf(key: string): { value: Constant; owners: string[] }[] {
    return this.settings
      .filter((setting) => setting.key === key)
      .slice(0, MAX_VALUES)
      .map(({ owners, ...place }) => ({ owners, value: this.evaluate(place) }))
  }

  /** What is added to an object one entry at a time: `alias["@"] = src`, `alias.set("@", src)`. */
  entriesAddedTo(owner: string): Map<string, Constant> {
    const added = this.settings.filter(({ owners }) => owners[0] === `.${owner}`)
    return new Map(added.map(({ key, ...place }) => [key, this.evaluate(place)]))
  }

  private collect({ open, items }: Group, owners: string[]): void {
    for (const tokens of items) {
      const key = open === "{" && (tokens.length === 1 || tokens[1] === ":") ? keyIn(tokens[0]) : undefined
      if (key !== undefined) this.settings.push({ key, owners, tokens, at: tokens.length === 1 ? 0 : 2 })
      const around = key === undefined ? owners : [key, ...owners]
      let receiver: Token | undefined
      for (const [at, token] of tokens.entries()) {
        const before = tokens[at - 1]
        if (token === "set" && tokens[at - 3] !== "set") receiver = tokens[at - 2]
        if (token === "const" || token === "let" || token === "var") this.declare({ tokens, at: at + 1 })
        else if (token === "function") this.declareFunction({ tokens, at: at + 1 })
        else if (token === "=") this.assign({ tokens, at })
        else if (token === "set") this.addEntry(receiver, tokens[at + 1])
        else if (typeof token === "object")
          this.collect(token, token.open === "(" && isWord(before) ? [before, ...around] : around)
      }
    }
  }

  private declare({ tokens, at }: Place): void {
    const name = tokens[at]
    if (!isWord(name) || (tokens[at + 1] !== "=" && tokens[at + 1] !== ":")) return
    const value = at + tokens.slice(at, at + MAX_TYPE_TOKENS).indexOf("=") + 1
    if (value === at) return
    this.constants.set(name, this.constants.has(name) ? undefined : { tokens, at: value })
    // A type for the result may stand before the arrow.
    const arrow = tokens.slice(value, value + 4).indexOf("=>")
    const first = tokens[value]
    if (arrow > 0 && first) this.addHelper(name, itemsIn(first, "(") ?? [[first]], { tokens, at: value + arrow + 1 })
  }

  private declareFunction({ tokens, at }: Place): void {
    const [name, params] = [tokens[at], itemsIn(tokens[at + 1], "(")]
    const body = tokens[at + 2] === ":" ? at + 4 : at + 2
    if (isWord(name) && params) this.addHelper(name, params, { tokens, at: body })
  }

  private addHelper(name: string, params: Token[][], body: Place): void {
    const [statement] = itemsIn(body.tokens[body.at], "{") ?? []
    const isKnown = !this.helpers.has(name) && (!statement || statement[0] === "return")
    this.helpers.set(name, isKnown ? { params, body: statement ? { tokens: statement, at: 1 } : body } : undefined)
  }

  /** `owner.key = value` or `owner["key"] = value`, at the `=`. A variable that is given a second value has none. */
  private assign({ tokens, at }: Place): void {
    const [index] = itemsIn(tokens[at - 1], "[") ?? []
    const key = keyIn(index ? index[0] : tokens[at - 1])
    if (key === undefined) return
    if (index || tokens[at - 2] === ".")
      this.settings.push({ key, owners: [`.${tokens[index ? at - 2 : at - 3]}`], tokens, at: at + 1 })
    else if (this.constants.get(key)?.at !== at + 1 || this.constants.get(key)?.tokens !== tokens)
      this.constants.set(key, undefined)
  }

  /** `owner.set("key", value)`, which may be one of a chain. */
  private addEntry(owner: Token | undefined, args: Token | undefined): void {
    const [name, value] = itemsIn(args, "(") ?? []
    const key = isString(name?.[0]) ? keyIn(name[0]) : undefined
    if (key !== undefined && value) this.settings.push({ key, owners: [`.${owner}`], tokens: value, at: 0 })
  }

  private evaluate(place: Place): Constant {
    return this.expression(place, new Map())
  }

  /** While it is worked out it has no value, which ends a cycle. */
  private constant(name: string): Constant {
    const place = this.constants.get(name)
    if (place && !this.values.has(name)) this.values.set(name, undefined).set(name, this.evaluate(place))
    return this.values.get(name)
  }

  /** Operands joined by `+`. A word after them starts a cast or another statement. */
  private expression({ tokens, at }: Place, locals: Locals): Constant {
    if (++this.steps > MAX_STEPS || this.nesting === MAX_NESTING) return undefined
    this.nesting++
    const cursor = { tokens, at }
    let value = this.operand(cursor, locals)
    while (tokens[cursor.at] === "+") {
      cursor.at++
      const next = this.operand(cursor, locals)
      value = typeof value === "string" && typeof next === "string" ? value + next : undefined
    }
    this.nesting--
    const isWhole = cursor.at >= tokens.length || isWord(tokens[cursor.at])
    return isWhole && sizeOf(value) <= MAX_LENGTH ? value : undefined
  }

  /** Moves the cursor past it. */
  private operand(cursor: Place, locals: Locals): Constant {
    const { tokens } = cursor
    if (tokens[cursor.at] === "new") cursor.at++
    const first = tokens[cursor.at++]
    let value = isWord(first) ? this.reference(first, cursor, locals) : this.literal(first, locals)
    while (tokens[cursor.at] === ".") {
      value = memberOf(value, keyIn(tokens[cursor.at + 1]) ?? "")
      cursor.at += 2
    }
    return value
  }

  /** A dotted name, which may be called. */
  private reference(first: string, cursor: Place, locals: Locals): Constant {
    const { tokens } = cursor
    const members: string[] = []
    for (; tokens[cursor.at] === "."; cursor.at += 2) members.push(keyIn(tokens[cursor.at + 1]) ?? "")
    const name = [first, ...members].join(".")
    const args = itemsIn(tokens[cursor.at], "(")
    if (args) {
      cursor.at++
      return this.call(name, this.list(args, locals))
    }
    const base = locals.has(first) ? locals.get(first) : this.constant(first)
    return members.reduce(memberOf, base) ?? this.global(name)
  }

  private global(name: string): string | undefined {
    if (/^(__dirname|import\.meta\.dir(name)?)$/.test(name)) return posix.join(PROJECT, folderOf(this.path))
    return /^(__filename|import\.meta\.(url|filename))$/.test(name) ? posix.join(PROJECT, this.path) : undefined
  }

  private literal(token: Token | undefined, locals: Locals): Constant {
    if (typeof token === "string") return regexIn(token) ?? (isString(token) ? this.text(token, locals) : undefined)
    const items = itemsIn(token, token?.open ?? "") ?? []
    if (token?.open === "[") return this.list(items, locals)
    if (token?.open === "{") return new Map(items.flatMap((item) => this.properties(item, locals)))
    return items[0] && this.expression({ tokens: items[0], at: 0 }, locals)
  }

  private text(token: string, locals: Locals): string | undefined {
    const body = token.slice(1, -1)
    const pieces = token.startsWith("`") ? body.split(/\$\{([^{}]*)\}/) : [body]
    const values = pieces.map((piece, at) =>
      at % 2 === 0
        ? piece.replace(/\\(.)/g, "$1")
        : this.expression({ tokens: tokenize(piece).items.flat(), at: 0 }, locals),
    )
    return values.every((value) => typeof value === "string") ? values.join("") : undefined
  }

  private list(items: Token[][], locals: Locals): Constant[] {
    return items.flatMap((tokens) => {
      const isSpread = tokens[0] === "..."
      const value = this.expression({ tokens, at: isSpread ? 1 : 0 }, locals)
      return isSpread && Array.isArray(value) ? value : [value]
    })
  }

  private properties(tokens: Token[], locals: Locals): [string, Constant][] {
    const valueAt = (at: number): Constant => this.expression({ tokens, at }, locals)
    if (tokens[0] === "...") {
      const spread = valueAt(1)
      return spread instanceof Map ? [...spread] : []
    }
    const [computed] = itemsIn(tokens[0], "[") ?? []
    const key = computed ? this.expression({ tokens: computed, at: 0 }, locals) : keyIn(tokens[0])
    return typeof key === "string" ? [[key, valueAt(tokens.length === 1 ? 0 : 2)]] : []
  }

  private call(name: string, args: Constant[]): Constant {
    if (this.helpers.has(name)) {
      const helper = this.helpers.get(name)
      return helper && this.expression(helper.body, bound(helper.params, args))
    }
    if (!args.every((arg) => typeof arg === "string")) return undefined
    const [first = "", second = ""] = args
    const cwd = posix.join(PROJECT, this.cwd)
    if (name === "require.resolve" || name === "import.meta.resolve")
      return first.startsWith(".") ? posix.join(PROJECT, folderOf(this.path), first) : first
    switch (name.replace(/.*\./, "")) {
      case "resolve":
        return posix.resolve(cwd, ...args)
      case "join":
        return posix.join(...args)
      case "dirname":
        return posix.dirname(first)
      case "cwd":
        return cwd
      case "URL":
        return posix.join(second.replace(/[^/]*$/, ""), first.replace(/(^|\/)\.\.?$/, "$&/"))
      case "RegExp":
        return { regex: first }
      case "fileURLToPath":
      case "normalize":
      case "normalizePath":
      case "realpathSync":
        return first
      default:
        return undefined
    }
  }
}

function memberOf(value: Constant, name: string): Constant {
  if (value instanceof Map) return value.get(name)
  return name === "pathname" || name === "href" ? value : undefined
}

function sizeOf(value: Constant): number {
  if (value instanceof Map) return value.size
  return typeof value === "string" || Array.isArray(value) ? value.length : 0
}

function regexIn(token: string): Constant {
  return /^\/./.test(token) ? { regex: token.slice(1, token.lastIndexOf("/")) } : undefined
}

function bound(params: Token[][], args: Constant[]): Locals {
  return new Map(
    params.map((param, at) => [firstOf(param, keyIn) ?? "", param[0] === "..." ? args.slice(at) : args[at]]),
  )
}
