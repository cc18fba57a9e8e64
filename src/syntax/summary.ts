import type { SyntaxNode } from "./node"

const MAX_SIGNATURE = 200
const MAX_DOC = 240
const MAX_PREAMBLE = 12
const OPENING_MARKS =
  /^[ \t]*(?:\/\*+!?|\*+\/|\*+(?!\))|\/\/+!?|<#|#>|#=|#+'?|--\[=*\[|--+(?: ?[|^])?|\{-+ ?\|?|;+|%+|\(\*+|=begin|=end)/gm
const CLOSING_MARKS = /(?:\*{1,80}[/)]|#>|=#|-\}|^[ \t]*\]=*\])[ \t]*$/gm
const XML_TAGS = /<\/?(?:summary|remarks|para|p)>/g
/** What may stand between a doc comment and its declaration: attributes, and Erlang's and Haskell's type signatures. */
const PREAMBLE = /^(?:decorator|attribute_item|attribute_list|(?:marker_)?annotation|spec|signature|pragma)$/
/** Doc comments that their grammars do not call comments. */
const DOC_NODE = /^(?:haddock|groovy_doc)$/

/** A declaration on one line: from its name's line up to its body, or to the end of that line. */
export function signatureOf(source: string, node: SyntaxNode, name: SyntaxNode, body: SyntaxNode | undefined): string {
  const before = source.slice(Math.max(node.start, name.start - MAX_SIGNATURE / 2), name.start)
  const start = name.start - before.length + before.lastIndexOf("\n") + 1
  const headed = body !== undefined && body.start >= name.end
  let text = source.slice(
    start,
    Math.min(headed ? body.start : Math.max(node.end, name.end), start + MAX_SIGNATURE * 2),
  )
  if (!headed && !/^[^=\n]*\(\s*\n/.test(text)) text = text.replace(/\n[\s\S]*/, "")
  return signatureFrom(text)
}

/** The text of a declaration's head, on one line and without the mark that opens its body. */
export function signatureFrom(head: string): string {
  return clip(oneLine(head).replace(/\s*[{:;,]$/, ""), MAX_SIGNATURE)
}

/** The run of comments that ends on the line before `node`, or before the attributes that precede it. */
export function docComment(node: SyntaxNode, source: string): { start: number; text: string } | undefined {
  let anchor = node
  let comments = commentsBefore(anchor)
  for (let skipped = 0; comments.length === 0 && skipped < MAX_PREAMBLE; skipped++) {
    const before = previousSibling(anchor)
    if (!before || !PREAMBLE.test(before.type) || before.endLine < anchor.line - 1) return undefined
    anchor = before
    comments = commentsBefore(anchor)
  }
  let first: SyntaxNode | undefined
  for (const comment of comments.toReversed()) {
    const isForFile = source.startsWith("#!", comment.start) || source.startsWith("//!", comment.start)
    if (comment.endLine < (first ?? anchor).line - 1 || isForFile || trailsCode(comment, source)) break
    first = comment
  }
  const last = comments.at(-1)
  if (!first || !last) return undefined
  const text = source.slice(first.start, Math.min(last.end, first.start + MAX_DOC * 3))
  return { start: first.start, text: commentText(text) }
}

/** What a comment says, without its marks. */
export function commentText(comment: string): string {
  return summarize(
    comment
      .slice(0, MAX_DOC * 3)
      .replace(OPENING_MARKS, "")
      .replace(CLOSING_MARKS, "")
      .replace(XML_TAGS, ""),
  )
}

/** In the tree, a comment may belong to the block that a declaration opens, or to the `let` that wraps it. */
function commentsBefore(node: SyntaxNode): SyntaxNode[] {
  for (let at: SyntaxNode | undefined = node; at?.line === node.line; at = at.parent) {
    if (at.comments.length > 0) return at.comments
    const before = previousSibling(at)
    if (before) return DOC_NODE.test(before.type) ? [before] : []
    if (at.parent && at.parent.start < at.start && !at.parent.type.endsWith("_definition")) break
  }
  return []
}

function previousSibling(node: SyntaxNode): SyntaxNode | undefined {
  const siblings = node.parent?.children ?? []
  let [low, high] = [0, siblings.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if ((siblings[middle]?.start ?? node.start) < node.start) low = middle + 1
    else high = middle
  }
  return low > 0 ? siblings[low - 1] : undefined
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
