// The templates of Django and Jinja, which are alike enough for one reader. Macros and blocks are symbols, and
// `extends`, `include` and `import` are imports.
import { call, type Expr, elementOf, member, record, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, type SymbolKind } from "../../ir/facts"
import { extendOver, type FactsBuilder } from "../../lower/builder"
import { wordSet } from "../../platform/lists"
import type { Range } from "../../syntax/translation"
import { ExpressionReader } from "./expressions"
import { readLinks } from "./links"
import { asking, Key, offer } from "./offers"
import { endOf, groupsIn, matchFrom, nodeAt, offsetOf, split } from "./scan"

/** Starts the specifier of a library that `{% load %}` names. */
export const LIBRARY = "load "
/** The binding by which a file says that it loads a library, or one name from it. */
export const loading = (library: string, name = "*"): string => `#load ${name} ${library}`

const KEYWORDS = wordSet(
  "and or not in is if else as with without only context ignore missing recursive reversed silent by from true false none True False None loop forloop block super caller",
)
/** The engines' own tags that take expressions, or nothing. */
const BUILT_IN = wordSet(`
  if elif else empty do print autoescape csrf_token cycle debug firstof ifchanged lorem now regroup resetcycle spaceless
  url widthratio static translate plural pluralize break continue`)
const OPENING = /\{[{%#]/g
const IN_TAG = /(?<!\w)(?:"[^"\n]{0,200}"|'[^'\n]{0,200}')|\{[{%]?|%?\}/g
const STATEMENT = /^[-+]?\s*(\w+)([\s\S]*)$/d
const NAMES = /[A-Za-z_][\w.]*/dg
const PATH = /^\s*["']([^"'\n]+)["']([\s\S]*)$/d

export function readJinja(facts: FactsBuilder): void {
  new JinjaReader(facts).read()
}

/** Jinja looks for a tag's end outside its strings and braces. If those do not close, it is the first, as in Django. */
function endOfTag(source: string, start: number, closing: string): number {
  const next = (at: number): RegExpExecArray | null => (closing === "#}" ? null : matchFrom(IN_TAG, source, at))
  let depth = 0
  for (let token = next(start); token && !/^\{[{%]/.test(token[0]); token = next(endOf(token))) {
    if (depth === 0 && source.startsWith(closing, token.index)) return token.index
    if (token[0] === "{") depth++
    else if (token[0] === "}") depth--
  }
  return offsetOf(closing, source, start)
}

class JinjaReader {
  private readonly source: string
  private readonly reader: ExpressionReader
  /** The tags that have opened a scope, with the symbol that each is. */
  private readonly open: { tag: string; decl?: Declared }[] = []
  private extended: Range | undefined

  constructor(private readonly facts: FactsBuilder) {
    this.source = facts.source
    this.reader = new ExpressionReader(facts, {
      keywords: KEYWORDS,
      name: (name) => ({ k: "name", name, scope: -1 }),
      filter: (name) => asking(Key.filter(name)),
      test: (name) => asking(Key.test(name)),
    })
  }

  read(): void {
    const { source, reader } = this
    let at = 0
    for (let mark = matchFrom(OPENING, source, at); mark; mark = matchFrom(OPENING, source, at)) {
      const closing = mark[0] === "{{" ? "}}" : `${mark[0][1]}}`
      const inside = { start: endOf(mark), end: endOfTag(source, endOf(mark), closing) }
      at = Math.min(inside.end + closing.length, source.length)
      const whole = { start: mark.index, end: at }
      if (mark[0] !== "{#") readLinks(this.facts, inside)
      if (mark[0] === "{#") reader.comment(whole)
      else if (mark[0] === "{{") reader.read(inside)
      else at = this.statement(inside, whole)
    }
    // What a template sets outside its blocks, the one that it extends sees.
    this.passOn(this.extended, reader.bound())
    reader.markText()
  }

  /** Returns where the template goes on. */
  private statement(inside: Range, whole: Range): number {
    const [name, rest] = groupsIn(this.source, inside, STATEMENT)
    if (!name || !rest) return whole.end
    const tag = this.textOf(name)
    if (tag === "comment" || tag === "raw" || tag === "verbatim") {
      const end =
        matchFrom(new RegExp(`\\{%[-+]?\\s*end${tag}\\b`, "g"), this.source, whole.end)?.index ?? this.source.length
      if (tag === "comment") this.reader.comment({ start: whole.start, end })
      return end
    }
    if (tag.startsWith("end")) this.close(tag.slice("end".length), whole)
    else if (!this.structure(tag, rest, whole)) {
      if (!BUILT_IN.has(tag)) this.reader.occur(name, "call", call(asking(Key.tag(tag)), []))
      const [args = rest, alias] = groupsIn(this.source, rest, /^([\s\S]*)\sas\s+(\w+)\s*$/d)
      this.reader.read(args)
      this.reader.bind(alias)
    }
    return whole.end
  }

  /** Reads a tag that declares, binds or imports, and says whether it was one. */
  private structure(tag: string, rest: Range, whole: Range): boolean {
    const { source, reader } = this
    switch (tag) {
      case "for": {
        const [targets, items, filter] = groupsIn(source, rest, /^([\s\S]*?)\sin\s([\s\S]*?)(\sif\s[\s\S]*)?$/d)
        const element = elementOf(reader.read(items))
        this.enter(tag)
        this.bindAll(targets, element)
        reader.read(filter)
        return true
      }
      case "set": {
        const [targets = rest, value] = groupsIn(source, rest, /^([^=]*)=([\s\S]*)$/d)
        this.bindAll(targets, reader.read(value))
        return true
      }
      case "with":
      case "trans":
      case "blocktrans":
      case "blocktranslate":
        this.withTag(tag, rest)
        return true
      case "macro": {
        const [name, parameters] = groupsIn(source, rest, /^\s*(\w+)\s*\(([\s\S]*)\)/d)
        this.enter(tag, this.declare(name, "macro", whole))
        this.bindParameters(parameters)
        return true
      }
      case "call": {
        const [parameters, callee] = groupsIn(source, rest, /^\s*(?:\(([^)]*)\))?([\s\S]*)$/d)
        reader.read(callee)
        this.enter(tag)
        this.bindParameters(parameters)
        return true
      }
      case "block":
        this.enter(tag, this.declare(groupsIn(source, rest, /^\s*([\w-]+)/d)[0], "section", whole))
        return true
      case "filter": {
        const [name, more] = groupsIn(source, rest, /^\s*(\w+)([\s\S]*)$/d)
        if (name) reader.occur(name, "call", call(asking(Key.filter(this.textOf(name))), [UNKNOWN]))
        reader.read(more)
        return true
      }
      case "load":
        this.load(rest)
        return true
      default:
        return /^(extends|include|import|from)$/.test(tag) && this.importTag(tag, rest)
    }
  }

  /** `with total=cart.total`, or `with cart.total as total`. */
  private withTag(tag: string, rest: Range): void {
    const [value = rest, alias] = groupsIn(this.source, rest, /^([\s\S]*)\sas\s+(\w+)\s*$/d)
    const assigned = this.assignmentsIn(rest)
    const aliased = assigned.length === 0 ? this.reader.read(value) : UNKNOWN
    // Django's `{% trans "Text" as name %}` has no end.
    if (tag !== "trans" || assigned.length > 0) this.enter(tag)
    this.reader.bind(alias, aliased)
    for (const [name, held] of assigned) this.reader.bind(name, held)
  }

  /** Reads `one=value other=value`. */
  private assignmentsIn(rest: Range): [name: Range, value: Expr][] {
    const names = this.namesIn(rest).filter(({ end }) => matchFrom(/\s*=(?!=)/y, this.source, end))
    return names.map((name, at) => {
      const start = offsetOf("=", this.source, name.end) + 1
      return [name, this.reader.read({ start, end: names[at + 1]?.start ?? rest.end })]
    })
  }

  /** An included template sees what is bound where it stands, and what `with` adds. */
  private include(path: Range, after: Range): void {
    const added = this.assignmentsIn(after).map(([name, value]) => [this.textOf(name), value] as const)
    const isAlone = /\b(only|without context)\s*-?$/.test(this.textOf(after))
    this.passOn(path, new Map([...(isAlone ? [] : this.reader.bound()), ...added]))
  }

  private passOn(template: Range | undefined, names: Map<string, Expr>): void {
    if (!template) return
    const context = record([...names.keys()], [...names.values()])
    offer(this.facts, nodeAt(this.facts, template), Key.context(this.textOf(template)), context, -1)
  }

  private importTag(tag: string, rest: Range): true {
    const { facts, reader } = this
    const [path, after = rest] = groupsIn(this.source, rest, PATH)
    const module: Expr = path ? { k: "module", name: this.textOf(path), scope: -1 } : UNKNOWN
    if (path) facts.import(nodeAt(facts, path), module)
    const bind = (name: Range | undefined, value: Expr): void => {
      if (name) facts.bindings.push({ name: this.textOf(name), value, scope: -1, visible: "inside" })
    }
    if (tag === "import") bind(groupsIn(this.source, after, /\bas\s+(\w+)/d)[0], module)
    else if (tag === "from") {
      for (const part of split(this.source, after, ",")) {
        const [name, alias] = groupsIn(this.source, part, /^\s*(?:import\s+)?(\w+)(?:\s+as\s+(\w+))?/d)
        if (name) bind(alias ?? name, reader.occur(name, "import", member(module, this.textOf(name))).target)
      }
    } else if (path && tag === "include") this.include(path, after)
    else if (path) this.extended = path
    else reader.read(after)
    return true
  }

  /** `load one other`, or `load name from library`. */
  private load(rest: Range): void {
    const { facts } = this
    const words = this.namesIn(rest).map((name) => this.textOf(name))
    const isSelective = words.at(-2) === "from"
    for (const library of isSelective ? words.slice(-1) : words) {
      facts.import(nodeAt(facts, rest), { k: "module", name: LIBRARY + library, scope: -1 })
      for (const name of isSelective ? words.slice(0, -2) : [undefined]) {
        facts.bindings.push({ name: loading(library, name), value: UNKNOWN, scope: -1, visible: "inside" })
      }
    }
  }

  private declare(name: Range | undefined, kind: SymbolKind, whole: Range): Declared | undefined {
    const { facts } = this
    if (!name) return undefined
    const flags = kind === "macro" ? Flag.exported : Flag.anonymous
    const signature = this.textOf(whole)
      .replace(/^\{%[-+]?|[-+]?%\}$/g, "")
      .replace(/\s+/g, " ")
      .trim()
    // A macro inside a block is still found from the whole file.
    const parent = kind === "macro" ? -1 : undefined
    const decl = facts.declare(nodeAt(facts, whole), nodeAt(facts, name), kind, {
      flags,
      signature,
      parent,
      isUnnamed: true,
    })
    this.reader.occur(name, "declare", { k: "decl", index: decl.index })
    return decl
  }

  private enter(tag: string, decl?: Declared): void {
    this.open.push({ tag, decl })
    this.reader.enter()
    if (decl) this.facts.scope = decl.index
  }

  private close(tag: string, whole: Range): void {
    const top = this.open.at(-1)
    if (top?.tag !== tag) return
    this.open.pop()
    this.reader.leave()
    if (!top.decl) return
    extendOver(top.decl, nodeAt(this.facts, whole))
    this.facts.scope = this.open.findLast(({ decl }) => decl)?.decl?.index ?? -1
  }

  private bindAll(targets: Range | undefined, value: Expr): void {
    const names = targets ? this.namesIn(targets) : []
    for (const name of names) this.reader.bind(name, names.length === 1 ? value : UNKNOWN)
  }

  private bindParameters(list: Range | undefined): void {
    for (const parameter of list ? split(this.source, list, ",") : []) {
      const [name, fallback] = groupsIn(this.source, parameter, /^\s*(\w+)([\s\S]*)$/d)
      this.reader.read(fallback)
      this.reader.bind(name)
    }
  }

  private namesIn(range: Range): Range[] {
    return Array.from(this.textOf(range).matchAll(NAMES), ({ 0: name, index }) => {
      const start = range.start + index
      return { start, end: start + name.length }
    })
  }

  private textOf({ start, end }: Range): string {
    return this.source.slice(start, end)
  }
}
