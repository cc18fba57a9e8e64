// The macros of Rails' classes: symbols that name methods, and scopes and associations, which declare them. A relation
// is taken for its model's class, whose scopes and class methods it offers; Ruby's prelude says what its finders give.

import { camelize, singularize } from "inflection"
import {
  builtin,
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
import { type Declared, Flag, isTypeKind } from "../../ir/facts"
import type { Invocation, Term } from "../../ir/terms"
import { classMethodsOf } from "../../languages/ruby/methods"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { ROUTES_FILE, RoutesFile } from "../routers/rails-routes"

const CALLBACK = /^((skip_|prepend_|append_)?(before|after|around)_\w+|validate|helper_method|layout)$/
/** The options of any macro that name a method. */
const METHOD_OPTIONS = ["if", "unless", "with", "reject_if", "after_add", "after_remove", "before_add", "before_remove"]
const ASSOCIATION = /^(belongs_to|has_one|has_many|has_and_belongs_to_many)$/
/** These name the actions that a callback is for. */
const ACTION_OPTIONS = ["only", "except"]
const RUNS_JOB = /^perform_(later|now|async|in|at|inline)$/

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
  const macro = call.around?.name ?? ""
  // The blocks of callbacks, and the conditions of validations, run on the instance.
  if (CALLBACK.test(macro) || /^(validates\w*|rescue_from)$/.test(macro))
    file.redirect(call, send(call.name, "implicit", [self(owner.index)]))
  else readMacro(file, call, owner)
}

function readMacro(file: FrameworkFile, call: Invocation, owner: Declared): void {
  const { name, args, options } = call
  const isOwnOption = (key: string): boolean => key !== "with" || name === "rescue_from"
  const named = METHOD_OPTIONS.filter(isOwnOption).flatMap((key) => options.get(key) ?? [])
  for (const symbol of [...(CALLBACK.test(name) ? args : []), ...named].flatMap((term) => term.items ?? term)) {
    if (symbol.string && symbol.isSymbol)
      file.use(symbol, owner.index, "call", send(symbol.string, "implicit", [self(owner.index)]))
  }
  const mentioned = name === "delegate" ? ["to"] : ACTION_OPTIONS.filter(() => name.endsWith("_action"))
  for (const symbol of mentioned.flatMap((key) => options.get(key) ?? []).flatMap((term) => term.items ?? term)) {
    if (symbol.string && symbol.isSymbol)
      file.use(symbol, owner.index, "read", send(symbol.string, "explicit", [self(owner.index)]))
  }
  const declare = (at: Term | undefined, flags: number, type?: Expr, space = owner.opens): void => {
    const method = {
      kind: "method",
      parent: owner.index,
      space,
      flags: flags | Flag.exported,
      type,
    } as const
    if (at?.string) file.declare(call, at, { name: at.string, ...method })
  }
  if (name === "scope" && owner.kind === "module") declare(args[0], 0, SELF_TYPE, classMethodsOf(owner.opens ?? ""))
  else if (name === "scope") declare(args[0], Flag.static, declared(owner.index))
  if (!ASSOCIATION.test(name)) return
  const isMany = name.includes("many")
  const written = args[0]?.string ?? ""
  const model = constantNamed(
    options.get("class_name")?.string ?? camelize(isMany ? singularize(written) : written),
    owner.index,
  )
  const isKnown = !options.has("polymorphic") && !options.has("source")
  const given = isMany ? model : instance(model)
  declare(args[0], Flag.implicit, isKnown ? ifDeclared(model, given, UNKNOWN) : undefined)
}

function constantNamed(path: string, scope: number): Expr {
  const [first = "", ...rest] = path.split("::").filter(Boolean)
  return rest.reduce<Expr>(member, { k: "name", name: first, scope: path.startsWith("::") ? -1 : scope })
}

/** `MooringJob.perform_later` and `DockMailer.welcome`. */
function readSending(file: FrameworkFile, call: Invocation, receiver: Term): void {
  const { name, callee, occurrence } = call
  const isConfigured = !receiver.name && /^(set|with)$/.test(receiver.call?.name ?? "")
  const root = (isConfigured && receiver.call?.receiver) || receiver
  const ofInstance = (method: string): Expr => send(method, "explicit", [instance(root.value)])
  if (RUNS_JOB.test(name) && /^[A-Z]/.test(root.name))
    file.use(call.at, occurrence.source, "call", ofInstance("perform"))
  else if (root.name.endsWith("Mailer"))
    file.use(call.at, occurrence.source, "call", ifDeclared(callee, builtin(name), ofInstance(name)))
}
