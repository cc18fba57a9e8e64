import { baseName } from "../platform/paths"
import { filesUnder } from "../store/files"
import { FileState, type StoredFile } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { GLOB, pathFilter } from "./files"
import type { Match } from "./symbol-search"
import type { PublicSymbol } from "./symbols"

const BEST_FIRST: Match[] = ["exact", "prefix", "fragment", "words"]

/** Files by a glob, or by a name or pieces of a path in any case: `cart` finds `Cart.ts`, then `src/carts/index.ts`. */
export function filesLike(snapshot: Snapshot, query: string): { file: StoredFile; match: Match }[] {
  const wanted = folded(query)
    .replace(`${folded(snapshot.project.root)}/`, "")
    .replace(/^\.\//, "")
  const fitsGlob = GLOB.test(query) ? pathFilter(snapshot, query) : undefined
  const found = filesUnder(snapshot, "").flatMap((file) => {
    const match = fitsGlob?.(file.path) ? "exact" : matchOf(folded(file.path), wanted)
    return match ? { file, match } : []
  })
  const rank = (match: Match): number => BEST_FIRST.indexOf(match)
  return found.sort((one, other) => rank(one.match) - rank(other.match) || one.file.role - other.file.role)
}

export function fileAsSymbol({ path, lines, state, reason }: StoredFile): PublicSymbol {
  const signature =
    state === FileState.skipped ? `not indexed: ${reason}` : `${lines} ${lines === 1 ? "line" : "lines"}`
  const endLine = Math.max(lines, 1)
  return { id: path, name: baseName(path), qualifiedName: path, kind: "file", file: path, line: 1, endLine, signature }
}

function matchOf(path: string, wanted: string): Match | undefined {
  const name = baseName(path)
  if (`/${path}`.endsWith(`/${wanted}`) || name.replace(/(?<=.)\.[^.]*$/, "") === wanted) return "exact"
  if (name.startsWith(wanted)) return "prefix"
  if (name.includes(wanted)) return "fragment"
  return wanted.split(/\s+/).every((word) => path.includes(word)) ? "words" : undefined
}

function folded(text: string): string {
  return text.normalize().toLowerCase()
}
