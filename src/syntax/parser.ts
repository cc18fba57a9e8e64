import { Language as Grammar, LANGUAGE_VERSION, MIN_COMPATIBLE_VERSION, Parser } from "web-tree-sitter"
import runtime from "web-tree-sitter/web-tree-sitter.wasm" with { type: "file" }
import { messageOf } from "../platform/errors"
import { copyTree, GrammarTables, type ParsedTree } from "./copy-tree"
import { loadTagsQuery, tagsOf } from "./tags"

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

interface ParseOptions {
  /** The text that nodes have, where that is not what is parsed. */
  shown?: string
  /** The path of a tags query to run on the tree. */
  tags?: string
}

/** Parses with the grammar embedded at `grammar`, which is loaded on first use. */
export async function parse(
  grammar: string,
  source: string,
  deadline: number,
  { shown = source, tags }: ParseOptions = {},
): Promise<ParsedTree> {
  const { parser, tables } = await parsers.getOrInsertComputed(grammar, loadParser)
  const query = tags && parser.language ? await loadTagsQuery(parser.language, tags) : undefined
  const started = process.threadCpuUsage()
  const tree = parser.parse(source, null, { progressCallback: () => performance.now() > deadline })
  const { user, system } = process.threadCpuUsage(started)
  parsingMs += (user + system) / 1000
  if (!tree) {
    parser.reset()
    throw new ParseTimeout()
  }
  try {
    return { ...copyTree(tree, tables, shown), tags: query && tagsOf(tree, query) }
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
  const grammar = await Grammar.load(await readWasm(path)).catch((error: unknown) => {
    throw new Error(`it is damaged, or was built for another runtime: ${messageOf(error)}`)
  })
  if (grammar.abiVersion < MIN_COMPATIBLE_VERSION || grammar.abiVersion > LANGUAGE_VERSION) {
    const supported = `${MIN_COMPATIBLE_VERSION} to ${LANGUAGE_VERSION}`
    throw new Error(`it was built for tree-sitter's ABI ${grammar.abiVersion}, and cairn reads ${supported}`)
  }
  return { parser: new Parser().setLanguage(grammar), tables: new GrammarTables(grammar, memory) }
}

/** The build compresses what it embeds. */
async function readWasm(path: string): Promise<Uint8Array> {
  const bytes = Buffer.from(await Bun.file(path).arrayBuffer())
  return bytes.length >= 4 && bytes.readUInt32LE(0) === ZSTD_MAGIC ? Bun.zstdDecompressSync(bytes) : bytes
}
