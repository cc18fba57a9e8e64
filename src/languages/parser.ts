import { Language as Grammar, Parser, type Tree } from "web-tree-sitter"
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" }
import { SyntaxNode } from "./syntax"

/** Deeper nodes are left out, so that extractors may recurse. */
export const MAX_DEPTH = 600
const ZSTD_MAGIC = 0xfd2fb528

export interface ParsedTree {
  root: SyntaxNode
  /** The lines on which syntax errors start. */
  errorLines: number[]
  /** How many characters lie inside syntax errors. */
  errorLength: number
  tooDeep: boolean
}

export class ParseTimeout extends Error {}

let ready: Promise<void> | undefined
const parsers = new Map<string, Promise<Parser>>()
let parsingMs = 0

/** Milliseconds that this thread has spent inside tree-sitter's parser. */
export function timeInParser(): number {
  return parsingMs
}

/** Parses with the grammar embedded at `grammar`, which is loaded on first use. */
export async function parse(grammar: string, source: string, deadline: number): Promise<ParsedTree> {
  if (!parsers.has(grammar)) parsers.set(grammar, loadParser(grammar))
  const parser = await parsers.get(grammar)!
  const started = performance.now()
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline })
  parsingMs += performance.now() - started
  if (!tree) {
    parser.reset()
    throw new ParseTimeout()
  }
  try {
    return copyTree(tree, source)
  } finally {
    tree.delete()
  }
}

async function loadParser(grammar: string): Promise<Parser> {
  ready ??= readWasm(runtime).then((wasmBinary) => Parser.init({ wasmBinary }))
  await ready
  return new Parser().setLanguage(await Grammar.load(await readWasm(grammar)))
}

/** The build compresses what it embeds. */
async function readWasm(path: string): Promise<Uint8Array> {
  const bytes = Buffer.from(await Bun.file(path).arrayBuffer())
  return bytes.readUInt32LE(0) === ZSTD_MAGIC ? Bun.zstdDecompressSync(bytes) : bytes
}

function copyTree(tree: Tree, source: string): ParsedTree {
  const cursor = tree.walk()
  const result = { errorLines: [] as number[], errorLength: 0, tooDeep: false }
  const copy = (parent: SyntaxNode | undefined, depth: number): SyntaxNode => {
    const { startPosition, endPosition } = cursor
    const endLine = Math.max(startPosition.row + 1, endPosition.row + (endPosition.column > 0 ? 1 : 0))
    const { nodeType, currentFieldName, startIndex, endIndex } = cursor
    const node = new SyntaxNode(
      nodeType,
      currentFieldName ?? "",
      parent,
      source,
      startIndex,
      endIndex,
      startPosition.row + 1,
      endLine,
    )
    if (nodeType === "ERROR" || cursor.nodeIsMissing) {
      result.errorLines.push(node.line)
      result.errorLength += endIndex - startIndex + 1
    }
    if (!cursor.gotoFirstChild()) return node
    if (depth >= MAX_DEPTH) result.tooDeep = true
    else {
      node.children = []
      node.tokens = []
      let comments: SyntaxNode[] = []
      do {
        const named = cursor.nodeIsNamed
        const child = copy(node, depth + 1)
        if (!named) node.tokens.push(child)
        else if (child.type.endsWith("comment")) comments.push(child)
        else {
          child.comments = comments
          comments = []
          node.children.push(child)
        }
      } while (cursor.gotoNextSibling())
    }
    cursor.gotoParent()
    return node
  }
  try {
    const root = copy(undefined, 0)
    return { root, ...result }
  } finally {
    cursor.delete()
  }
}
