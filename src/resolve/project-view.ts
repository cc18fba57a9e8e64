import type { Surface } from "../ir/facts"
import { hash32 } from "../platform/hash"
import { extensionOf, folderOf } from "../platform/paths"
import { LookupKey } from "./lookup-keys"
import type { Rules, Workspace } from "./rules"
import { FileScopes, publishedName } from "./scopes"
import type { Sym } from "./values"

/** The project's live files, however they are stored. */
export interface ProjectSource {
  exists(path: string): boolean
  surface(path: string): Surface | undefined
  text(path: string): string | undefined
  named(basename: string): string[]
  filesIn(folder: string): string[]
  hasFilesUnder(folder: string, extension: string): boolean
  /** The paths, sorted, of files that may declare `name` in `space`. */
  providers(space: string, name: string): string[]
  hasSpace(space: string): boolean
}

interface Memo<T> {
  value: T
  /** The lookup keys that it was derived from. */
  asked: Set<string>
  /** The record that was last given those keys. A file asks for the same memo many times. */
  notedIn?: Set<string>
}

/** Bounds the memory of the surfaces that are kept between files. */
const MAX_CACHED_DECLS = 250_000

/** The project as resolution sees it: cached, and with a record of everything that the current file asked. */
export class ProjectView implements Workspace {
  private asked = new Set<string>()
  private readonly files = new Map<string, { file: FileScopes | undefined; usedIn: number }>()
  private readonly spaces = new Map<string, Map<string, { key: string; symbols: Sym[] }>>()
  private readonly providerPaths = new Map<string, string[]>()
  private readonly folderNames = new Map<string, Map<string, Set<string>>>()
  private readonly memos = new Map<string, Memo<unknown>>()
  private cachedDecls = 0
  /** Counts the files resolved, to tell which surfaces were used last. */
  private turn = 0

  constructor(
    private readonly source: ProjectSource,
    private readonly rulesOf: (language: string) => Rules,
  ) {}

  /** Runs one file's resolution, and returns the sorted hashes of what it looked up. */
  track<T>(resolve: () => T): { result: T; lookups: Int32Array } {
    if (this.cachedDecls > MAX_CACHED_DECLS) this.evict()
    this.asked = new Set()
    this.turn++
    const result = resolve()
    return { result, lookups: Int32Array.from(this.asked, (key) => hash32(key)).sort() }
  }

  /** Drops these files' surfaces, and all that was derived from them or from the answers to these lookup keys. */
  forget(paths: string[], changed: ReadonlySet<string> = new Set()): void {
    for (const path of paths) {
      this.cachedDecls -= this.files.get(path)?.file?.surface.decls.length ?? 0
      this.files.delete(path)
      this.folderNames.delete(folderOf(path))
    }
    const spoiled = changed.union(new Set(paths.map(LookupKey.file)))
    for (const key of changed) this.providerPaths.delete(key)
    for (const names of this.spaces.values()) {
      for (const [name, { key, symbols }] of names) {
        if (changed.has(key) || symbols.some(({ file }) => !this.files.has(file.path))) names.delete(name)
      }
    }
    for (const [key, { asked }] of this.memos) if (!asked.isDisjointFrom(spoiled)) this.memos.delete(key)
  }

  note(key: string): void {
    this.asked.add(key)
  }

  file(path: string): FileScopes | undefined {
    this.note(LookupKey.file(path))
    return this.load(path)
  }

  inSpace(space: string, name: string): Sym[] {
    const names = this.spaces.get(space) ?? this.spaces.getOrInsert(space, new Map())
    let known = names.get(name)
    if (!known) {
      const symbols = this.source
        .providers(space, name)
        .flatMap((path) => this.load(path)?.published(space, name) ?? [])
      known = { key: LookupKey.spaceName(space, name), symbols }
      names.set(name, known)
    }
    return this.answer(known.key, known.symbols)
  }

  providers(space: string, name: string): string[] {
    const key = LookupKey.spaceName(space, name)
    const paths = this.providerPaths.getOrInsertComputed(key, () => this.source.providers(space, name))
    return this.answer(key, paths)
  }

  namesIn(space: string, folder: string): string[] {
    const key = LookupKey.spaceNames(space)
    const bySpace = this.folderNames.getOrInsertComputed(folder, () => this.namesBySpace(folder))
    return this.answer(key, [...(bySpace.get(space) ?? [])])
  }

  hasSpace(space: string): boolean {
    const key = LookupKey.space(space)
    return this.memo(key, () => this.answer(key, this.source.hasSpace(space)))
  }

  exists(path: string): boolean {
    return this.answer(LookupKey.file(path), this.source.exists(path))
  }

  manifest(path: string): string | undefined {
    return this.answer(LookupKey.manifest(path), this.source.text(path))
  }

  named(basename: string): string[] {
    return this.answer(LookupKey.named(basename), this.source.named(basename))
  }

  filesIn(folder: string, extension: string): string[] {
    const paths = this.source.filesIn(folder).filter((path) => extensionOf(path) === extension)
    return this.answer(LookupKey.folder(folder, extension), paths)
  }

  hasFilesUnder(folder: string, extension: string): boolean {
    return this.answer(LookupKey.tree(folder, extension), this.source.hasFilesUnder(folder, extension))
  }

  memo<T>(key: string, derive: () => T): T {
    const memo = this.derived(key, derive)
    if (memo.notedIn !== this.asked) for (const key of memo.asked) this.asked.add(key)
    memo.notedIn = this.asked
    return memo.value
  }

  /** Like `memo`, for an answer that rests on very many questions. The caller notes fewer keys that cover them. */
  unrecorded<T>(key: string, derive: () => T): T {
    return this.derived(key, derive).value
  }

  /** A package has as many spaces as types, so its files are gone through once for all of them. */
  private namesBySpace(folder: string): Map<string, Set<string>> {
    const bySpace = new Map<string, Set<string>>()
    for (const path of this.source.filesIn(folder)) {
      for (const decl of this.load(path)?.surface.decls ?? []) {
        if (decl.space !== undefined) bySpace.getOrInsertComputed(decl.space, () => new Set()).add(publishedName(decl))
      }
    }
    return bySpace
  }

  private derived<T>(key: string, derive: () => T): Memo<T> {
    let memo = this.memos.get(key)
    if (!memo) {
      const outer = this.asked
      const asked = new Set<string>()
      this.asked = asked
      try {
        memo = { value: derive(), asked }
      } finally {
        this.asked = outer
      }
      this.memos.set(key, memo)
    }
    return memo as Memo<T>
  }

  private answer<T>(key: string, value: T): T {
    this.note(key)
    return value
  }

  private load(path: string): FileScopes | undefined {
    const cached = this.files.get(path)
    if (cached) {
      cached.usedIn = this.turn
      return cached.file
    }
    const surface = this.source.surface(path)
    const file = surface && new FileScopes(path, surface, this.rulesOf(surface.language))
    this.files.set(path, { file, usedIn: this.turn })
    this.cachedDecls += surface?.decls.length ?? 0
    return file
  }

  /** Only between files, since symbols compare by identity. What the last file used stays, however much it is. */
  private evict(): void {
    const stale = [...this.files]
      .filter(([, { usedIn }]) => usedIn < this.turn)
      .sort(([, one], [, other]) => one.usedIn - other.usedIn)
    let excess = this.cachedDecls - MAX_CACHED_DECLS / 2
    const evicted: string[] = []
    for (const [path, { file }] of stale) {
      if (excess <= 0) break
      excess -= file?.surface.decls.length ?? 0
      evicted.push(path)
    }
    for (const cache of [this.spaces, this.providerPaths, this.memos]) cache.clear() // they have no bound of their own
    this.forget(evicted)
  }
}
