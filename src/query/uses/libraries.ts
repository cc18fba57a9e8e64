// What the project takes from outside, as far as its imports tell: `useEffect`, `react:useEffect` and `json.dumps`
// name a library's symbol, and `lodash` a package.

import { type EdgeRow, importsStartingWith, libraryUses, type NamedEdge } from "../../store/edges"
import type { Snapshot } from "../../store/snapshot"
import type { Library } from "../../store/use-list"

export interface LibrarySymbol extends Library {
  uses: EdgeRow[]
}

const SEPARATORS = "/.:\\"

/** One for each import path that offers the name, most used first. */
export function findLibrarySymbols(snapshot: Snapshot, written: string): LibrarySymbol[] {
  const [, qualifier = "", name] = written.trim().match(/^(?:(.*?)(?:::?|[.\\]))?([^:.\\]+?)(?:\(\))?$/) ?? []
  if (!name) return []
  const uses = libraryUses(snapshot, name).filter(({ library }) => mayQualify(qualifier, library.from))
  const byImport = Map.groupBy(uses, ({ library }) => library.from)
  return [...byImport]
    .map(([from, uses]) => ({ name, from, uses }))
    .sort((one, other) => other.uses.length - one.uses.length)
}

/** The imports of a package and of its subpaths. */
export function importsOfPackage(snapshot: Snapshot, name: string): NamedEdge[] {
  return importsStartingWith(snapshot, name).filter((edge) => isWithin(edge.name, name))
}

/** `lodash` qualifies what comes from `lodash/fp`, `os.path` what comes from `os`, and `http` what comes from `net/http`. */
function mayQualify(qualifier: string, from: string): boolean {
  const isLastPart = from.endsWith(qualifier) && SEPARATORS.includes(from.at(-qualifier.length - 1) ?? " ")
  return qualifier === "" || isLastPart || isWithin(from, qualifier) || isWithin(qualifier, from)
}

export function isWithin(specifier: string, root: string): boolean {
  return specifier === root || (specifier.startsWith(root) && SEPARATORS.includes(specifier.charAt(root.length)))
}
