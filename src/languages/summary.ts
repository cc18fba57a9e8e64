import type { SyntaxNode } from "./syntax"

const MAX_SIGNATURE = 200
const MAX_DOC = 240
const COMMENT_MARKS = /^\s*(?:\/\*+!?|\*+\/|\*|\/\/+!?|#+'?|--+\|?|;+|%+|\(\*+)|\*+[/)]\s*$/gm

/** A declaration on one line: from its name's line up to its body, or to the end of that line. */
export function signatureOf(source: string, node: SyntaxNode, name: SyntaxNode, body: SyntaxNode | undefined): string {
  const before = source.slice(Math.max(node.start, name.start - MAX_SIGNATURE / 2), name.start)
  const start = name.start - before.length + before.lastIndexOf("\n") + 1
  const headed = body !== undefined && body.start >= name.end
  let text = source.slice(
    start,
    Math.min(headed ? body.start : Math.max(node.end, name.end), start + MAX_SIGNATURE * 2),
  )
  if (!headed && !/^[^=\n]*\(\s*\n/.test(text)) text = text.split("\n", 1)[0]!
  return clip(oneLine(text).replace(/\s*[{:;,]$/, ""), MAX_SIGNATURE)
}

/** The run of comments that ends on the line before `node`. */
export function docComment(node: SyntaxNode, source: string): { start: number; text: string } | undefined {
  let first: SyntaxNode | undefined
  for (let at = node.comments.length - 1; at >= 0; at--) {
    const comment = node.comments[at]!
    if (comment.endLine < (first ?? node).line - 1 || trailsCode(comment, source)) break
    first = comment
  }
  if (!first) return undefined
  const text = source.slice(first.start, Math.min(node.comments.at(-1)!.end, first.start + MAX_DOC * 3))
  return { start: first.start, text: summarize(text.replace(COMMENT_MARKS, "")) }
}

/** The start of a doc comment or docstring, on one line. */
export function summarize(text: string): string {
  return clip(oneLine(text.slice(0, MAX_DOC * 3)), MAX_DOC)
}

function trailsCode(comment: SyntaxNode, source: string): boolean {
  let at = comment.start - 1
  while (source[at] === " " || source[at] === "\t") at--
  return at >= 0 && source[at] !== "\n"
}

function oneLine(text: string): string {
  return text.replace(/\s{2,}|[\n\t]/g, " ").trim()
}

function clip(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text
}
