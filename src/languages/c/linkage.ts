import type { Role } from "../../ir/expr"
import { Flag, has, isCallableKind, isTypeKind } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import { folderOf } from "../../platform/paths"
import type { Resolver } from "../../resolve/rules"
import { type SourceFile, type Sym, symbolsOf, UNKNOWN_VALUE, type Value } from "../../resolve/values"
import { includedFiles, type Sight, sightOf } from "./includes"
import { definedIn, isSourceFile, promisedIn, TAG } from "./spaces"

/** No more surfaces than this are loaded for one name, and no more guesses made. */
const MAX_CANDIDATES = 6

const linkages = new WeakMap<Resolver, Linkage>()

/** What the preprocessor and the linker would bring within reach of a file. It lives as long as one file's resolver. */
export class Linkage {
  private readonly sights = new Map<string, Sight>()
  private pasted: SourceFile[] | undefined

  private constructor(private readonly resolver: Resolver) {}

  static of(resolver: Resolver): Linkage {
    return linkages.getOrInsertComputed(resolver, () => new Linkage(resolver))
  }

  /** The files whose own declarations `from` sees: a header is part of the file that is being resolved. */
  unitOf(from: SourceFile): SourceFile[] {
    const { file } = this.resolver
    if (!isSourceFile(from.path) && from !== file) return [from, file]
    const pasted = from === file ? this.pastedSources() : []
    return [from, ...pasted]
  }

  /** What the headers in sight of `from` publish in a space. */
  inHeaders(space: string, name: string, from: SourceFile, accepts: (symbol: Sym) => boolean): Sym[] {
    const { resolver } = this
    const headers = resolver.providers(space, name).filter((path) => path !== from.path && !isSourceFile(path))
    const load = (paths: string[]): Sym[] => this.load(paths, space, name, from).filter(accepts)
    if (headers.length === 0) return []
    // What another file's declaration mentions must come from somewhere.
    if (headers.length === 1 && from !== resolver.file) return load(headers)
    const { files, folders, roots, distant } = this.sight(isSourceFile(from.path) ? from : resolver.file)
    const seen = load(headers.filter((path) => files.has(path)))
    if (seen.length > 0) return seen
    // A header may count on what its neighbours have included before it.
    const home = isSourceFile(from.path) ? undefined : folderOf(from.path)
    const isNear = (folder: string): boolean => folder === home || folders.has(folder)
    const near = headers.filter((path) => isNear(folderOf(path)) || isUnder(path, roots))
    return load(near.length > 0 ? near : headers.filter((path) => isUnder(path, distant)))
  }

  /** The definitions that source files offer to the linker. Of several, one beside the header that promises it wins. */
  linked(namespace: string, name: string, from: SourceFile, accepts: (symbol: Sym) => boolean): Sym[] {
    const { resolver } = this
    const space = definedIn(namespace)
    const sources = resolver.providers(space, name).filter(isSourceFile)
    if (sources.length <= 1) return this.load(sources, space, name, from).filter(accepts)
    const promises = this.inHeaders(promisedIn(namespace), name, from, () => true).map(({ file }) => file.path)
    const beside = sources.filter((path) => promises.some((header) => folderOf(header) === folderOf(path)))
    const paired = beside.filter((path) => promises.some((header) => stemOf(header) === stemOf(path)))
    // A header's own source file proves nothing against `lock_posix.c` or `win32/lock.c` below it.
    const hasVariants = sources.some((path) => !beside.includes(path) && beside.some((own) => isBelow(path, own)))
    const likeliest = beside.length === 1 ? beside : paired
    const found = this.load(hasVariants ? [] : likeliest, space, name, from).filter(accepts)
    return found.length > 0 ? found : this.load(sources, space, name, from).filter(accepts)
  }

  /** The source files that the resolved file includes as if they were headers. */
  private pastedSources(): SourceFile[] {
    const { resolver } = this
    const { path, surface } = resolver.file
    this.pasted ??= surface.spaces
      .filter((specifier) => isSourceFile(specifier.slice(1, -1)))
      .flatMap((specifier) => {
        const [only, rival] = includedFiles(specifier, path, resolver.workspace)
        const module = only && !rival ? resolver.moduleAt(only.path) : undefined
        return module?.k === "module" ? module.file : []
      })
    return this.pasted
  }

  sight({ path }: SourceFile): Sight {
    return this.sights.getOrInsertComputed(path, () => sightOf(path, this.resolver))
  }

  private load(paths: string[], space: string, name: string, from: SourceFile): Sym[] {
    const nearest =
      paths.length > MAX_CANDIDATES
        ? paths.toSorted((one, other) => shared(other, from.path) - shared(one, from.path)).slice(0, MAX_CANDIDATES)
        : paths
    return nearest.flatMap((path) => this.resolver.publishedBy(path, space, name))
  }
}

/** Which declarations a name can mean in a role. Types have names of their own, apart from functions and variables. */
export function acceptorFor(written: string, role: Role, typesAreValues: boolean): (symbol: Sym) => boolean {
  return ({ decl: { kind, flags } }) => {
    if (flags & Flag.local || kind === "module") return false
    if (written.startsWith(TAG)) return isTypeKind(kind) && kind !== "type"
    if (role === "type") return isTypeKind(kind)
    return typesAreValues || kind === "type" || !isTypeKind(kind)
  }
}

/** Rival functions are all guesses at a call. Nothing else can be guessed at, so rivals in several files are unknown. */
export function meaningOf(symbols: Sym[], role: Role): Value | undefined {
  const callable = symbolsOf(symbols.filter(({ decl }) => isCallableKind(decl.kind)))
  if (role === "call" && callable) return callable
  const best = symbolsOf(preferring(symbols, ({ decl }) => decl.kind !== "type" && !has(decl, Flag.abstract)))
  if (!best) return undefined
  const [first] = best.symbols
  const areRivals = best.symbols.some(({ file }) => file !== first.file)
  return areRivals && !has(first.decl, Flag.abstract) ? UNKNOWN_VALUE : best
}

const isUnder = (path: string, roots: string[]): boolean => roots.some((root) => path.startsWith(root))
const stemOf = (path: string): string => path.slice(0, path.lastIndexOf("."))
const isBelow = (path: string, other: string): boolean =>
  folderOf(other) !== "" && path.startsWith(`${folderOf(other)}/`)

function shared(one: string, other: string): number {
  let length = 0
  while (length < one.length && one[length] === other[length]) length++
  return length
}
