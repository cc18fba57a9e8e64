import { type Binding, containersOf, type Decl, qualify, type Surface } from "../ir/facts"
import { LookupKey } from "./lookup-keys"
import type { Rules, SourceFile, Sym } from "./rules"

const NONE: never[] = []
/** The name under which an `impl` is published in its type's space. */
export const IMPL = "#impl"

/** A file's surface, indexed by scope and name. */
export class FileScopes implements SourceFile {
  readonly symbols: Sym[]
  /** Lookup keys are kept, since a string that is built anew must be hashed anew. */
  readonly key: string
  private readonly nameKeys = new Map<string, string>()
  /** Made on first need: most files are loaded only for what they publish in a space. */
  private byScope: Map<number, Map<string, Sym[]>> | undefined
  private readonly bound = new Map<number, Map<string, Binding[]>>()
  private readonly spaces = new Map<string, Map<string, Sym[]>>()
  private constructors: Map<number, Sym[]> | undefined
  private readonly dependencyKeys: string[] = []
  private identities: Identity[] | undefined

  constructor(
    readonly path: string,
    readonly surface: Surface,
    readonly rules: Rules,
  ) {
    this.key = LookupKey.file(path)
    this.symbols = surface.decls.map((decl, index) => ({ file: this, index, decl }))
    for (const symbol of this.symbols) {
      if (symbol.decl.space !== undefined) add(this.spaces, symbol.decl.space, publishedName(symbol.decl), symbol)
    }
    for (const binding of surface.bindings) add(this.bound, binding.scope, binding.name, binding)
  }

  private get declared(): Map<number, Map<string, Sym[]>> {
    if (this.byScope) return this.byScope
    this.byScope = new Map()
    for (const symbol of this.symbols) {
      // A member declared outside its type is found through its space, not by its bare name.
      const outOfLine = symbol.decl.kind === "impl" || (symbol.decl.container !== undefined && symbol.decl.space)
      if (!outOfLine) add(this.byScope, symbol.decl.parent, symbol.decl.name, symbol)
    }
    return this.byScope
  }

  declaredIn(scope: number, name: string): Sym[] {
    return this.declared.get(scope)?.get(name) ?? NONE
  }

  childrenOf(scope: number): Sym[] {
    return [...(this.declared.get(scope)?.values() ?? [])].flat()
  }

  boundIn(scope: number, name: string): Binding[] {
    return this.bound.get(scope)?.get(name) ?? NONE
  }

  constructorsOf(type: number): Sym[] {
    this.constructors ??= Map.groupBy(
      this.symbols.filter(({ decl }) => decl.kind === "constructor"),
      ({ decl }) => decl.parent,
    )
    return this.constructors.get(type) ?? NONE
  }

  published(space: string, name: string): Sym[] {
    return this.spaces.get(space)?.get(name) ?? NONE
  }

  namesIn(space: string): string[] {
    return [...(this.spaces.get(space)?.keys() ?? NONE)]
  }

  nameKey(name: string): string {
    if (!this.nameKeys.has(name)) this.nameKeys.set(name, LookupKey.fileName(this.path, name))
    return this.nameKeys.get(name)!
  }

  /** The lookup key that changes whenever the declaration at `index` does. */
  dependencyKey(index: number): string {
    this.dependencyKeys[index] ??= this.nameKey(outermost(this.surface.decls, index).name)
    return this.dependencyKeys[index]
  }

  identity(index: number): Identity {
    this.identities ??= identitiesOf(this.surface.decls)
    return this.identities[index]!
  }
}

/** The resolver makes every `SourceFile` that rules ever see. */
export const scopesOf = (file: SourceFile): FileScopes => file as FileScopes

export function publishedName(decl: Decl): string {
  return decl.kind === "impl" ? IMPL : decl.name
}

export function outermost(decls: Decl[], index: number): Decl {
  let decl = decls[index]!
  while (decl.parent >= 0) decl = decls[decl.parent]!
  return decl
}

/** With its file's path, this names a declaration across edits. */
export interface Identity {
  container: string
  qualifiedName: string
  duplicate: number
}

export function identitiesOf(decls: Decl[]): Identity[] {
  const seen = new Map<string, number>()
  return containersOf(decls).map((container, index) => {
    const qualifiedName = qualify(container, decls[index]!.name)
    const duplicate = seen.get(qualifiedName) ?? 0
    seen.set(qualifiedName, duplicate + 1)
    return { container, qualifiedName, duplicate }
  })
}

function add<S, T>(scopes: Map<S, Map<string, T[]>>, scope: S, name: string, entry: T): void {
  let names = scopes.get(scope)
  if (!names) {
    names = new Map()
    scopes.set(scope, names)
  }
  const entries = names.get(name)
  if (entries) entries.push(entry)
  else names.set(name, [entry])
}
