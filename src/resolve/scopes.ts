import { Op } from "../ir/expr"
import { type Binding, containersOf, type Decl, enclosing, Flag, has, qualify, type Surface } from "../ir/facts"
import { LookupKey } from "./lookup-keys"
import type { Rules } from "./rules"
import type { SourceFile, Sym } from "./values"

const NONE: never[] = []

/** The name under which an `impl` is published in its type's space. */
export const IMPL = "#impl"

type ByName<T> = Map<string, T[]>

/** A file's surface, indexed by scope and name. */
export class FileScopes implements SourceFile {
  readonly symbols: Sym[]
  /** Lookup keys are kept, since a string that is built anew must be hashed anew. */
  readonly key: string
  private readonly nameKeys = new Map<string, string>()
  private readonly dependencyKeys: string[] = []
  /** Made on first need: most files are loaded only for what they publish in a space. */
  private byScope: Map<number, ByName<Sym>> | undefined
  private constructors: Map<number, Sym[]> | undefined
  private identities: Identity[] | undefined
  private readonly bound = new Map<number, ByName<Binding>>()
  private bySpace: Map<string, ByName<Sym>> | undefined

  constructor(
    readonly path: string,
    readonly surface: Surface,
    readonly rules: Rules,
  ) {
    this.key = LookupKey.file(path)
    this.symbols = surface.decls.map((decl, index) => ({ file: this, index, decl }))
    for (const binding of surface.bindings) add(this.bound, binding.scope, binding.name, binding)
  }

  private get declared(): Map<number, ByName<Sym>> {
    if (this.byScope) return this.byScope
    this.byScope = new Map()
    for (const symbol of this.symbols) {
      const { decl } = symbol
      if (isNameable(decl)) add(this.byScope, decl.parent, decl.name, symbol)
      if (has(decl, Flag.callOperator)) add(this.byScope, decl.parent, Op.call, symbol)
    }
    return this.byScope
  }

  private get spaces(): Map<string, ByName<Sym>> {
    if (this.bySpace) return this.bySpace
    this.bySpace = new Map()
    for (const symbol of this.symbols) {
      if (symbol.decl.space !== undefined) add(this.bySpace, symbol.decl.space, publishedName(symbol.decl), symbol)
    }
    return this.bySpace
  }

  symbol(index: number): Sym {
    const symbol = this.symbols[index]
    if (!symbol) throw new RangeError(`${this.path} has no declaration ${index}`)
    return symbol
  }

  declaredIn(scope: number, name: string): Sym[] {
    return this.declared.get(scope)?.get(name) ?? NONE
  }

  childrenOf(scope: number): Sym[] {
    return [...new Set([...(this.declared.get(scope)?.values() ?? NONE)].flat())]
  }

  boundIn(scope: number, name: string): Binding[] {
    return this.bound.get(scope)?.get(name) ?? NONE
  }

  /** The names that the file itself declares or binds at its top level. */
  topLevelNames(): Set<string> {
    return new Set([...(this.declared.get(-1)?.keys() ?? NONE), ...(this.bound.get(-1)?.keys() ?? NONE)])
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

  nameKey(name: string): string {
    return this.nameKeys.get(name) ?? this.nameKeys.getOrInsert(name, LookupKey.fileName(this.path, name))
  }

  /** The lookup key that changes whenever the declaration at `index` does. */
  dependencyKey(index: number): string {
    this.dependencyKeys[index] ??= this.nameKey(outermostName(this.surface.decls, index))
    return this.dependencyKeys[index]
  }

  identity(index: number): Identity {
    this.identities ??= identitiesOf(this.surface.decls)
    const identity = this.identities[index]
    if (!identity) throw new RangeError(`${this.path} has no declaration ${index}`)
    return identity
  }
}

/** The resolver makes every `SourceFile` that rules ever see. */
export const scopesOf = (file: SourceFile): FileScopes => file as FileScopes
export const rulesOf = (file: SourceFile): Rules => scopesOf(file).rules

/** A member that is declared outside its type is found through its space, and a test's title names nothing. */
function isNameable(decl: Decl): boolean {
  const isOutOfLine = decl.container !== undefined && decl.space !== undefined
  return decl.kind !== "impl" && decl.kind !== "test" && !isOutOfLine && !has(decl, Flag.anonymous)
}

export function publishedName(decl: Decl): string {
  return decl.kind === "impl" ? IMPL : decl.name
}

/** The name of the top-level declaration that holds the one at `index`. */
export function outermostName(decls: Decl[], index: number): string {
  let name = ""
  for (const [, decl] of enclosing(decls, index)) name = decl.name
  return name
}

/** With its file's path, this names a declaration across edits. */
export interface Identity {
  container: string
  qualifiedName: string
  duplicate: number
}

export function identitiesOf(decls: Decl[]): Identity[] {
  const containers = containersOf(decls)
  const seen = new Map<string, number>()
  return decls.map(({ name }, index) => {
    const container = containers[index] ?? ""
    const qualifiedName = qualify(container, name)
    const duplicate = seen.get(qualifiedName) ?? 0
    seen.set(qualifiedName, duplicate + 1)
    return { container, qualifiedName, duplicate }
  })
}

function add<S, T>(scopes: Map<S, ByName<T>>, scope: S, name: string, entry: T): void {
  const names = scopes.get(scope) ?? scopes.getOrInsert(scope, new Map())
  const entries = names.get(name)
  if (entries) entries.push(entry)
  else names.set(name, [entry])
}
