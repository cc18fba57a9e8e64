import { call as callOf, declared, type Expr } from "../ir/expr"
import { type Binding, type Decl, type Declared, Flag, has, type Import, isValueKind } from "../ir/facts"
import { type Occurrence, OccurrenceFlag, type OccurrenceRole, RULE_SHIFT } from "../ir/occurrence"
import type { Assignment, Extent, Invocation, ParameterTerm, Term, Terms } from "../ir/terms"
import type { Text, Wiring } from "../ir/wiring"
import type { FactsBuilder } from "../lower/builder"
import { handlerIn } from "./http/handlers"
import { ANY, UNKNOWN_PART, wholePath } from "./http/paths"
import { NO_ROUTER, type RouterBook } from "./http/router-book"

/** What the frameworks that read one file share. */
export interface Reading {
  terms: Terms
  facts: FactsBuilder
  wiring: Wiring
  routers: RouterBook
}

export interface RouteOptions {
  router?: number
  /** In any case; `all` and `any` stand for every method. */
  methods: string[]
  path: Text
  /** As it is written, or the expressions that may name it. */
  handler?: Term | Expr[]
  /** What code asks for its URL by. */
  name?: string
}

export interface RequestOptions {
  client?: number
  /** Undefined if it is not known. */
  method: string | undefined
  url: Text
  isSure: boolean
}

/** One file, as one framework reads it and adds to it. */
export class FrameworkFile {
  readonly path: string
  readonly decls: Declared[]
  readonly bindings: Binding[]
  readonly imports: Import[]
  readonly parameters: ParameterTerm[]
  readonly routers: RouterBook

  constructor(
    private readonly reading: Reading,
    readonly framework: string,
    private readonly rule: number,
  ) {
    const { facts, terms, routers } = reading
    this.path = facts.path
    this.decls = facts.decls
    this.bindings = facts.bindings
    this.imports = facts.imports
    this.parameters = terms.parameters
    this.routers = routers
  }

  /** For a directive that the language passes over. */
  get source(): string {
    return this.reading.facts.source
  }

  lineOf(offset: number): number {
    return this.reading.facts.lines.lineOf(offset)
  }

  get assignments(): Assignment[] {
    return this.reading.terms.assignments
  }

  /** The calls and annotations whose names fit, less those that have been taken for routes or routers. */
  *calls(names: RegExp): Generator<Invocation> {
    for (const call of this.reading.terms.calls(names)) if (!this.routers.isClaimed(call)) yield call
  }

  /** Each annotation whose name fits, with the declaration that has it. */
  annotations(names: RegExp): [annotation: Invocation, decl: Declared][] {
    return [...this.calls(names)].flatMap((call): [Invocation, Declared][] => {
      const decl = has(call.occurrence, OccurrenceFlag.annotation) ? this.enclosing(call) : undefined
      return decl ? [[call, decl]] : []
    })
  }

  enclosing({ occurrence }: Invocation): Declared | undefined {
    return this.decls[occurrence.source]
  }

  /** Says what a call returns, wherever in the file its result is used. */
  returns(call: Invocation, value: (plain: Expr) => Expr): void {
    const plain = { ...call.result }
    call.occurrence.target = plain
    Object.assign(call.result, { k: "fallback", of: value(plain), otherwise: plain })
  }

  /** Records that what is written at `at`, inside the declaration `source`, means `target`. */
  use(at: Extent, source: number, role: OccurrenceRole, target: Expr): void {
    const meant = role === "call" ? callOf(target, []) : target
    this.reading.facts.occur(at, role, meant, OccurrenceFlag.qualified | (this.rule << RULE_SHIFT)).source = source
  }

  /** Says that a call's name means something else than the language's own rules make of it. */
  redirect({ result }: Invocation, callee: Expr): void {
    if (result.k === "call") result.of = callee
  }

  /** Records that the framework calls what is only named. */
  runs(occurrence: Occurrence | undefined): void {
    if (!occurrence || occurrence.role === "call") return
    occurrence.role = "call"
    occurrence.target = callOf(occurrence.target, [])
    occurrence.flags |= this.rule << RULE_SHIFT
  }

  /** Declares what a call makes, under the name at `at`. */
  declare(call: Invocation, at: Extent, decl: Decl): Declared {
    const made = this.reading.facts.declareOver(call, at, decl)
    this.reading.facts.occur(at, "declare", declared(made.index))
    return made
  }

  offer(key: string, target: Expr): void {
    this.reading.wiring.offers.push({ key, target })
  }

  /** Declares the routes that a call or an annotation states, one for each method. */
  route(call: Invocation, options: RouteOptions): void {
    this.routers.claim(call)
    // One of a chain of calls starts at its name.
    const extent = { start: call.at.start, line: call.at.line, end: call.end, endLine: call.endLine }
    this.routeOver(call.receiver?.call ? extent : call, call.at, call.occurrence.source, options)
  }

  /** Like `route`, for one that no call states. */
  routeOver(whole: Extent, at: Extent, parent: number, options: RouteOptions): void {
    const { methods, handler = [] } = options
    const [router, path] = this.routers.withPassedPrefix(options.router ?? NO_ROUTER, options.path)
    const { framework } = this
    const { facts, wiring } = this.reading
    const found = Array.isArray(handler) ? { named: handler, inline: undefined } : handlerIn(handler)
    const shown = wholePath(options.path.map((part) => (typeof part === "string" ? part : UNKNOWN_PART)).join(""))
    // A list of routes does not depend on their handlers, so neither does whatever names the list.
    const around = this.decls[parent]
    const holder = around && isValueKind(around.kind) ? around.parent : parent
    let handlers = found.named
    for (const [position, written] of methods.entries()) {
      const method = /^(all|any|\*)$/i.test(written) ? ANY : written.toUpperCase()
      const name = `${method} ${shown}`.toWellFormed()
      const decl = facts.declareOver(whole, at, {
        name,
        kind: "route",
        parent: holder,
        flags: Flag.anonymous | ((around?.flags ?? 0) & Flag.test),
        container: "",
      })
      const { index } = decl
      decl.signature ||= name
      wiring.routes.push({ decl: index, framework, router, method, path, name: options.name ?? "", handlers })
      if (!found.inline || position > 0) continue
      // A handler without a name is the route's own body.
      for (const occurrence of found.inline.mentions) if (occurrence.source === parent) occurrence.source = index
      handlers = [declared(index)]
    }
  }

  request(call: Invocation, { client = NO_ROUTER, method = "", url, isSure }: RequestOptions): void {
    const { line, column, source } = call.occurrence
    const { framework } = this
    this.routers.claim(call)
    this.reading.wiring.requests.push({
      line,
      column,
      source,
      framework,
      client,
      method: method.toUpperCase(),
      url,
      isSure,
    })
  }
}
