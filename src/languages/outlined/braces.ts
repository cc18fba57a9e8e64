import type { Declared, SymbolKind } from "../../ir/facts"
import type { FactsBuilder } from "../../lower/builder"
import { blank } from "../../syntax/blank"
import { Outline } from "./outline"

const MAX_HEAD = 400

/** A language of nested `{ }` blocks. */
export interface BlockSyntax {
  /** Its comments and strings, in which brackets mean nothing. */
  noise: RegExp
  commentLine: RegExp
  /** A line break ends a statement. */
  byLine?: boolean
  /** The first that matches the text of a statement, with its `{` if it has one, declares it. */
  heads: Head[]
}

interface Head {
  /** Its groups, joined by dots, are the name. */
  pattern: RegExp
  kind: SymbolKind
  /** The kinds that may hold it; `top` is the file. Anywhere by default. */
  inside?: (SymbolKind | "top")[]
}

export function scanBlocks(syntax: BlockSyntax, facts: FactsBuilder): void {
  const outline = new Outline(facts, syntax.commentLine)
  // A string on one line stays readable, since it may be a name.
  const text = facts.source.replace(syntax.noise, (noise) =>
    /^("(?!"")|')/.test(noise) ? noise.replace(/[{}();]/g, " ") : blank(noise),
  )
  const open: (Declared | undefined)[] = []
  const closeBlock = (end: number): void => {
    const decl = open.pop()
    if (decl) outline.close(decl, end)
  }
  const declare = (from: number, to: number): Declared | undefined => {
    const written = text.slice(from, to)
    const head = written.trimStart()
    const start = to - head.length
    const parent = open.at(-1)
    if (head.length < 2) return undefined
    // A block that starts in the first column is not part of one that was left unclosed.
    const restarts = syntax.byLine && open.length > 0 && text[start - 1] === "\n" && head.endsWith("{")
    const holder = restarts || open.length === 0 ? "top" : parent?.kind
    for (const { pattern, kind, inside } of syntax.heads) {
      const match = (!inside || (holder && inside.includes(holder))) && pattern.exec(head.slice(0, MAX_HEAD))
      if (!match) continue
      while (restarts && open.length > 0) closeBlock(start)
      return outline.open(match.slice(1).filter(Boolean).join("."), kind, start, open.at(-1))
    }
    return undefined
  }
  let from = 0
  for (const { 0: mark, index } of text.matchAll(syntax.byLine ? /[{};\n]|\([^(){}]*\)/g : /[{};]/g)) {
    if (mark.length > 1) continue
    const decl = declare(from, mark === "{" ? index + 1 : index)
    if (mark === "{") open.push(decl)
    else if (decl) outline.close(decl, mark === ";" ? index + 1 : index)
    if (mark === "}") closeBlock(index + 1)
    from = index + 1
  }
  declare(from, text.length)
  while (open.length > 0) closeBlock(text.length)
}
