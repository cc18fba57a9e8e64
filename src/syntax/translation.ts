// A template is read as the code that it stands for. `<li v-for="x in xs">{{ f(x) }}</li>` is written out as
// `for (const x of xs) { f(x) }`, which the host language's grammar parses. Each node of that tree is then moved back
// to where its text stands in the template, so that lowering sees ordinary code at true positions.

import { Lines } from "../platform/lines"
import type { ParsedTree } from "./copy-tree"
import { SyntaxNode } from "./node"
import { Overlay } from "./overlay"

export interface Range {
  start: number
  end: number
}

/** A part of the source, and where it is in the code. */
interface Piece extends Range {
  at: number
  length: number
}

/** A name that is no code of the host language, such as a tag, and the specifier by which its rules find it. */
export interface Link extends Range {
  specifier: string
  role: "type" | "import"
}

export class Translation {
  code = ""
  readonly links: Link[] = []
  readonly comments: Range[] = []
  /** What is neither translated nor known to be mere text. */
  readonly unread: Range[] = []
  private readonly pieces: Piece[] = []

  constructor(readonly source: string) {}

  /** Adds scaffolding, and parts of the source as they are. */
  write(...parts: (string | Range)[]): void {
    for (const part of parts) {
      if (typeof part === "string") this.code += part
      else this.rewrite(part, this.textOf(part))
    }
  }

  /** Adds a part of the source in another spelling: `SeedPacket` for `seed-packet`. */
  rewrite({ start, end }: Range, text: string): void {
    if (end <= start) return
    this.pieces.push({ start, end, at: this.code.length, length: text.length })
    this.code += text
  }

  textOf({ start, end }: Range): string {
    return this.source.slice(start, end)
  }

  /** The source with its text and comments blanked. */
  get codeInPlace(): string {
    const overlay = new Overlay(this.source)
    for (const { start, end } of gapsBetween([...this.pieces, ...this.unread], this.source.length))
      overlay.blank(start, end)
    return overlay.toString()
  }

  /** What the template only prints. */
  get text(): Range[] {
    return gapsBetween([...this.pieces, ...this.links, ...this.comments, ...this.unread], this.source.length)
  }

  /** The tree of the code, at the positions of the source. */
  relocate(tree: ParsedTree): ParsedTree {
    const lines = new Lines(this.source)
    const moved = new Map<SyntaxNode, SyntaxNode>()
    const move = (node: SyntaxNode, parent?: SyntaxNode): SyntaxNode => {
      const copy = new TranslatedNode(node, parent, this.source, this.rangeOf(node), lines)
      moved.set(node, copy)
      copy.comments = node.comments.map((comment) => move(comment, parent))
      copy.children = node.children.map((child) => move(child, copy))
      copy.tokens = node.tokens.map((token) => move(token, copy))
      return copy
    }
    const root = move(tree.root)
    const all = (nodes: SyntaxNode[]): SyntaxNode[] => nodes.map((node) => moved.get(node) ?? move(node))
    const codeLines = new Lines(this.code)
    const errorLines = tree.errorLines.map((line) =>
      lines.lineOf(this.rangeOf({ start: codeLines.startOf(line), end: codeLines.startOf(line + 1) }).start),
    )
    return { ...tree, root, errorLines, comments: all(tree.comments), strings: all(tree.strings) }
  }

  /** What is all scaffolding has no width. */
  private rangeOf({ start, end }: Range): Range {
    const before = this.piecesUpTo(start)
    const previous = this.pieces[before - 1]
    const first = previous && start < previous.at + previous.length ? previous : this.pieces[before]
    const last = this.pieces[this.piecesUpTo(end - 1) - 1]
    if (!first || !last || first.at >= end) return { start: previous?.end ?? 0, end: previous?.end ?? 0 }
    const from = Math.min(first.start + Math.max(0, start - first.at), first.end)
    const to = end >= last.at + last.length ? last.end : Math.min(last.start + end - last.at, last.end)
    return { start: from, end: Math.max(from, to) }
  }

  /** How many start at or before an offset in the code. */
  private piecesUpTo(offset: number): number {
    let [low, high] = [0, this.pieces.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.pieces[middle]?.at ?? 0) <= offset) low = middle + 1
      else high = middle
    }
    return low
  }
}

/** It reads as the code does, wherever it stands. */
class TranslatedNode extends SyntaxNode {
  constructor(
    private readonly original: SyntaxNode,
    parent: SyntaxNode | undefined,
    source: string,
    { start, end }: Range,
    lines: Lines,
  ) {
    const endLine = lines.lineOf(Math.max(start, end - 1))
    super(original.type, original.role, parent, source, start, end, lines.lineOf(start), endLine)
  }

  override get text(): string {
    return this.original.text
  }
}

/** The parts of a text of this length that no range covers. */
export function gapsBetween(ranges: Range[], length: number): Range[] {
  const gaps: Range[] = []
  let reached = 0
  for (const { start, end } of ranges.toSorted((one, other) => one.start - other.start)) {
    if (start > reached) gaps.push({ start: reached, end: start })
    reached = Math.max(reached, end)
  }
  return reached < length ? [...gaps, { start: reached, end: length }] : gaps
}
