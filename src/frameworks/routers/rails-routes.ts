// `config/routes.rb`. Each call with a block changes the scope of those inside it.

import { camelize, pluralize, singularize, underscore } from "inflection"
import { type Expr, instance, send, UNKNOWN } from "../../ir/expr"
import type { Occurrence } from "../../ir/occurrence"
import type { Invocation, Term, Values } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { joinPaths, UNKNOWN_PART, VERBS, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

const VERB = new RegExp(`^(${VERBS}|match|root)$`)
const ROUTING_CALL = new RegExp(
  `${VERB.source}|^(resources?|namespace|scope|member|collection|new|controller|concerns?|mount|shallow|draw|with_options|constraints|defaults|authenticated?|unauthenticated|devise_scope|as|nested)$`,
)

/** Loops in loops multiply. */
const MAX_ROUNDS = 256

const ACTIONS = [
  { name: "index", methods: ["get"], on: "collection", path: "" },
  { name: "create", methods: ["post"], on: "collection", path: "" },
  { name: "new", methods: ["get"], on: "new", path: "" },
  { name: "edit", methods: ["get"], on: "member", path: "edit" },
  { name: "show", methods: ["get"], on: "member", path: "" },
  { name: "update", methods: ["patch", "put"], on: "member", path: "" },
  { name: "destroy", methods: ["delete"], on: "member", path: "" },
] as const

type On = "collection" | "member" | "new"
const isOn = (word: string | undefined): word is On => word === "collection" || word === "member" || word === "new"

interface Scope {
  path: string
  /** The path without the resources in it, under which a shallow resource has its members. */
  shallowPath: string
  isShallow: boolean
  module: string
  controller?: string
  /** Of the resource around it. */
  paths?: Record<On, string>
  /** What the names of its routes' helpers start with, with and without the resources in it, and how they end. */
  helper: string
  shallowHelper: string
  helpers?: Record<On, string>
  on?: On
  /** From `with_options`, and from a `scope`. */
  options: Map<string, Term>
  /** What the variables of the loops around it hold in this round, and how many rounds those have together. */
  values: Values
  rounds: number
}

interface Target {
  controller?: string
  action?: string
  /** The name of the route's helpers, less `_path` or `_url`. */
  helper?: string
}

export const ROUTES_FILE = /(^|\/)config\/routes(\/.*)?\.rb$/

export class RoutesFile {
  private readonly inside: Map<Occurrence | undefined, Invocation[]>
  private readonly concerns = new Map<string, Invocation>()
  private readonly router: number
  /** That of an engine's controllers. */
  private readonly module: string

  constructor(private readonly file: FrameworkFile) {
    // Any other block is a library's, such as `localized`, and may add a prefix.
    const isOwn = ({ name, receiver, block }: Invocation): boolean => !receiver && (ROUTING_CALL.test(name) || !!block)
    const holderOf = ({ around }: Invocation): Occurrence | undefined =>
      around && (isOwn(around) ? around.occurrence : holderOf(around))
    this.inside = Map.groupBy([...file.calls(/./)].filter(isOwn), holderOf)
    const [drawn] = [...file.calls(/^draw$/)].flatMap(({ receiver }) => receiver?.call?.receiver ?? [])
    const engine = drawn?.name === "Engine" ? drawn : undefined
    this.router = engine ? file.routers.named(engine.value) : file.routers.shared(file.path.replace(/^.*config\//, ""))
    this.module = underscore(engine?.holder?.name ?? "")
    if (engine) file.routers.tie("otherwise", this.router, NO_ROUTER, [UNKNOWN])
  }

  readAll(): void {
    this.readBlock(undefined, {
      path: "",
      shallowPath: "",
      helper: "",
      shallowHelper: "",
      isShallow: false,
      module: this.module,
      options: new Map(),
      values: new Map(),
      rounds: 1,
    })
  }

  private readBlock(holder: Invocation | undefined, scope: Scope): void {
    for (const call of this.inside.get(holder?.occurrence) ?? [])
      for (const round of roundsIn(scope, call)) this.read(call.given(round.values), round)
  }

  private read(call: Invocation, scope: Scope): void {
    const { name, args } = call
    const options = new Map([...scope.options, ...call.options])
    const first = args[0] && spelled(args[0])
    if (VERB.test(name)) this.readVerb(call, scope, options)
    else if (name.startsWith("resource"))
      for (const each of args) this.readResource(call, spelled(each), scope, options)
    else if (name === "concern") this.concerns.set(first ?? "", call)
    else if (name === "concerns") this.readConcerns(args.flatMap(wordsIn), scope)
    else if (name === "draw")
      this.file.routers.tie("under", this.file.routers.shared(`routes/${first}.rb`), this.router, [scope.path])
    else if (name === "mount") this.readMount(call, scope)
    else this.readBlock(call, innerScope(call, first, scope, options))
  }

  /** A concern that names itself would never end. */
  private readConcerns(names: string[], scope: Scope): void {
    for (const name of names) {
      const concern = this.concerns.get(name)
      this.concerns.delete(name)
      if (concern) this.readBlock(concern, scope)
      if (concern) this.concerns.set(name, concern)
    }
  }

  private readResource(call: Invocation, name: string, outer: Scope, options: Map<string, Term>): void {
    const isPlural = call.name === "resources"
    const own = call.options
    const isShallow = options.get("shallow")?.truth ?? outer.isShallow
    const segment = pathOption(own.get("path")) ?? name
    const param = own.get("param")?.string ?? "id"
    const collection = joinPaths(outer.path, segment)
    const base = isShallow && isPlural ? joinPaths(outer.shallowPath, segment) : collection
    const renamed = (action: string): string => options.get("path_names")?.entries?.get(action)?.string ?? action
    const paths = {
      collection,
      member: isPlural ? `${base}/:${param}` : collection,
      new: `${collection}/${renamed("new")}`,
    }
    const plural = own.get("as")?.string ?? name
    const singular = isPlural ? singularize(plural) : plural
    const helpers = {
      collection: joinWords(outer.helper, plural, isPlural && plural === singular ? "index" : ""),
      member: joinWords(isShallow && isPlural ? outer.shallowHelper : outer.helper, singular),
      new: joinWords("new", outer.helper, singular),
    }
    const scope: Scope = {
      ...outer,
      path: isPlural ? `${base}/:${singular}_${param}` : collection,
      isShallow,
      module: joinPaths(outer.module, own.get("module")?.string ?? ""),
      controller: own.get("controller")?.string ?? (isPlural ? name : pluralize(name)),
      paths,
      helper: helpers.member,
      helpers,
      on: undefined,
    }
    this.readBlock(call, scope)
    this.readConcerns(wordsIn(own.get("concerns")), scope)
    const only = options.has("only") ? wordsIn(options.get("only")) : undefined
    const except = [...wordsIn(options.get("except")), ...(isPlural ? [] : ["index"])]
    for (const { name: action, methods, on, path } of ACTIONS) {
      if (except.includes(action) || (only && !only.includes(action))) continue
      const target = { controller: scope.controller, action, helper: joinWords(path, helpers[on]) }
      this.declare(call, [...methods], joinPaths(paths[on], renamed(path)), scope, target)
    }
  }

  private readVerb(call: Invocation, scope: Scope, options: Map<string, Term>): void {
    const isRoot = call.name === "root"
    // `get "hours" => "looms#hours"`
    const [rocket] = call.args.length === 0 && !isRoot ? call.options : []
    const to = options.get("to") ?? (isRoot ? call.args[0] : rocket?.[1])
    const written = isRoot ? [""] : [...call.args.map(spelled), ...(rocket ? [rocket[0]] : [])]
    const stated = options.get("on")?.string
    const on = isOn(stated) ? stated : scope.on
    const base = (isOn(stated) ? scope.paths?.[stated] : undefined) ?? scope.path
    const methods = call.name === "match" ? wordsIn(options.get("via")) : [isRoot ? "get" : call.name]
    for (const path of written) {
      const plain = /^[\w/-]*$/.test(path) ? joinWords(...path.split(/[/-]/)) : ""
      const own = options.get("as")?.string ?? (isRoot ? "root" : plain)
      const helper = on ? joinWords(own, scope.helpers?.[on] ?? "") : own && joinWords(scope.helper, own)
      const target = { ...targetOf(path, to, scope, options), helper }
      this.declare(call, methods, joinPaths(base, pathOption(options.get("path")) ?? path), scope, target)
    }
  }

  private readMount(call: Invocation, scope: Scope): void {
    const [[, rocket] = []] = call.options
    const at = pathOption(call.options.get("at") ?? rocket)
    if (at === undefined) return
    const path = joinPaths(scope.path, at)
    const engine = call.args[0]?.value ?? call.mentions.find(({ name }) => name === "Engine")?.target
    if (engine) this.file.routers.tie("under", this.file.routers.named(engine), this.router, [path])
    this.declare(call, ["any"], joinPaths(path, "*"), scope, {})
  }

  private declare(
    call: Invocation,
    methods: string[],
    path: string,
    { module }: Scope,
    { controller, action, helper }: Target,
  ): void {
    const full = controller?.startsWith("/") ? controller : joinPaths(module, controller ?? "")
    const handler = controller && action ? [send(action, "explicit", [instance(controllerClass(full))])] : []
    this.file.route(call, {
      router: this.router,
      methods,
      path: [path.replace(/(?<=.)\/$/, "")],
      handler,
      name: helper,
    })
  }
}

/** A scope for each word in `%w[a b].each do |word|`. */
function roundsIn(scope: Scope, { loop }: Invocation): Scope[] {
  const [variable, ...others] = loop?.variables ?? []
  if (!loop || !variable || others.length > 0) return [scope]
  const rounds = scope.rounds * loop.rows.length
  if (rounds > MAX_ROUNDS) return [scope]
  return loop.rows.map((row) => ({ ...scope, rounds, values: new Map(scope.values).set(variable, row) }))
}

const joinWords = (...words: string[]): string => words.filter(Boolean).join("_")

const spelled = ({ text }: Term): string =>
  text?.map((part) => (typeof part === "string" ? part : UNKNOWN_PART)).join("") ?? UNKNOWN_PART

const pathOption = (term: Term | undefined): string | undefined => (term && !term.isNothing ? spelled(term) : undefined)

function innerScope(
  { name, options: own }: Invocation,
  first: string | undefined,
  outer: Scope,
  options: Map<string, Term>,
): Scope {
  if (isOn(name)) return { ...outer, path: outer.paths?.[name] ?? outer.path, on: name }
  if (name === "controller") return { ...outer, controller: first }
  if (name === "shallow") return { ...outer, isShallow: true }
  if (name === "with_options") return { ...outer, options }
  if (!ROUTING_CALL.test(name)) return { ...outer, path: joinPaths(outer.path, UNKNOWN_PART) }
  if (name !== "scope" && name !== "namespace") return outer
  const path = (own.has("path") ? pathOption(own.get("path")) : first) ?? ""
  const module = own.get("module")?.string ?? (name === "namespace" ? first : "") ?? ""
  const helper = own.get("as")?.string ?? (name === "namespace" ? first : "") ?? ""
  return {
    ...outer,
    helper: joinWords(outer.helper, helper),
    shallowHelper: joinWords(outer.shallowHelper, helper),
    path: joinPaths(outer.path, path),
    shallowPath: joinPaths(outer.shallowPath, own.get("shallow_path")?.string ?? path),
    isShallow: own.get("shallow")?.truth ?? outer.isShallow,
    module: joinPaths(outer.module, module),
    controller: own.get("controller")?.string ?? outer.controller,
    options: new Map([...options].filter(([key]) => /^(only|except|via|action|to|path_names)$/.test(key))),
  }
}

/** From `to: "looms#hours"`, from the options, or else from the path: `looms/hours`, or in a resource, `hours`. */
function targetOf(path: string, to: Term | undefined, scope: Scope, options: Map<string, Term>): Target {
  const controller = options.get("controller")?.string ?? scope.controller
  const [before, after] = to?.string?.split("#") ?? []
  if (to) return after ? { controller: before || controller, action: after } : { controller, action: before }
  const named = options.get("action")?.string
  if (named) return { controller, action: named }
  const words = path
    .replace(/\(.*\)/, "")
    .replaceAll("-", "_")
    .split("/")
    .filter(Boolean)
  const action = words.pop()
  return { controller: words.length > 0 && !path.includes(":") ? words.join("/") : controller, action }
}

/** `office/bobbins` is `Office::BobbinsController`. */
function controllerClass(path: string): Expr {
  const names = `${path}_controller`
    .split("/")
    .filter(Boolean)
    .map((part) => camelize(part))
  return { k: "module", name: `::${names.join("::")}`, scope: -1 }
}
