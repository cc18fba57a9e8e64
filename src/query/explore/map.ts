import { isInside } from "../../platform/files"
import type { Snapshot } from "../../store/snapshot"
import { type Aspects, describeArchitecture } from "../architecture/architecture"
import type { Package } from "../architecture/packages"

export interface RepositoryMap extends Pick<Aspects, "languages" | "entryPoints"> {
  packages: (Package & { uses: string[] })[]
  symbols: Aspects["hotspots"]
}

const CONSIDERED = 300
/** Of each package's symbols, this many come before any package has more. */
const FROM_EACH = 2

/** What a newcomer looks at first: the packages, where programs start, and what the rest of the code leans on. */
export function mapRepository(snapshot: Snapshot, accept: (path: string) => boolean, symbols: number): RepositoryMap {
  const describe = describeArchitecture(snapshot, accept, CONSIDERED)
  const uses = Map.groupBy(describe.dependencies(), ({ from }) => from)
  const packages = describe.packages().map((one) => ({ ...one, uses: uses.get(one.path)?.map(({ to }) => to) ?? [] }))
  const deepestFirst = packages.map(({ path }) => path).sort((one, other) => other.length - one.length)
  const hotspots = describe.hotspots()
  const byPackage = Map.groupBy(hotspots, ({ file }) => deepestFirst.find((path) => isInside(file, path)))
  const leading = new Set([...byPackage.values()].flatMap((inside) => inside.slice(0, FROM_EACH)))
  const chosen = hotspots.toSorted((one, other) => +leading.has(other) - +leading.has(one)).slice(0, symbols)
  return {
    languages: describe.languages(),
    packages,
    entryPoints: describe.entryPoints(),
    symbols: hotspots.filter((symbol) => chosen.includes(symbol)),
  }
}
