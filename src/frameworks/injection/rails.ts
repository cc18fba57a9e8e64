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
import { type Decl, type Declared, Flag, has, isTypeKind } from "../../ir/facts"
import { contains, type Invocation, type Term } from "../../ir/terms"
import { classMethodsOf } from "../../languages/ruby/methods"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { ROUTES_FILE, RoutesFile } from "../routers/rails-routes"

const CALLBACK = /^((skip_|prepend_|append_)?(before|after|around)_\w+|validate|helper_method|layout)$/
/** The options of any macro that name a method. */
const METHOD_OPTIONS = ["if", "unless", "reject_if", "after_add", "after_remove", "before_add", "before_remove"]
const VALIDATOR_OPTION = /^(if|unless|in|within|minimum|maximum|is|(greater|less|other)_than\w*|equal_to)$/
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
    const macros = macrosByProc(file)
    for (const call of file.calls(/./)) {
      const owner = file.enclosing(call)
      const isMacro = !call.receiver && owner && (isTypeKind(owner.kind) || owner.kind === "module")
      if (isMacro) readInClassBody(file, call, owner, macros)
      else if (RUNS_JOB.test(call.name)) readEnqueuing(file, call)
      else if (call.receiver) readMailing(file, call)
    }
  },
}

/** A `lambda { … }`, `proc { … }` or `Proc.new { … }`, and the call that it is given to. */
type MacrosByProc = Map<Invocation | undefined, Invocation>

function macrosByProc(file: FrameworkFile): MacrosByProc {
  const macros: MacrosByProc = new Map()
  if (!/\b(lambda|proc|Proc\.new)\b/.test(file.source)) return macros
  for (const macro of file.calls(/^(scope|default_scope|validate|has_|belongs_to)|(before|after|around)_/)) {
    for (const { call } of [...macro.args, ...macro.options.values()])
      if (call && /^(lambda|proc|new)$/.test(call.name)) macros.set(call, macro)
  }
  return macros
}

function readInClassBody(file: FrameworkFile, call: Invocation, owner: Declared, macros: MacrosByProc): void {
  const around = macros.get(call.around) ?? call.around
  const macro = around?.name ?? ""
  // The blocks of callbacks, and the conditions of validations, run on the instance.
  if (CALLBACK.test(macro) || /^(validates\w*|rescue_from)$/.test(macro))
    file.redirect(call, send(call.name, "implicit", [self(owner.index)]))
  else if (macro === "default_scope" || (macro === "scope" && owner.kind === "class"))
    file.redirect(call, send(call.name, "implicit", [declared(owner.index)]))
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
  if (name === "validates") run.push(...validatorMethods(options))
  if (name === "set_callback")
    run.push(...args.slice(1).filter(({ string }) => !/^(before|after|around)$/.test(string ?? "")))
  const mentioned = [...(isSkipped ? callbacks : []), ...given(mentioningOptions(name))]
  for (const symbol of symbolsIn(run))
    file.use(symbol, owner.index, "call", send(symbol.string ?? "", "implicit", [self(owner.index)]))
  for (const symbol of symbolsIn(mentioned))
    file.use(symbol, owner.index, "read", send(symbol.string ?? "", "explicit", [self(owner.index)]))
}

/** Each validator has conditions of its own, and some take their bounds from a method: `inclusion: { in: :sizes }`. */
function validatorMethods(validators: Map<string, Term>): Term[] {
  const settings = [...validators.values()].flatMap(({ entries = [] }) => [...entries])
  return settings.flatMap(([key, value]) => (VALIDATOR_OPTION.test(key) && value.isSymbol ? value : []))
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
  // `class_name: Comment.name`
  if (stated?.call?.receiver && /^(name|to_s)$/.test(stated.call.name)) return stated.call.receiver.value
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

/** What a call is sent to, past any `set(…)` and `with(…)`. There is none if that is `self`, and is left out. */
function addresseeOf({ receiver }: Invocation): Term | undefined {
  let root = receiver
  while (root && !root.name && root.call && /^(set|with)$/.test(root.call.name)) root = root.call.receiver
  return root
}

/** `MooringJob.perform_later`, or in the job itself, `self.class.perform_later` and a class method's `perform_later`. */
function readEnqueuing(file: FrameworkFile, call: Invocation): void {
  const addressee = addresseeOf(call)
  const method = file.enclosing(call)
  const isOwn = !addressee && method !== undefined && has(method, Flag.static)
  const isClass = addressee && (addressee.value.k === "decl" || /^[A-Z]/.test(addressee.name))
  if (!isOwn && !isClass) return
  const job = addressee?.value ?? declared(method?.parent ?? -1)
  file.use(call.at, call.occurrence.source, "call", send("perform", "explicit", [instance(job)]))
}

/** `DockMailer.welcome` runs the instance's method. */
function readMailing(file: FrameworkFile, call: Invocation): void {
  const { name, callee, occurrence } = call
  const mailer = addresseeOf(call)
  if (!mailer?.name.endsWith("Mailer")) return
  const action = send(name, "explicit", [instance(mailer.value)])
  file.use(call.at, occurrence.source, "call", ifDeclared(callee, builtin(name), action))
}
