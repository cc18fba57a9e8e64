// The routers of one file, and the ties between them. A framework says which calls make and mount routers. That a
// router is then kept in a variable, returned, or handed to a function is the same everywhere, and is followed here.
import { declared, type Expr, UNKNOWN } from "../../ir/expr"
import { type Binding, Flag, has } from "../../ir/facts"
import { type Invocation, type ParameterTerm, type Term, type Terms, textOrValue } from "../../ir/terms"
import type { Router, Text, Tie, Wiring } from "../../ir/wiring"
import type { FactsBuilder } from "../../lower/builder"

export const NO_ROUTER = -1

/** The names of the types of routers, and of those that always have a prefix from whoever made them. */
const ROUTER_TYPE =
  /Rout|Mux$|Engine$|^(Echo|Group|Hono|Express|Application|App|FastAPI|Flask|Blueprint|FastifyInstance|ServiceConfig|WebApplication)$/
const GROUP_TYPE = /Group(Builder)?$/
/** And of those that never have one. */
const APPLICATION_TYPE = /^(Engine|Echo|WebApplication)$/

/** Tells a path that is kept in a constant from the other arguments of a call. */
export const PATH_NAME = /[pP]ath|[pP]refix|[bB]ase|[uU]rl|URL|[rR]oot$|[vV]ersion|^[A-Z][A-Z\d_]+$/
const MAX_LAYERS = 8
const MAX_ARGUMENTS = 12

export class RouterBook {
  private readonly ids = new Map<object | string, number>()
  /** Those that are known to be routers, and not just used as one might be. */
  private readonly known = new Set<number>()
  private readonly claimed = new Set<Invocation>()
  private readonly atRoot = new Set<number>()
  private standIns: Map<Expr, ParameterTerm> | undefined

  constructor(
    private readonly wiring: Wiring,
    private readonly facts: FactsBuilder,
    private readonly terms: Terms,
  ) {}

  /** Keeps other frameworks from reading a call again. */
  claim(call: Invocation): void {
    this.claimed.add(call)
  }

  isClaimed(call: Invocation): boolean {
    return this.claimed.has(call)
  }

  /** The router that a term holds. */
  of(term: Term | undefined): number {
    if (!term) return NO_ROUTER
    const { call, parameter } = term
    if (call) return this.resultOf(call)
    return parameter ? this.ofParameter(parameter) : this.named(term.value)
  }

  named(of: Expr): number {
    return this.entry(of === UNKNOWN ? {} : of, () => ({ k: "named", of }))
  }

  shared(name: string): number {
    return this.entry(`shared ${name}`, () => ({ k: "shared", name }))
  }

  /** The one that a function is given, whether that is written in place or named. */
  givenTo(callback: Term, position = 0): number {
    const inPlace = callback.function
    if (inPlace) return this.sure(this.entry(`${inPlace.start} ${position}`, () => ({ k: "named", of: UNKNOWN })))
    const { value, call } = callback
    // `import("./plugin")`
    const imported = value.k === "builtin" && value.name === "Promise" ? value.items[0] : undefined
    return this.passed(imported ?? call?.callee ?? value, position)
  }

  /** Says that a parameter is a router, under a prefix that only its callers know. */
  adopt(parameter: ParameterTerm): void {
    const router = this.wiring.routers[this.sure(this.ofParameter(parameter))]
    if (router?.k === "parameter") router.isGroup = true
  }

  /** Where a function is passed both a router and the start of a path, each caller's path goes with its router. */
  withPassedPrefix(id: number, path: Text): [router: number, path: Text] {
    const router = this.wiring.routers[id]
    if (router?.k !== "parameter" || router.of.k !== "decl") return [id, path]
    const [start, next = "/", ...rest] = path[0] === "/" ? path.slice(1) : path
    this.standIns ??= new Map(this.terms.parameters.map((parameter) => [parameter.standIn, parameter]))
    const given = typeof start === "object" ? this.standIns.get(start) : undefined
    if (given?.decl !== router.of.index || typeof next !== "string" || !next.startsWith("/")) return [id, path]
    const under = this.sure(this.passed(router.of, router.position, given.position))
    this.wiring.ties.push({ how: "otherwise", child: under, parent: id, prefix: [UNKNOWN] })
    this.sure(id)
    return [under, next === "/" && rest.length === 0 ? [] : [next, ...rest]]
  }

  /** Says that a call makes a router. */
  make(call: Invocation, framework: string, { prefix = [] as Text, isPart = false } = {}): number {
    const id = this.renew(call, { k: "made", framework, isPart })
    if (prefix.length > 0) this.tie("own", id, NO_ROUTER, prefix)
    return id
  }

  /** Like `make`, for a part that no call makes, such as a list. */
  makeUnwritten(framework: string): number {
    return this.entry({}, () => ({ k: "made", framework, isPart: true }))
  }

  /** Says that a call gives a router that the project's own function or class makes, and adds a prefix to it. */
  derive(call: Invocation, prefix: Text): void {
    const id = this.sure(this.resultOf(call))
    if (prefix.length > 0) this.tie("own", id, NO_ROUTER, prefix)
  }

  /** Holds the routes of a class's methods, which its subclasses serve too. */
  methodsOf(type: Expr): number {
    return this.passed(type, 0)
  }

  /** Says that a call gives a router under `parent`. */
  group(call: Invocation, prefix: Text, parent = this.of(call.receiver)): number {
    const id = this.renew(call, { k: "named", of: UNKNOWN })
    this.tie("under", id, parent, prefix)
    return id
  }

  tie(how: Tie["how"], child: number, router: number, path: Text = []): void {
    if (child === NO_ROUTER) return
    const [parent, prefix] = this.withPassedPrefix(router, path)
    this.wiring.ties.push({ how, child, parent, prefix })
  }

  /** A term, and then what each call in it wraps, as Go's middleware does its last argument. */
  *layersOf(term: Term | undefined): Generator<Term> {
    for (let [layer, depth] = [term, 0]; layer && depth < MAX_LAYERS; depth++) {
      yield layer
      layer = this.isKnown(layer) ? undefined : layer.call?.args.at(-1)
    }
  }

  /** Whether a term is a router for certain: one that is made here, or a parameter of a router's type. */
  isKnown(term: Term | undefined): boolean {
    for (let at = term; at; at = at.call?.receiver) {
      const { call, parameter } = at
      const id = this.ids.get(call ?? (parameter ? keyOf(parameter) : at.value))
      if (id !== undefined && this.known.has(id)) return true
      if (parameter) return ROUTER_TYPE.test(lastName(parameter.type))
    }
    return false
  }

  /** Once all frameworks have read the file: ties each router to where it is kept, and to whom it is handed. */
  followThrough(): void {
    const { terms } = this
    for (const { router } of this.wiring.routes) {
      if (router !== NO_ROUTER) this.sure(router)
    }
    for (const router of this.atRoot) this.tie("otherwise", router, NO_ROUTER)
    if (this.known.size === 0 && !terms.parameters.some(({ type }) => ROUTER_TYPE.test(lastName(type)))) return
    for (const { into, value } of terms.assignments) {
      if (into === UNKNOWN) continue
      const isHandler = into.k === "decl" && /\bhttp\.Handler\W*$/.test(this.facts.decls[into.index]?.signature ?? "")
      const kept = isHandler ? [...this.layersOf(value)].at(-1) : value
      if (this.isKnown(kept)) this.tie("same", this.of(kept), this.named(into))
    }
    const exports = this.facts.bindings.filter(({ value }) => value.k === "call")
    for (const call of terms.calls()) {
      const exported = exports.find(({ value }) => value === call.result)
      if (exported && this.isMade(call)) this.nameExport(call, exported)
      if (!this.claimed.has(call)) this.handOver(call)
    }
  }

  private isMade(call: Invocation): boolean {
    return this.known.has(this.ids.get(call) ?? NO_ROUTER) || this.isKnown(call.receiver)
  }

  /** `export default Router()` gives its router no name by which importers could find it. */
  private nameExport(call: Invocation, exported: Binding): void {
    const flags = Flag.exported | Flag.anonymous
    const { index } = this.facts.declareOver(call, call, { name: "default", kind: "constant", parent: -1, flags })
    exported.value = declared(index)
    this.tie("same", this.resultOf(call), this.named(exported.value))
  }

  private handOver(call: Invocation): void {
    if (this.isKnown(call.receiver) && /^[A-Z]/.test(call.name))
      this.tie("under", this.extension(call.name), this.of(call.receiver))
    const args = call.args.slice(0, MAX_ARGUMENTS)
    for (const [position, argument] of args.entries()) {
      if (!this.isKnown(argument)) continue
      this.tie("under", this.passed(call.callee, position), this.of(argument))
      for (const [pathAt, path] of args.entries()) {
        if (path !== argument && (path.text || path.parameter || PATH_NAME.test(path.name)))
          this.tie("under", this.passed(call.callee, position, pathAt), this.of(argument), textOrValue(path))
      }
    }
  }

  private passed(of: Expr, position: number, pathAt = -1): number {
    return this.entry({}, () => ({ k: "parameter", of, position, pathAt, isGroup: false }))
  }

  /** The receiver of an extension method. A library's router has no type here, so only the method's name leads to it. */
  private extension(name: string): number {
    return this.shared(`receiver of ${name}`)
  }

  /** The router that a call gives. */
  resultOf(call: Invocation): number {
    return this.entry(call, () => ({ k: "result", of: call.callee, receiver: this.of(call.receiver) }))
  }

  private ofParameter(parameter: ParameterTerm): number {
    const decl = this.facts.decls[parameter.decl ?? -1]
    const isExtension = decl !== undefined && has(decl, Flag.explicitSelf) && has(decl, Flag.static)
    if (isExtension && parameter.position === 0)
      return this.ids.getOrInsert(keyOf(parameter), this.extension(decl.name))
    const position = parameter.position - Number(isExtension)
    const isGroup = isGroupType(parameter.type)
    const id = this.entry(keyOf(parameter), () => ({
      k: "parameter",
      of: decl ? declared(decl.index) : UNKNOWN,
      position,
      pathAt: -1,
      isGroup,
    }))
    if (APPLICATION_TYPE.test(lastName(parameter.type))) this.atRoot.add(id)
    return id
  }

  private renew(call: Invocation, router: Router): number {
    const id = this.entry(call, () => router)
    this.wiring.routers[id] = router
    this.claim(call)
    return this.sure(id)
  }

  private sure(id: number): number {
    this.known.add(id)
    return id
  }

  private entry(key: object | string, make: () => Router): number {
    return this.ids.get(key) ?? this.ids.getOrInsert(key, this.wiring.routers.push(make()) - 1)
  }
}

export const isGroupType = (type: Expr | undefined): boolean => type !== undefined && GROUP_TYPE.test(lastName(type))

const keyOf = (parameter: ParameterTerm): string => `${parameter.function.start} ${parameter.position}`

/** The name that a written type ends in: `Group` for `*echo.Group`. */
export function lastName(expr: Expr): string {
  if (expr.k === "ifDeclared") return lastName(expr.no)
  if ("name" in expr) return expr.name.split(/[.\\]/).at(-1) ?? ""
  return "of" in expr ? lastName(expr.of) : ""
}
