import type { Declared } from "../../ir/facts"
import type { FactsBuilder } from "../../lower/builder"
import { Levels, linesOf, Outline } from "./outline"

const MAX_DEPTH = 2
const MAX_KEYS = 200
const MAX_LENGTH = 256 * 1024
const LOCK_FILE = /(^|[.-])lock\.\w+$|^npm-shrinkwrap\.json$/i
const HASH_COMMENT = /^\s*#/

/** Lock files and bulk data are searchable text, and nothing more. */
export function isBulkData(name: string, source: string): boolean {
  return source.length > MAX_LENGTH || LOCK_FILE.test(name) || /^.{2000}/.test(source)
}

/** Scans two levels of keys, or only the first where both would be too many. */
export function keysBy(scan: (source: string, outline: Outline, depth: number) => void): (facts: FactsBuilder) => void {
  return (facts) => {
    for (let depth = MAX_DEPTH; depth > 0; depth--) {
      facts.decls.length = 0
      scan(facts.source, new Outline(facts, HASH_COMMENT), depth)
      if (facts.decls.length <= MAX_KEYS) return
    }
    facts.decls.length = MAX_KEYS
  }
}

export function scanJson(source: string, outline: Outline, depth: number): void {
  /** For each open bracket, the key whose value is being read. */
  const keys: (Declared | undefined)[] = []
  const tokens = /"((?:\\.|[^"\\\n])*)"?(\s*:)?|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|[{}[\],]/g
  for (const { 0: token, 1: name, 2: colon, index } of source.matchAll(tokens)) {
    if (token === "{" || token === "[") keys.push(undefined)
    else if (token.length === 1) {
      const key = keys.pop()
      if (key) outline.close(key, index)
      if (token === ",") keys.push(undefined)
    } else if (colon && name?.trim() && keys.length > 0 && keys.length <= depth && (keys.length === 1 || keys[0]))
      keys[keys.length - 1] = outline.open(name, "key", index, keys.at(-2))
    if (outline.size > MAX_KEYS && keys.length === 1 && !keys[0]) return
  }
}

export function scanYaml(source: string, outline: Outline, depth: number): void {
  const keys = new Levels(outline)
  /** Lines indented further than this are inside a list, a text block or a key that is too deep. */
  let skipBeyond = Number.POSITIVE_INFINITY
  let lastEnd = 0
  for (const [text, start] of linesOf(source)) {
    const indent = text.search(/\S/)
    if (indent < 0 || text[indent] === "#") continue
    if (indent <= skipBeyond) {
      const [, quoted, bare, value] =
        /^(?:["']([^"']+)["']|([^\s"'[{&*!|>-][^:#]*|-[^\s:]+)):(?:\s+(.*)|$)/.exec(text.slice(indent)) ?? []
      const name = quoted ?? bare
      if (text.startsWith("---")) keys.closeTo(0, lastEnd)
      const above = name ? keys.closeTo(indent, lastEnd) : depth
      if (name?.trim() && name !== "<<" && above < depth) keys.open(indent, name, "key", start + indent)
      const holdsKeys = above + 1 < depth && /^(&\S+\s*)?(#|$)/.test(value ?? "")
      skipBeyond = holdsKeys || text.startsWith("---") ? Number.POSITIVE_INFINITY : indent
    }
    lastEnd = start + text.length
  }
  keys.closeTo(0, lastEnd)
}

export function scanToml(source: string, outline: Outline, depth: number): void {
  const keys = new Levels(outline)
  const entries =
    /("""|''')[\s\S]*?(?:\1|$(?![\s\S]))|^[ \t]*\[\[?([\w.\-"' ()=]+)\]\]?[ \t]*(?:#.*)?$|^[ \t]*([\w.\-"']+)[ \t]*=/gm
  let inTable = false
  for (const { 0: entry, 2: table, 3: key, index } of source.matchAll(entries)) {
    const name = (table ?? key)?.replace(/["']/g, "").trim()
    inTable ||= table !== undefined
    const level = inTable && key ? 1 : 0
    if (!name || level >= depth) continue
    keys.closeTo(level, endOfText(source, index))
    keys.open(level, name, "key", index + entry.search(/\S/))
  }
  keys.closeTo(0, source.length)
}

/** Steps back over the comment lines before `offset`, which belong to what starts there. */
function endOfText(source: string, offset: number): number {
  let end = offset
  while (end > 1) {
    const start = source.lastIndexOf("\n", end - 2) + 1
    if (!/^\s*(#|$)/.test(source.slice(start, end))) break
    end = start
  }
  return end
}
