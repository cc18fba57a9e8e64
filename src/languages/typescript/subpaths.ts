// The maps from names to paths: a package's `exports` and `imports`, and the `paths` of a tsconfig. With
// `{ "./tools/*": { "import": "./esm/*.js" } }`, an `import` of `./tools/saw` has the target `./esm/saw.js`.
import { asObject, asStrings, type Json } from "../manifests"

export const DECLARATION_FILE = /\.d\.[cm]?ts$/

/** Conditions that name another form of the same code, not another platform's code. */
const SAME_CODE = /^(types|import|require|module|default|development|production)$|source/

interface Match {
  target: unknown
  /** What the key's `*` stands for. */
  wildcard?: string
}

/** Undefined if no key of a `paths` or `typesVersions` map fits. Of patterns with one prefix, the first counts. */
export function mappedPaths(map: Json, name: string): string[] | undefined {
  const match = matchIn(map, name, () => 0)
  return match && asStrings(match.target).map((path) => path.replace("*", () => match.wildcard ?? "*"))
}

/** What a package's `exports` give for a subpath. None, if they keep it to the package. */
export function exportedPaths(exports: unknown, subpath: string, conditions: Set<string>): string[] {
  const isBySubpath = Object.keys(asObject(exports)).some((key) => key.startsWith("."))
  const targets = conditionalPaths(isBySubpath ? asObject(exports) : { ".": exports }, subpath, conditions)
  return targets.filter((target) => target.startsWith("./"))
}

/** What the loader would take comes first. That may not be built yet, so other forms of the same code follow. */
export function conditionalPaths(map: Json, name: string, conditions: Set<string>): string[] {
  const match = matchIn(map, name, (key) => key.length)
  if (!match) return []
  const under = (holds: (condition: string) => boolean): (string | null)[] => leavesOf(match.target, holds)
  const loaded = under((condition) => conditions.has(condition))
  if (loaded[0] === null) return []
  // A compiler goes by `types`, which counts as the code itself unless it only declares.
  const typed = under((condition) => conditions.has(condition) || condition === "types")
  const others = under((condition) => loaded.length === 0 || conditions.has(condition) || SAME_CODE.test(condition))
  const targets = asStrings([...asStrings(typed).filter((path) => !DECLARATION_FILE.test(path)), ...others])
  return [...new Set(targets)].map((target) => target.replaceAll("*", () => match.wildcard ?? "*"))
}

/** An exact key, else the pattern with the longest prefix, and of those the one that ranks highest. */
function matchIn(map: Json, name: string, rank: (key: string) => number): Match | undefined {
  if (Object.hasOwn(map, name)) return { target: map[name] }
  const [best] = Object.keys(map)
    .flatMap((key) => {
      const [prefix = "", suffix, more] = key.split("*")
      return suffix === undefined || more !== undefined ? [] : { key, prefix, suffix }
    })
    .filter(
      ({ key, prefix, suffix }) => name.length >= key.length - 1 && name.startsWith(prefix) && name.endsWith(suffix),
    )
    .sort((one, other) => other.prefix.length - one.prefix.length || rank(other.key) - rank(one.key))
  return best && { target: map[best.key], wildcard: name.slice(best.prefix.length, name.length - best.suffix.length) }
}

/** The targets under the conditions that hold, in the order in which they are written. A list passes over a `null`. */
function leavesOf(target: unknown, holds: (condition: string) => boolean): (string | null)[] {
  if (typeof target === "string" || target === null) return [target]
  if (Array.isArray(target)) return asStrings(target.flatMap((item) => leavesOf(item, holds)))
  return Object.entries(asObject(target)).flatMap(([condition, inner]) =>
    holds(condition) ? leavesOf(inner, holds) : [],
  )
}
