import { Language as Grammar, Parser } from "web-tree-sitter"
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" }
import { copyTree, GrammarTables, type ParsedTree } from "./copy-tree"

export { MAX_DEPTH, type ParsedTree } from "./copy-tree"

const ZSTD_MAGIC = 0xfd2fb528
/** In pages of 64 KiB, as web-tree-sitter would make it. */
const MEMORY = { initial: 512, maximum: 32768 }

export class ParseTimeout extends Error {}

let ready: Promise<WebAssembly.Memory> | undefined
const parsers = new Map<string, ReturnType<typeof loadParser>>()
let parsingMs = 0

/** Milliseconds of CPU that this thread has spent inside tree-sitter's parser. */
export function timeInParser(): number {
  return parsingMs
}

/** Parses with the grammar embedded at `grammar`, which is loaded on first use. Nodes take their text from `shown`. */
export async function parse(grammar: string, source: string, deadline: number, shown = source): Promise<ParsedTree> {
  const { parser, tables } = await parsers.getOrInsertComputed(grammar, loadParser)
  const started = process.threadCpuUsage()
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline })
  const { user, system } = process.threadCpuUsage(started)
  parsingMs += (user + system) / 1000
  if (!tree) {
    parser.reset()
    throw new ParseTimeout()
  }
  try {
    return copyTree(tree, tables, shown)
  } finally {
    tree.delete()
  }
}

export async function loadParser(path: string): Promise<{ parser: Parser; tables: GrammarTables }> {
  ready ??= readWasm(runtime).then(async (wasmBinary) => {
    const wasmMemory = new WebAssembly.Memory(MEMORY)
    await Parser.init({ wasmBinary, wasmMemory })
    return wasmMemory
  })
  const memory = await ready
  const grammar = await Grammar.load(await readWasm(path))
  return { parser: new Parser().setLanguage(grammar), tables: new GrammarTables(grammar, memory) }
}

/** The build compresses what it embeds. */
async function readWasm(path: string): Promise<Uint8Array> {
  const bytes = Buffer.from(await Bun.file(path).arrayBuffer())
  return bytes.readUInt32LE(0) === ZSTD_MAGIC ? Bun.zstdDecompressSync(bytes) : bytes
}
