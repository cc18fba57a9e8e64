import type { Language as Grammar, Tree } from "web-tree-sitter"
import { SyntaxNode } from "./node"
import { isStringType } from "./strings"
import type { Tags } from "./tags"

/*
 * Reads a tree straight from tree-sitter's memory. Through its cursor, every property of every node is a call into
 * WebAssembly, and copying cost nearly as much as parsing. The offsets are those of the pinned web-tree-sitter on
 * wasm32; a test holds this copy equal to the cursor's view, for every grammar.
 */
const SUBTREE_BYTES = 8
const HEAP = {
  padding: 1,
  paddingRows: 2,
  size: 4,
  sizeRows: 5,
  sizeColumns: 6,
  childCount: 9,
  symbol: 10,
  flags: 11,
  production: 16,
}
const HEAP_FLAG = { visible: 1, named: 2, extra: 4, missing: 512 }
/** An inline subtree has the same first three flags, above its own marker bit. */
const INLINE_MISSING = 32
const GRAMMAR = { fieldCount: 8, maxAliases: 9, fieldSlices: 16, fieldEntries: 17, symbolMetadata: 18, aliases: 21 }
const ERROR_SYMBOL = 0xffff

/** Deeper nodes are left out, so that extractors may recurse. */
export const MAX_DEPTH = 600
/** The same for the grammar's hidden rules, which only this file recurses through. */
const MAX_HIDDEN_DEPTH = 2000
const NO_COMMENTS: SyntaxNode[] = []

export interface ParsedTree {
  root: SyntaxNode
  /** The lines on which syntax errors start. */
  errorLines: number[]
  /** How many characters lie inside syntax errors. */
  errorLength: number
  tooDeep: boolean
  /** Every comment and every string, in the order of the text. */
  comments: SyntaxNode[]
  strings: SyntaxNode[]
  tags?: Tags
}

/** What a production gives its children, by their position among those that are not extras. */
interface Production {
  aliases: number[]
  fields: string[]
}

/** A grammar's tables, decoded once. */
export class GrammarTables {
  readonly types: string[]
  readonly isComment: boolean[]
  readonly isString: boolean[]
  readonly isNamed: boolean[]
  private readonly productions: Production[] = []
  private readonly address: number

  constructor(
    private readonly grammar: Grammar,
    readonly memory: WebAssembly.Memory,
  ) {
    this.address = (grammar as unknown as [number])[0]
    this.types = Array.from({ length: grammar.nodeTypeCount }, (_, symbol) => grammar.nodeTypeForId(symbol) ?? "")
    this.isComment = this.types.map((type) => type.endsWith("comment"))
    this.isString = this.types.map(isStringType)
    const metadata = new Uint8Array(memory.buffer, this.word(GRAMMAR.symbolMetadata))
    this.isNamed = this.types.map((_, symbol) => metadata[symbol * 3 + 1] === 1)
  }

  production(id: number): Production {
    this.productions[id] ??= this.decode(id)
    return this.productions[id]
  }

  private decode(id: number): Production {
    const view = new DataView(this.memory.buffer)
    const length = this.word(GRAMMAR.maxAliases) & 0xffff
    const aliases = Array.from({ length }, (_, at) =>
      id === 0 ? 0 : view.getUint16(this.word(GRAMMAR.aliases) + (id * length + at) * 2, true),
    )
    const fields = aliases.map(() => "")
    if (this.word(GRAMMAR.fieldCount) === 0) return { aliases, fields }
    const slice = this.word(GRAMMAR.fieldSlices) + id * 4
    for (let at = 0; at < view.getUint16(slice + 2, true); at++) {
      const entry = this.word(GRAMMAR.fieldEntries) + (view.getUint16(slice, true) + at) * 4
      const isInherited = view.getUint8(entry + 3) === 1
      if (!isInherited)
        fields[view.getUint8(entry + 2)] ||= this.grammar.fieldNameForId(view.getUint16(entry, true)) ?? ""
    }
    return { aliases, fields }
  }

  private word(offset: number): number {
    return new DataView(this.memory.buffer).getUint32(this.address + offset * 4, true)
  }
}

export function copyTree(tree: Tree, tables: GrammarTables, source: string): ParsedTree {
  const { id } = tree.rootNode
  const holder = new SyntaxNode("", "", undefined, source, 0, 0, 0, 0)
  const copier = new Copier(tables, source)
  copier.visit(id, holder, 0, "", 0, 0)
  const { errorLines, errorLength, tooDeep, allComments, strings } = copier
  return { root: holder.children[0] ?? holder, errorLines, errorLength, tooDeep, comments: allComments, strings }
}

class Copier {
  readonly errorLines: number[] = []
  readonly allComments: SyntaxNode[] = []
  readonly strings: SyntaxNode[] = []
  errorLength = 0
  tooDeep = false
  private readonly words: Int32Array
  /** Where the next subtree's padding starts, in bytes of UTF-16 and in lines. */
  private offset = 0
  private line = 1
  /** The comments since the last named sibling. */
  private comments = NO_COMMENTS

  constructor(
    private readonly tables: GrammarTables,
    private readonly source: string,
  ) {
    this.words = new Int32Array(tables.memory.buffer)
  }

  /** Adds the subtree at `address` to `parent`, or its children if it is hidden. */
  visit(address: number, parent: SyntaxNode, alias: number, field: string, depth: number, hiddenDepth: number): void {
    const { offset, line } = this
    const head = this.word(address >> 2)
    if (head & 1) {
      const sizes = this.word((address >> 2) + 1)
      const start = offset + ((sizes >> 16) & 0xff)
      this.offset = start + (sizes >>> 24)
      this.line += (sizes >> 8) & 0xf
      const flags = ((head >> 1) & 7) | (head & INLINE_MISSING ? HEAP_FLAG.missing : 0)
      if (alias || flags & HEAP_FLAG.visible)
        this.add(parent, (head >> 8) & 0xff, alias, flags, field, start, this.offset, this.line, this.line, depth)
      return
    }
    const heap = head >> 2
    const flags = this.word(heap + HEAP.flags)
    const start = offset + this.word(heap + HEAP.padding)
    const end = start + this.word(heap + HEAP.size)
    const first = line + this.word(heap + HEAP.paddingRows)
    const last = first + this.word(heap + HEAP.sizeRows)
    const lastUsed = last > first && this.word(heap + HEAP.sizeColumns) === 0 ? last - 1 : last
    const isVisible = alias !== 0 || (flags & HEAP_FLAG.visible) !== 0
    const node = isVisible
      ? this.add(
          parent,
          this.word(heap + HEAP.symbol) & 0xffff,
          alias,
          flags,
          field,
          start,
          end,
          first,
          lastUsed,
          depth,
        )
      : parent
    const count = this.word(heap + HEAP.childCount)
    if (count > 0 && (depth >= MAX_DEPTH || hiddenDepth >= MAX_HIDDEN_DEPTH)) this.tooDeep = true
    else if (count > 0) {
      const { comments } = this
      if (isVisible) this.comments = NO_COMMENTS
      const { aliases, fields } = this.tables.production(this.word(heap + HEAP.production) >>> 16)
      const inherited = isVisible ? "" : field
      const below = isVisible ? depth + 1 : depth
      for (let child = head - count * SUBTREE_BYTES, position = 0; child < head; child += SUBTREE_BYTES) {
        if (this.isExtra(child)) this.visit(child, node, 0, "", below, hiddenDepth + 1)
        else this.visit(child, node, aliases[position] ?? 0, fields[position++] || inherited, below, hiddenDepth + 1)
      }
      if (isVisible) this.comments = comments
    }
    this.offset = end
    this.line = last
  }

  private word(index: number): number {
    return this.words[index] ?? 0
  }

  private isExtra(address: number): boolean {
    const head = this.word(address >> 2)
    return ((head & 1 ? head >> 1 : this.word((head >> 2) + HEAP.flags)) & HEAP_FLAG.extra) !== 0
  }

  private add(
    parent: SyntaxNode,
    symbol: number,
    alias: number,
    flags: number,
    field: string,
    start: number,
    end: number,
    line: number,
    endLine: number,
    depth: number,
  ): SyntaxNode {
    const { types, isNamed, isComment, isString } = this.tables
    const shown = alias || symbol
    const type = shown === ERROR_SYMBOL ? "ERROR" : (types[shown] ?? "")
    const node = new SyntaxNode(
      type,
      field,
      depth === 0 ? undefined : parent,
      this.source,
      start >> 1,
      end >> 1,
      line,
      endLine,
    )
    if (shown === ERROR_SYMBOL || flags & HEAP_FLAG.missing) {
      this.errorLines.push(line)
      this.errorLength += node.end - node.start + 1
    }
    if (!(alias ? isNamed[alias] : flags & HEAP_FLAG.named)) parent.tokens = appended(parent.tokens, node)
    else if (shown !== ERROR_SYMBOL && isComment[shown]) {
      this.comments = appended(this.comments, node)
      // A doc comment may be a node inside its comment.
      if (node.start >= (this.allComments.at(-1)?.end ?? 0)) this.allComments.push(node)
    } else {
      if (isString[shown]) this.strings.push(node)
      node.comments = this.comments
      this.comments = NO_COMMENTS
      parent.children = appended(parent.children, node)
    }
    return node
  }
}

/** Empty lists are shared, so the first node starts a new one. */
function appended(nodes: SyntaxNode[], node: SyntaxNode): SyntaxNode[] {
  if (nodes.length === 0) return [node]
  nodes.push(node)
  return nodes
}
