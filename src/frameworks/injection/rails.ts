// The macros of Rails' classes: symbols that name methods, and scopes and associations, which declare them. A relation
// is taken for its model's class, whose scopes and class methods it offers; Ruby's prelude says what its finders give.

import { camelize, singularize } from "inflection"
import {
  builtin,
  call as callOf,
  declared,
  type Expr,
  ifDeclared,
  instance,
  member,
  SELF_TYPE,
  self,
  send,
  UNKNOWN,
} from "../../ir/expr"
import { type Decl, type Declared, Flag, isTypeKind } from "../../ir/facts"
import { contains, type Invocation, type Term } from "../../ir/terms"
import { classMethodsOf } from "../../languages/ruby/methods"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { ROUTES_FILE, RoutesFile } from "../routers/rails-routes"

const CALLBACK = /^((skip_|prepend_|append_)?(before|after|around)_\w+|validate|helper_method|layout)$/
/** The options of any macro that name a method. */
const METHOD_OPTIONS = ["if", "unless", "reject_if", "after_add", "after_remove", "before_add", "before_remove"]
const ASSOCIATION = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/
const RUNS_JOB = /^perform_(later|now|async|in|at|inline|sync|bulk)$/

export const rails: Framework = {
  name: "rails",
  languages: ["ruby"],
  paths:
    /(^|\/)(app\/|(spec|test)\/(models|controllers|requests|jobs|unit|functional|integration|system)\/|config\/routes)/,
  hint: /ActiveRecord|ActionController|ActiveSupport|Application(?:Record|Controller|Job)|\bRails\b|\.perform_/,
  read(file) {
    if (ROUTES_FILE.test(file.path)) return new RoutesFile(file).readAll()
    for (const call of file.calls(/./)) {
      const owner = file.enclosing(call)
      const isMacro = !call.receiver && owner && (isTypeKind(owner.kind) || owner.kind === "module")
      if (isMacro) readInClassBody(file, call, owner)
      else if (call.receiver) readSending(file, call, call.receiver)
    }
  },
}

function readInClassBody(file: FrameworkFile, call: Invocation, owner: Declared): void {
  const { around } = call
  const macro = around?.name ?? ""
  // The blocks of callbacks, and the conditions of validations, run on the instance.
  if (CALLBACK.test(macro) || /^(validates\w*|rescue_from)$/.test(macro))
    file.redirect(call, send(call.name, "implicit", [self(owner.index)]))
  else if (macro === "default_scope") file.redirect(call, send(call.name, "implicit", [declared(owner.index)]))
  else if (around && ASSOCIATION.test(macro)) readInAssociation(file, call, around, owner)
  else readMacro(file, call, owner)
}

/** In `has_many :comments, -> { approved }`, the scope is the other model's. */
function readInAssociation(file: FrameworkFile, call: Invocation, association: Invocation, owner: Declared): void {
  const scope = association.args[1]
  if (scope && contains(scope, call)) file.redirect(call, send(call.name, "implicit", [modelOf(association, owner)]))
}

function readMacro(file: FrameworkFile, call: Invocation, owner: Declared): void {
  const { name, args } = call
  readSymbols(file, call, owner)
  if (name === "scope" && owner.kind === "module")
    declareMethod(file, call, args[0], owner, { type: SELF_TYPE, space: classMethodsOf(owner.opens ?? "") })
  else if (name === "scope")
    declareMethod(file, call, args[0], owner, { flags: Flag.static, type: declared(owner.index) })
  else if (name === "delegate") readDelegate(file, call, owner)
  else if (ASSOCIATION.test(name)) {
    const model = modelOf(call, owner)
    const type = ifDeclared(model, name.includes("many") ? model : instance(model), UNKNOWN)
    declareMethod(file, call, args[0], owner, { flags: Flag.implicit, type })
  }
}

/** The symbols that name methods of the instance: those that a macro runs, and those that it only speaks of. */
function readSymbols(file: FrameworkFile, { name, args, options }: Invocation, owner: Declared): void {
  const symbolsIn = (terms: Term[]): Term[] =>
    terms.flatMap((term) => term.items ?? term).filter(({ isSymbol }) => isSymbol)
  const given = (keys: string[]): Term[] => keys.flatMap((key) => options.get(key) ?? [])
  const callbacks = CALLBACK.test(name) ? args : []
  const isSkipped = name.startsWith("skip_")
  const run = [
    ...(isSkipped ? [] : callbacks),
    ...given(METHOD_OPTIONS),
    ...given(name === "rescue_from" ? ["with"] : []),
  ]
  if (name === "set_callback")
    run.push(...args.slice(1).filter(({ string }) => !/^(before|after|around)$/.test(string ?? "")))
  const mentioned = [...(isSkipped ? callbacks : []), ...given(mentioningOptions(name))]
  for (const symbol of symbolsIn(run))
    file.use(symbol, owner.index, "call", send(symbol.string ?? "", "implicit", [self(owner.index)]))
  for (const symbol of symbolsIn(mentioned))
    file.use(symbol, owner.index, "read", send(symbol.string ?? "", "explicit", [self(owner.index)]))
}

function mentioningOptions(macro: string): string[] {
  if (macro === "delegate") return ["to"]
  if (ASSOCIATION.test(macro)) return ["through"]
  return macro.endsWith("_action") ? ["only", "except"] : []
}

function declareMethod(
  file: FrameworkFile,
  call: Invocation,
  at: Term | undefined,
  owner: Declared,
  details: Partial<Decl>,
): Declared | undefined {
  if (!at?.string) return undefined
  const flags = (details.flags ?? 0) | Flag.exported
  return file.declare(call, at, {
    name: at.string,
    kind: "method",
    parent: owner.index,
    space: owner.opens,
    ...details,
    flags,
  })
}

/** `delegate :name, to: :author, prefix: true` declares `author_name`, which calls the author's `name`. */
function readDelegate(file: FrameworkFile, call: Invocation, owner: Declared): void {
  const to = call.options.get("to")
  const prefix = call.options.get("prefix")
  const start = prefix?.truth ? to?.string : prefix?.string
  const receiver = to && delegateOf(to, owner)
  for (const symbol of call.args) {
    if (!symbol.string || !receiver) continue
    const name = start ? `${start}_${symbol.string}` : symbol.string
    const target = send(symbol.string, "explicit", [receiver])
    const method = declareMethod(file, call, symbol, owner, { name, flags: Flag.implicit, type: callOf(target, []) })
    if (method) file.use(symbol, method.index, "call", target)
  }
}

function delegateOf({ string: name, value }: Term, owner: Declared): Expr {
  if (name === undefined) return value
  if (name === "class") return declared(owner.index)
  if (/^[A-Z]/.test(name)) return constantNamed(name, owner.index)
  const held = send(name, "implicit", [self(owner.index)])
  return name.startsWith("@") ? held : callOf(held, [])
}

/** The class of an association's records. Rails looks for it in the modules of the owner's name first. */
function modelOf({ name, args, options }: Invocation, owner: Declared): Expr {
  if (options.has("polymorphic")) return UNKNOWN
  const stated = options.get("class_name") ?? options.get("source_type")
  const written = (options.get("source") ?? args[0])?.string ?? ""
  const path = stated ? stated.string : camelize(name.includes("many") ? singularize(written) : written)
  if (!path) return UNKNOWN
  const outer = constantNamed(path, owner.index)
  if (!owner.container || path.startsWith("::")) return outer
  const inner = constantNamed(`${owner.container.replaceAll(".", "::")}::${path}`, owner.index)
  return ifDeclared(inner, inner, outer)
}

function constantNamed(path: string, scope: number): Expr {
  const [first = "", ...rest] = path.split("::").filter(Boolean)
  return rest.reduce<Expr>(member, { k: "name", name: first, scope: path.startsWith("::") ? -1 : scope })
}

/** `MooringJob.perform_later` and `DockMailer.welcome`. */
function readSending(file: FrameworkFile, call: Invocation, receiver: Term): void {
  const { name, callee, occurrence } = call
  let root = receiver
  while (!root.name && root.call?.receiver && /^(set|with)$/.test(root.call.name)) root = root.call.receiver
  const ofInstance = (method: string): Expr => send(method, "explicit", [instance(root.value)])
  if (RUNS_JOB.test(name) && /^[A-Z]/.test(root.name))
    file.use(call.at, occurrence.source, "call", ofInstance("perform"))
  else if (root.name.endsWith("Mailer"))
    file.use(call.at, occurrence.source, "call", ifDeclared(callee, builtin(name), ofInstance(name)))
}
