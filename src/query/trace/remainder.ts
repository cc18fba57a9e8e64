// What a trace's edges leave out: for callers and references, every other line that has the name; for callees, the
// calls that have no target.

import { shapeOf } from "../../frameworks/http/paths"
import { countMentions } from "../../store/counts"
import { isNamed, type NamedEdge } from "../../store/edges"
import { fileAt } from "../../store/files"
import { Confidence, UseRole } from "../../store/model"
import type { SymbolRow } from "../../store/symbols"
import type { Hit } from "../search/text-search"
import type { SiteFilter } from "../site-filter"
import { siteTextAt } from "../source-text"
import { type PublicSymbol, toPublic } from "../symbols"
import { type Coverage, cover } from "../uses/coverage"
import { type Subject, subjectOf } from "../uses/standing"
import { type Account, accountFor, soleCallable } from "./account"
import { type GraphNode, isSymbol } from "./nodes"
import type { Graph, Relation } from "./relations"

export interface UnresolvedSite {
  name: string
  from: PublicSymbol
  file: string
  line: number
  text: string
  project?: string
  /** Among callees: the only function of that name in the language. */
  candidate?: PublicSymbol
}

export interface Summary {
  account?: Account
  coverage?: Coverage
  /** Among callees: how many calls leave the project. */
  external?: number
  /** Among callers: how often it is named without being called. */
  mentions?: number
}

export interface Remainder {
  summary: Summary
  unresolved: { file: string }[]
  /** Only a page of them is worth reading. */
  describe(start: number, end: number): UnresolvedSite[]
}

export const NO_REMAINDER: Remainder = { summary: {}, unresolved: [], describe: () => [] }

export function remainderOf(graph: Graph, relation: Relation, roots: GraphNode[], filter: SiteFilter): Remainder {
  if (relation === "callees") return openCalls(graph, roots, filter)
  if (relation !== "callers" && relation !== "references") return NO_REMAINDER
  const symbols = roots.filter(isSymbol)
  const subject = symbols.length > 0 ? symbolSubject(graph, relation, symbols) : librarySubject(roots)
  if (!subject) return NO_REMAINDER
  const { coverage, unexplained } = cover(graph.snapshot, subject, filter)
  const describeHit = (hit: Hit): UnresolvedSite => {
    const { file, line, text } = hit
    const from = graph.nodes.toPublic(graph.nodes.around(hit))
    return { name: subject.name, from, file, line, text }
  }
  return {
    summary: { ...callSummary(graph, relation, symbols), coverage },
    unresolved: unexplained,
    describe: (start, end) => unexplained.slice(start, end).map(describeHit),
  }
}

function callSummary(graph: Graph, relation: Relation, symbols: SymbolRow[]): Summary {
  const aliases = symbols.flatMap((symbol) => graph.aliasesOf(symbol))
  const called = calledBy(aliases)
  if (!called || called.kind === "route") return {}
  const keys = [...new Set(aliases.map(({ key }) => key))]
  const mentions = relation === "callers" ? countMentions(graph.snapshot, keys) : undefined
  return { account: accountFor(graph, called.name, keys), mentions }
}

/** A constructor is called by the name of its class. */
function calledBy(aliases: SymbolRow[]): SymbolRow | undefined {
  return aliases.find(({ kind }) => kind !== "constructor") ?? aliases[0]
}

function symbolSubject(graph: Graph, relation: Relation, symbols: SymbolRow[]): Subject | undefined {
  const declarations = symbols.flatMap((symbol) =>
    relation === "callers" ? graph.aliasesOf(symbol) : graph.namedAs(symbol),
  )
  const named = calledBy(declarations)
  if (!named) return undefined
  if (named.kind === "route") return routeSubject(named, declarations)
  const subject = subjectOf(wordOf(named.name), declarations)
  if (relation !== "callers") return subject
  const bases = new Set(symbols.flatMap((symbol) => graph.overriddenBy(symbol)).map(({ key }) => key))
  return { ...subject, isMeantBy: (use) => subject.isMeantBy(use) || (use.role === UseRole.call && bases.has(use.key)) }
}

/** By the last word of its path, if that has any. */
function routeSubject({ name }: SymbolRow, declarations: SymbolRow[]): Subject | undefined {
  const word = shapeOf(name.replace(/^\w+ /, "")).findLast((segment) => /^\w/.test(segment))
  return word === undefined ? undefined : { ...subjectOf(word, declarations), isRoute: true }
}

/** The word that uses of a name are written with: a setter `total=` and a field `@total` are both found by `total`. */
function wordOf(name: string): string {
  return name.replace(/^@+(?=\w)|(?<=\w)=$/g, "")
}

function librarySubject(roots: GraphNode[]): Subject | undefined {
  const libraries = roots.flatMap((root) => (!isSymbol(root) && root.library) || [])
  const name = libraries[0]?.name
  if (name === undefined) return undefined
  const imports = new Set(libraries.map(({ from }) => from))
  return { name, declarations: [], isMeantBy: ({ library }) => library?.name === name && imports.has(library.from) }
}

function openCalls(graph: Graph, roots: GraphNode[], filter: SiteFilter): Remainder {
  const { snapshot, nodes } = graph
  const calls = roots.flatMap((root) => graph.callsFrom(root)).filter((call) => filter.accepts(call))
  const unresolved = calls.filter(isNamed).filter(({ confidence }) => confidence === Confidence.unresolved)
  const describe = (page: NamedEdge[]): UnresolvedSite[] =>
    page.map((call) => {
      const { file, line, name } = call
      const candidate = soleCallable(snapshot, name, fileAt(snapshot, file)?.language ?? null)
      const from = nodes.toPublic(nodes.sourceOf(call))
      return {
        name,
        from,
        file,
        line,
        text: siteTextAt(snapshot, call, name),
        candidate: candidate && toPublic(candidate),
      }
    })
  const external = calls.filter(({ confidence }) => confidence === Confidence.external).length
  return { summary: { external }, unresolved, describe: (start, end) => describe(unresolved.slice(start, end)) }
}
