// What written paths such as `money.round` mean, and the names that imports introduce.
import { declared, type Expr, member, self, UNKNOWN, union } from "../../ir/expr"
import { enclosing, isTypeKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { Description, Import, WrittenCall } from "./description"
import { tableSpecifier } from "./rules"
import type { ScopeWalk } from "./walk"

const NAME = /^\??[\p{L}_$.][\p{L}\p{N}_$'!?.:@-]*$/u

/** Modules have names of their own, which no variable shadows. */
const moduleKey = (name: string): string => `module ${name}`

export function meaningOf(cx: ScopeWalk, language: Description, path: WrittenCall["path"]): Expr {
  const { loads, qualified, separator = /\??\./ } = language
  if (typeof path !== "string") {
    const [receiver, name] = path
    const isModule = qualified && /^\p{L}[\w:.]*$/u.test(receiver)
    return member(isModule ? moduleNamed(cx, receiver) : meaningOf(cx, language, receiver), name)
  }
  const [load, specifier] = loads?.exec(path) ?? []
  if (load && specifier) return membersOf(cx.module(specifier), path.slice(load.length).split(separator).slice(1))
  const [, module, rest] = qualified?.exec(path) ?? []
  if (module) return membersOf(moduleNamed(cx, module), rest ? rest.split(separator) : [])
  const [head = "", ...names] = path.split(separator).map((name) => name.trim())
  if (language.self?.includes(head)) return membersOf(receiverOf(cx), names)
  return NAME.test(head) ? membersOf(cx.name(head), names) : UNKNOWN
}

export function addImport(cx: ScopeWalk, { qualified }: Description, at: SyntaxNode, entry: Import): void {
  const { from, as, names = [], passedOn } = entry
  const module = qualified && !as ? moduleNamed(cx, from) : cx.module(from)
  const visible = passedOn ? "both" : "inside"
  cx.facts.import(at, module)
  if (as && qualified) nameModule(cx, as, union([cx.local(moduleKey(as)) ?? module, module]))
  else if (as) cx.alias(as, module, visible)
  for (const listed of names) {
    const [name, alias] = typeof listed === "string" ? [listed, listed] : listed
    cx.alias(alias, name === "*" ? module : cx.facts.import(at, member(module, name)), visible)
  }
}

export function nameModule(cx: ScopeWalk, name: string, module: Expr): void {
  cx.locals.bind(moduleKey(name), module)
}

function moduleNamed(cx: ScopeWalk, name: string): Expr {
  const [head = "", ...rest] = name.split(".")
  const outer = cx.local(moduleKey(head))
  return cx.local(moduleKey(name)) ?? (outer ? membersOf(outer, rest) : cx.module(name))
}

function receiverOf(cx: ScopeWalk): Expr {
  const { decls, path, scope } = cx.facts
  for (const [index, { container, kind }] of enclosing(decls, scope)) {
    if (container) return cx.module(tableSpecifier(path, container))
    if (isTypeKind(kind)) return self(index)
    if (kind === "module") return declared(index)
    if (kind === "impl") break
  }
  return UNKNOWN
}

function membersOf(of: Expr, names: string[]): Expr {
  return names.reduce((value, name) => (NAME.test(name.trim()) ? member(value, name.trim()) : UNKNOWN), of)
}
