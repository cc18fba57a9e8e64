import { isAbsolute, relative } from "node:path"
import { isCallableKind, isTypeKind } from "../../ir/facts"
import { isInside } from "../../platform/files"
import { fileAt } from "../../store/files"
import type { StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsInFile } from "../../store/symbols"
import type { ObservedCall } from "../../store/traces"
import { filesNamed } from "../files"
import { enclosingSymbol } from "../symbols"
import { functionsNamed } from "./by-name"
import type { Frame, StackNode } from "./formats"
import { parseLinkerName } from "./linker-names"

export interface Matched {
  calls: ObservedCall[]
  /** Distinct frames. */
  frames: number
  unmatched: string[]
}

/** Where in the project a frame runs. */
type Place =
  | { is: "symbol"; symbol: SymbolRow }
  /** An unnamed function in a symbol, or without one a file's top level. */
  | { is: "inside"; symbol: SymbolRow | undefined }
  /** One of several functions of the project, so what it calls is credited to none. */
  | { is: "ambiguous" }
  | { is: "elsewhere" }

/** Enough for any path, and it keeps an odd one from costing a look-up for each of thousands of tails. */
const MAX_PATH_PARTS = 64
const DEPENDENCY = /(^|\/)(node_modules|site-packages|dist-packages|lib\/python[\d.]+)\/|^(node|bun):/

/** The calls between the project's symbols in a call tree. Frames of libraries between two of them are passed over. */
export function matchProfile(snapshot: Snapshot, tree: StackNode[]): Matched {
  const locator = new Locator(snapshot)
  const places = new Map<string, Place>()
  const calls: ObservedCall[] = []
  const running = new Map<StackNode | undefined, SymbolRow | undefined>()
  for (const node of tree) {
    const place = places.getOrInsertComputed(labelOf(node.frame), () => locator.place(node.frame))
    const caller = running.get(node.parent)
    if (place.is !== "ambiguous") running.set(node, place.is === "elsewhere" ? caller : place.symbol)
    const isCall = caller && place.is === "symbol" && place.symbol.key !== caller.key
    if (isCall) calls.push([caller.key, place.symbol.key, node.samples])
  }
  const unmatched = [...places].filter(([, { is }]) => is === "ambiguous" || is === "elsewhere")
  return { calls: sumCalls(calls), frames: places.size, unmatched: unmatched.map(([label]) => label) }
}

/** One call for each pair of symbols. */
export function sumCalls(calls: ObservedCall[]): ObservedCall[] {
  const sums = new Map<string, ObservedCall>()
  for (const [caller, callee, samples] of calls)
    sums.getOrInsert(`${caller} ${callee}`, [caller, callee, 0])[2] += samples
  return [...sums.values()]
}

function labelOf({ name, path, line = 0 }: Frame): string {
  return `${name || "(anonymous)"}${path ? ` (${path}:${line})` : ""}`
}

class Locator {
  private readonly files = new Map<string, SymbolRow[] | undefined>()

  constructor(private readonly snapshot: Snapshot) {}

  place({ name, path, line = 0 }: Frame): Place {
    if (path === undefined) return this.byName(name)
    const symbols = this.symbolsAt(path)
    if (!symbols) return { is: "elsewhere" }
    const own = name.includes("::") ? nativeName(name) : name.split(/[. ]/).at(-1)
    const named = symbols.filter((symbol) => symbol.name === own)
    // Compiled TypeScript keeps its names, but not its lines.
    const nearest = named.sort((one, other) => Math.abs(one.line - line) - Math.abs(other.line - line))[0]
    const symbol = enclosingSymbol(named, line) ?? nearest
    return symbol ? { is: "symbol", symbol } : { is: "inside", symbol: enclosingSymbol(symbols, line) }
  }

  private byName(written: string): Place {
    const parsed = parseLinkerName(written)
    const [symbol, other] = functionsNamed(this.snapshot, parsed)
    if (!symbol) return { is: "elsewhere" }
    if (other) return { is: "ambiguous" }
    return { is: parsed.isClosure ? "inside" : "symbol", symbol }
  }

  private symbolsAt(path: string): SymbolRow[] | undefined {
    if (!this.files.has(path)) {
      const file = this.fileFor(path)
      const symbols = file && symbolsInFile(this.snapshot, file.id)
      this.files.set(
        path,
        symbols?.filter(({ kind }) => isCallableKind(kind) || isTypeKind(kind)),
      )
    }
    return this.files.get(path)
  }

  /** A profile may come from another checkout or a container, so the longest tail of its path that is a file counts. */
  private fileFor(path: string): StoredFile | undefined {
    const { root } = this.snapshot.project
    if (isInside(path, root)) return fileAt(this.snapshot, relative(root, path))
    if (path === "" || DEPENDENCY.test(path)) return undefined
    const parts = path.split(/[/\\]/)
    for (let start = Math.max(0, parts.length - MAX_PATH_PARTS); start < parts.length; start++) {
      const file = fileAt(this.snapshot, parts.slice(start).join("/"))
      if (file) return file
    }
    const shortened = isAbsolute(path) || parts.includes("..") ? [] : filesNamed(this.snapshot, path)
    return shortened.length === 1 ? shortened[0] : undefined
  }
}

function nativeName(written: string): string | undefined {
  const { name, isClosure } = parseLinkerName(written)
  return isClosure ? undefined : name
}
