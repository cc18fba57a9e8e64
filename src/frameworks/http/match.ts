// Finds the routes that a request asks for. `/api/users/7` fits `/api/users/:id` wholly. With an unknown start, as in
// `${base}/users/7`, it fits that route in part. So routes are kept in a tree by their segments, from the last one on.
import { DYNAMIC } from "./constants"
import { ANY, joinPaths, Segment, shapesOf, UNKNOWN_PART } from "./paths"

export interface Routed {
  method: string
  path: string
  /** It may also serve the paths that start with its own. */
  isSubtree?: boolean
}

export interface Match<R> {
  routes: R[]
  /** Whether all of the request is known, and all of each route's path fits it. */
  isWhole: boolean
}

class Branch<R> {
  readonly before = new Map<string, Branch<R>>()
  readonly routes: R[] = []
}

/** A route that fits, with how many of its words the request has. */
interface Fit<R> {
  route: R
  words: number
  isWhole: boolean
}

const ORIGIN = /^(?:\w+:)?\/\/([^/]*)/
const LOCAL_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|test)(:|$)/
/** How many segments a client's unknown base URL may have, and how many routes are looked at for one request. */
const MAX_BASE_SEGMENTS = 3
const MAX_STEPS = 2000

export class RouteIndex<R extends Routed> {
  private readonly root = new Branch<R>()
  /** Those that take any rest, by the segments before it. */
  private readonly open: { route: R; shape: string[] }[] = []

  constructor(routes: R[]) {
    // Several frameworks ignore case, and no application has paths that differ in nothing else.
    for (const route of routes) for (const shape of shapesOf(route.path.toLowerCase())) this.add(route, shape)
  }

  private add(route: R, shape: string[]): void {
    const rest = shape.indexOf(Segment.rest)
    const before = (branch: Branch<R>, segment: string): Branch<R> =>
      branch.before.getOrInsertComputed(segment, () => new Branch())
    if (rest >= 0) this.open.push({ route, shape: shape.slice(0, rest) })
    else shape.reduceRight(before, this.root).routes.push(route)
    if (route.isSubtree) this.open.push({ route, shape })
  }

  /** `method` is empty if it is not known. */
  match(method: string, url: string, bases: string[]): Match<R> {
    const asked = bases.map((base) => parse(withBase(base, url).toLowerCase()))
    const allows = ({ route }: Fit<R>): boolean => !method || route.method === method || route.method === ANY
    const fits = asked.flatMap((one) => (one ? this.fitsOf(one) : [])).filter(allows)
    const rank = ({ route, words, isWhole }: Fit<R>): number =>
      (isWhole ? 1000 : 0) + 2 * words + Number(route.method === method)
    const best = fits.reduce((most, fit) => Math.max(most, rank(fit)), 0)
    const chosen = fits.filter((fit) => rank(fit) === best)
    return {
      routes: [...new Set(chosen.map(({ route }) => route))],
      isWhole: method !== "" && chosen.every(({ isWhole }) => isWhole),
    }
  }

  private fitsOf(asked: Asked): Fit<R>[] {
    const { segments, isWhole, isForeign } = asked
    const fits: Fit<R>[] = []
    const pending = [{ branch: this.root, left: segments.length, words: 0 }]
    for (const [steps, { branch, left, words }] of pending.entries()) {
      if (steps > MAX_STEPS) return []
      const isTelling = words > 0 || (segments.length === 0 && left === 0 && isWhole)
      const fitting = left > 0 ? (branch.before.get(Segment.unknown)?.routes ?? []) : branch.routes
      if (isTelling) for (const route of fitting) fits.push({ route, words, isWhole: isWhole && left === 0 })
      const segment = segments[left - 1]
      const byWord = segment === undefined ? undefined : branch.before.get(segment)
      const byParameter = segment === undefined ? undefined : branch.before.get(Segment.parameter)
      if (byWord) pending.push({ branch: byWord, left: left - 1, words: words + 1 })
      if (byParameter) pending.push({ branch: byParameter, left: left - 1, words })
      // The request's segments are used up, and a base URL that was not seen may hold the rest.
      const mayHaveBase = left <= 0 && left > -MAX_BASE_SEGMENTS && words > 0 && !isForeign
      for (const [word, before] of mayHaveBase ? branch.before : [])
        if (word !== Segment.parameter) pending.push({ branch: before, left: left - 1, words: words - 0.25 })
    }
    return fits.length > 0 ? fits : this.openFitsOf(asked)
  }

  private openFitsOf({ segments, isWhole }: Asked): Fit<R>[] {
    const isStart = (shape: string[]): boolean =>
      shape.every((word, at) => word === segments[at] || word === Segment.parameter)
    const starts = this.open.filter(({ shape }) => shape.some((word) => word !== Segment.parameter) && isStart(shape))
    const isSure = ({ method, isSubtree }: R): boolean => isWhole && method !== ANY && !isSubtree
    return starts.map(({ route, shape }) => ({ route, words: shape.length, isWhole: isSure(route) }))
  }
}

export function withBase(base: string, url: string): string {
  return ORIGIN.test(url) ? url : joinPaths(base.replaceAll(UNKNOWN_PART, DYNAMIC), url)
}

interface Asked {
  /** One that is not known is `DYNAMIC`. */
  segments: string[]
  isWhole: boolean
  /** It names a host that may not be the project's own. */
  isForeign: boolean
}

function parse(url: string): Asked | undefined {
  const [origin = "", host] = ORIGIN.exec(url) ?? []
  const isForeign = host !== undefined && !LOCAL_HOST.test(host)
  const [path = ""] = url.slice(origin.length).split(/[?#]/, 1)
  const written = path
    .replace(/^\uE000+/, "")
    .replace(/\.(json|xml)$/, "")
    .split("/")
    .filter(Boolean)
  if (written.includes("..")) return undefined
  // `/users${query}` may go on in any way, but `/user-${id}` is one parameter.
  const last = written.at(-1) ?? ""
  const hasTail = /^[\w-]*\w\uE000$/.test(last)
  const segments = written.map((segment, at) => {
    if (hasTail && at === written.length - 1) return segment.slice(0, -1)
    return segment.includes(DYNAMIC) || segment === Segment.parameter ? DYNAMIC : segment
  })
  return { segments, isWhole: !isForeign && !hasTail && !path.startsWith(DYNAMIC), isForeign }
}
