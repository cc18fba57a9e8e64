// Where this project uses what another one publishes.
import { RouteIndex } from "../../frameworks/http/match"
import { type EdgeRow, libraryUses } from "../../store/edges"
import { labelOf, UseRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { Library } from "../../store/use-list"
import { wiresOf } from "../../store/wires"
import type { Site, SiteFilter } from "../site-filter"
import { siteTextAt } from "../source-text"
import type { PublicSymbol } from "../symbols"
import { Nodes } from "../trace/nodes"
import type { Relation } from "../trace/relations"
import type { UnresolvedSite } from "../trace/remainder"
import type { TracedEdge } from "../trace/trace"
import { cover } from "../uses/coverage"
import { importsOfPackage, isWithin } from "../uses/libraries"
import type { Publication, Published } from "./published"

export interface Users {
  /** Each has depth 1, and the published symbol as its root. */
  edges: TracedEdge[]
  /** Lines that have a published name, in a project that imports its package. */
  unresolved: UnresolvedSite[]
}

interface Crossing {
  site: Site
  to: PublicSymbol
  role: keyof typeof UseRole
  isSure: boolean
  rule?: string
}

const ROLES: Partial<Record<Relation, UseRole>> = { callers: UseRole.call, implementations: UseRole.inherit }
const KINDS: Partial<Record<Crossing["role"], TracedEdge["kind"]>> = { call: "call", inherit: "extends" }

export function usersOf(snapshot: Snapshot, publication: Publication, relation: Relation, filter: SiteFilter): Users {
  const isImported = new Map<string, boolean>()
  const imports = (specifier: string): boolean =>
    isImported.getOrInsertComputed(specifier, () => importsOfPackage(snapshot, specifier).length > 0)
  const packaged = publication.symbols.filter(({ specifier }) => specifier)
  const isWired = relation === "callers" || relation === "references"
  const crossings = [
    ...packaged.flatMap((published) => throughImports(snapshot, published, relation)),
    ...(isWired ? [...throughRoutes(snapshot, publication), ...throughServices(snapshot, publication)] : []),
  ].filter(({ site }) => filter.accepts(site))
  const nodes = new Nodes(snapshot)
  const around = (site: Site): PublicSymbol => nodes.toPublic(nodes.around(site))
  const edges = crossings.map(({ site, to, role, isSure, rule }): TracedEdge => {
    const kind = to.kind === "file" ? "import" : (KINDS[role] ?? "reference")
    const confidence = isSure ? "certain" : "guess"
    const place = {
      file: site.file,
      line: site.line,
      text: siteTextAt(snapshot, site, to.name),
      test: filter.isTest(site) || undefined,
    }
    return { from: around(site), to, ...place, kind, role, confidence, rule, depth: 1, root: to.id }
  })
  // Rust names a crate without importing it.
  const isUsed = ({ symbol, specifier = "" }: Published): boolean =>
    imports(specifier) || edges.some(({ to }) => to === symbol)
  const named = isWired ? packaged.filter((one) => one.symbol.kind !== "file" && isUsed(one)) : []
  const unresolved = named.flatMap((published) => {
    const { name } = published.symbol
    const { unexplained } = cover(
      snapshot,
      { name, declarations: [], isMeantBy: ({ library }) => isFrom(published, library) },
      filter,
    )
    return unexplained.map((hit) => ({ name, from: around(hit), file: hit.file, line: hit.line, text: hit.text }))
  })
  return { edges, unresolved }
}

const isFrom = ({ specifier = "" }: Published, library: Library | undefined): boolean =>
  library !== undefined && isWithin(library.from, specifier)

function throughImports(snapshot: Snapshot, published: Published, relation: Relation): Crossing[] {
  const { symbol, specifier = "", isSole } = published
  const crossingAt = (edge: EdgeRow): Crossing => ({
    site: edge,
    to: symbol,
    role: labelOf(UseRole, edge.use),
    isSure: isSole,
  })
  if (symbol.kind === "file") return importsOfPackage(snapshot, specifier).map(crossingAt)
  // Java imports a class by its whole name.
  const uses = [symbol.name, `${specifier}.${symbol.name}`].flatMap((name) => libraryUses(snapshot, name))
  const wanted = ROLES[relation]
  return uses
    .filter(({ library, use }) => isFrom(published, library) && (wanted === undefined || use === wanted))
    .map(crossingAt)
}

function throughRoutes(snapshot: Snapshot, { symbols, routes }: Publication): Crossing[] {
  if (routes.every(({ ids }) => ids.length === 0)) return []
  const index = new RouteIndex(routes)
  const byId = new Map(symbols.map(({ symbol }) => [symbol.id, symbol]))
  return wiresOf(snapshot, "request").flatMap((site) => {
    const match = index.match(site.scope, site.key, [""])
    const isSure = site.isSure === 1 && match.isWhole && match.routes.length === 1
    const reached = new Set(match.routes.flatMap(({ ids }) => ids.flatMap((id) => byId.get(id) ?? [])))
    return Array.from(reached, (to): Crossing => ({ site, to, role: "call", isSure, rule: "http" }))
  })
}

function throughServices(snapshot: Snapshot, { symbols }: Publication): Crossing[] {
  const servers = symbols.filter(({ services }) => services.length > 0)
  const calls = servers.length > 0 ? wiresOf(snapshot, "rpc") : []
  return servers.flatMap(({ symbol, services }) =>
    calls
      .filter(({ scope, key }) => services.includes(scope) && key.toLowerCase() === symbol.name.toLowerCase())
      .map((site): Crossing => ({ site, to: symbol, role: "call", isSure: true, rule: "grpc" })),
  )
}
