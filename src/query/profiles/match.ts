import { isAbsolute, relative } from "node:path"
import { isCallableKind, isTypeKind } from "../../ir/facts"
import { isInside } from "../../platform/files"
import { fileAt } from "../../store/files"
import type { StoredFile } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { SymbolRow } from "../../store/symbols"
import { symbolsInFile, symbolsNamed } from "../../store/symbols"
import type { ObservedCall } from "../../store/traces"
import { filesNamed } from "../files"
import { enclosingSymbol, qualifiedName } from "../symbols"
import type { Frame, StackNode } from "./formats"

export interface Matched {
  calls: ObservedCall[]
  /** Distinct frames. */
  frames: number
  unmatched: string[]
}

/** A frame is a symbol, or else an unnamed function `inside` one; without a symbol it is a file's top level. */
interface Place {
  symbol: SymbolRow | undefined
  inside: boolean
}

const DEPENDENCY = /(^|\/)(node_modules|site-packages|dist-packages|lib\/python[\d.]+)\/|^(node|bun):/

/** The calls between the project's symbols in a call tree. Frames of libraries between two of them are passed over. */
export function matchProfile(snapshot: Snapshot, tree: StackNode[]): Matched {
  const locator = new Locator(snapshot)
  const places = new Map<string, Place | undefined>()
  const calls: ObservedCall[] = []
  const running: (SymbolRow | undefined)[] = []
  for (const { frame, parent, samples } of tree) {
    const label = `${frame.name || "(anonymous)"}${frame.path ? ` (${frame.path}:${frame.line ?? 0})` : ""}`
    if (!places.has(label)) places.set(label, locator.place(frame))
    const place = places.get(label)
    const caller = parent === undefined ? undefined : running[parent]
    running.push(place ? place.symbol : caller)
    if (caller && place?.symbol && !place.inside && place.symbol.key !== caller.key)
      calls.push([caller.key, place.symbol.key, samples])
  }
  const unmatched = [...places].flatMap(([label, place]) => (place ? [] : label))
  return { calls: sumCalls(calls), frames: places.size, unmatched }
}

/** One call for each pair of symbols. */
export function sumCalls(calls: ObservedCall[]): ObservedCall[] {
  const pairs = Map.groupBy(calls, ([caller, callee]) => `${caller} ${callee}`)
  return [...pairs.values()].map((same) => [same[0]![0], same[0]![1], same.reduce((sum, call) => sum + call[2], 0)])
}

class Locator {
  private readonly files = new Map<string, SymbolRow[] | undefined>()

  constructor(private readonly snapshot: Snapshot) {}

  place({ name, path, line = 0 }: Frame): Place | undefined {
    if (path === undefined) return this.byName(name)
    const symbols = this.symbolsAt(path)
    if (!symbols) return undefined
    const own = name.split(/[. ]/).at(-1)
    const named = symbols.filter((symbol) => symbol.name === own)
    // Compiled TypeScript keeps its names, but not its lines.
    const nearest = named.sort((one, other) => Math.abs(one.line - line) - Math.abs(other.line - line))[0]
    const symbol = enclosingSymbol(named, line) ?? nearest
    return symbol ? { symbol, inside: false } : { symbol: enclosingSymbol(symbols, line), inside: true }
  }

  /** Without a file, only a name that fits one function will do. Its qualifier must name the type, file or folder. */
  private byName(written: string): Place | undefined {
    const [name, qualifier] = written.split(/::|\./).reverse()
    const fits = (symbol: SymbolRow): boolean =>
      !qualifier ||
      [...qualifiedName(symbol).split(".").slice(0, -1), ...symbol.file.split(/[/.]/)].includes(qualifier) ||
      (qualifier === "main" && symbol.language === "go" && symbol.container === "")
    const found = symbolsNamed(this.snapshot, name!).filter((symbol) => isCallableKind(symbol.kind) && fits(symbol))
    return found.length === 1 ? { symbol: found[0], inside: false } : undefined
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
    for (let start = 0; start < parts.length; start++) {
      const file = fileAt(this.snapshot, parts.slice(start).join("/"))
      if (file) return file
    }
    const shortened = isAbsolute(path) || parts.includes("..") ? [] : filesNamed(this.snapshot, path)
    return shortened.length === 1 ? shortened[0] : undefined
  }
}
