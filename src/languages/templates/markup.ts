// Walks HTML as far as templates need: tags, their attributes, and the places in text where code starts.
import { wordSet } from "../../platform/lists"
import type { Range } from "../../syntax/translation"
import { endOf, insideBracket, matchFrom, offsetOf } from "./scan"

/** Its range is that of its name. */
export interface Attribute extends Range {
  name: string
  /** Without its quotes. */
  value: Range | undefined
}

/** Its range is that of its name. */
export interface Tag extends Range {
  name: string
  attributes: Attribute[]
  /** How many elements are open around it. */
  depth: number
}

export interface MarkupVisitor {
  /** What starts code in text. */
  marks: RegExp
  /** Whether braces in a tag hold code, as in Svelte. One that stands alone is an attribute without a name. */
  hasBraces?: boolean
  /** Reads the code that starts with `mark`, and returns where text goes on. */
  code(mark: RegExpExecArray): number
  /** Returns what to do at the element's end, which is given the name in its closing tag if there is one. */
  element(tag: Tag): ((closing?: Range) => void) | undefined
  /** Whether an element's content is no markup, as that of `<script>` is not. */
  isRaw?(tag: Tag): boolean
  raw?(tag: Tag, content: Range): void
  comment(range: Range): void
}

export const VOID_ELEMENTS = wordSet("area base br col embed hr img input link meta source track wbr")
/** Those of HTML and SVG whose names are all in lower case. Any other tag of that kind is a component's. */
export const NATIVE_ELEMENTS = VOID_ELEMENTS.union(
  wordSet(`
  a abbr address animate article aside audio b bdi bdo big blockquote body button canvas caption center circle cite code
  colgroup data datalist dd defs del desc details dfn dialog div dl dt ellipse em fieldset figcaption figure filter font
  footer form g h1 h2 h3 h4 h5 h6 head header hgroup html i iframe image ins kbd label legend li line main map mark
  marker mask math menu metadata meter nav noscript object ol optgroup option output p path pattern picture polygon
  polyline pre progress q rect rp rt ruby s samp script search section select set slot small span stop strong style sub
  summary sup svg switch symbol table tbody td template text textarea tfoot th thead time title tr tspan tt u ul use var
  video view`),
)
const RAW_ELEMENTS = wordSet("script style")
const TAG_START = /<!--|<(\/?)([A-Za-z][\w.:-]*)/
const ATTRIBUTE_NAME = /\s*(?:(\/?>|$)|(\{|[^\s=>/]+|[=/]))/y
const EQUALS = /\s*=\s*/y
const UNQUOTED_VALUE = /[^\s>]*/y

/** Walks `source` from `start` to its end. */
export function walkMarkup(source: string, start: number, visitor: MarkupVisitor): void {
  const next = new RegExp(`${TAG_START.source}|${visitor.marks.source}`, "g")
  const open = new OpenElements()
  let at = start
  for (let match = matchFrom(next, source, at); match; match = matchFrom(next, source, at)) {
    const [mark, slash, name] = match
    const range = { start: endOf(match) - (name?.length ?? 0), end: endOf(match) }
    if (mark === "<!--") {
      at = Math.min(offsetOf("-->", source, range.end) + "-->".length, source.length)
      visitor.comment({ start: match.index, end: at })
    } else if (name === undefined) at = Math.max(visitor.code(match), range.end)
    else if (slash) {
      open.close(name, range)
      at = range.end
    } else {
      const { attributes, after } = attributesFrom(source, range.end, visitor.hasBraces)
      const tag = { ...range, name, attributes, depth: open.depth }
      const isEmpty = source[after - 2] === "/" || VOID_ELEMENTS.has(name)
      const isRaw = !isEmpty && (RAW_ELEMENTS.has(name) || visitor.isRaw?.(tag))
      at = isRaw ? offsetOf(`</${name}`, source, after) : after
      if (isRaw) visitor.raw?.(tag, { start: after, end: at })
      else if (isEmpty) visitor.element(tag)?.()
      else open.push(name, visitor.element(tag))
    }
  }
  open.closeAll()
}

function attributesFrom(source: string, start: number, hasBraces = false): { attributes: Attribute[]; after: number } {
  const attributes: Attribute[] = []
  for (let at = start; ; ) {
    const match = matchFrom(ATTRIBUTE_NAME, source, at)
    const name = match?.[2]
    if (!match || name === undefined) return { attributes, after: match ? endOf(match) : source.length }
    const range = { start: endOf(match) - name.length, end: endOf(match) }
    const standsAlone = hasBraces && name === "{"
    const equals = matchFrom(EQUALS, source, range.end)
    const valueStart = standsAlone ? range.start : equals && endOf(equals)
    const value = valueStart === null ? undefined : valueAt(source, valueStart, hasBraces)
    attributes.push({ ...range, name: standsAlone ? "" : name, value })
    at = Math.min(value?.after ?? range.end, source.length)
  }
}

function valueAt(source: string, start: number, hasBraces: boolean): Range & { after: number } {
  const first = source[start]
  if (first === '"' || first === "'") {
    let end = start + 1
    while (end < source.length && source[end] !== first) {
      end = hasBraces && source[end] === "{" ? insideBracket(source, end).end : end + 1
    }
    return { start: start + 1, end, after: end + 1 }
  }
  const isCode = hasBraces && first === "{"
  const end = isCode
    ? insideBracket(source, start).end + 1
    : start + (matchFrom(UNQUOTED_VALUE, source, start)?.[0].length ?? 0)
  return { start, end: Math.min(end, source.length), after: end }
}

type Ending = ReturnType<MarkupVisitor["element"]>

/** A closing tag ends whatever was left open inside its element, and a stray one ends nothing. */
class OpenElements {
  private readonly stack: { name: string; end: Ending }[] = []
  private readonly counts = new Map<string, number>()

  get depth(): number {
    return this.stack.length
  }

  push(name: string, end: Ending): void {
    this.stack.push({ name, end })
    this.counts.set(name, (this.counts.get(name) ?? 0) + 1)
  }

  close(name: string, closing: Range): void {
    if (!this.counts.get(name)) return
    while (this.stack.at(-1)?.name !== name) this.pop()
    this.pop(closing)
  }

  closeAll(): void {
    while (this.stack.length > 0) this.pop()
  }

  private pop(closing?: Range): void {
    const top = this.stack.pop()
    if (!top) return
    this.counts.set(top.name, (this.counts.get(top.name) ?? 0) - 1)
    top.end?.(closing)
  }
}
