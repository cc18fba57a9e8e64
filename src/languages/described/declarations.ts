import { declared, instance, UNKNOWN } from "../../ir/expr"
import { type Declared, Flag, has, isCallableKind, isTypeKind, isValueKind, type SymbolKind } from "../../ir/facts"
import { redeclare } from "../../lower/assignments"
import { extendOver } from "../../lower/builder"
import { select, selectAll, textOf } from "../../syntax/select"
import type { Description } from "./description"
import { meaningOf, nameModule } from "./meanings"
import { moduleSpace, packageSpace, tableSpecifier } from "./rules"
import type { Match } from "./shapes"
import type { ScopeWalk } from "./walk"

const AS_MEMBER = new Map<SymbolKind, SymbolKind>([
  ["function", "method"],
  ["variable", "field"],
])
const PATH = /^(?!(?:true|false|nil|null|undefined)$)[a-z_][\w.]*$/i

/** `walkInside` binds the node's locals and walks its children. */
export function declaration(cx: ScopeWalk, language: Description, match: Match, walkInside: () => void): void {
  const { node, shape, name, taken } = match
  const mayBeNoSymbol = isValueKind(shape.kind) && !isTypeKind(cx.enclosing?.kind ?? "")
  if (mayBeNoSymbol && bindsOnly(cx, language, match, walkInside)) return
  const decl = continuedClause(cx, language, match) ?? declare(cx, language, match)
  const symbol = declared(decl.index)
  for (const head of selectAll(node, shape.head)) cx.done.add(head)
  const isLocal = cx.functionDepth > 0 && !decl.container && !language.unseen?.(node)
  const seesItself = language.recursive?.(node) ?? true
  if (isLocal || language.recursive) cx.locals.bind(decl.name, seesItself ? symbol : (cx.local(decl.name) ?? UNKNOWN))
  cx.inside(decl, () => {
    walkInside()
    cx.visitAll(taken)
  })
  for (const sibling of taken) cx.done.add(sibling)
  if (!seesItself) cx.locals.bind(decl.name, symbol)
  if (decl.kind === "module") nameModule(cx, name.text, symbol)
  if (isCallableKind(decl.kind) && cx.functionDepth === 0) cx.lastClause = decl
}

/** Handles a variable that is no symbol: a local, a second assignment, or a short name for something else. */
function bindsOnly(cx: ScopeWalk, language: Description, match: Match, walkInside: () => void): boolean {
  const { node, shape, name } = match
  const written = textOf(node, shape.value ?? "value")
  const isAtTop = cx.facts.scope < 0
  const isLoad = language.loads?.test(written) ?? false
  const isShorthand = isAtTop && PATH.test(written) && isPrivate(cx, match)
  const isRepeat = isAtTop && !language.recursive && cx.topLevelValues.has(name.text)
  if (!isLoad && !isShorthand && !isRepeat && cx.functionDepth === 0) return false
  cx.block(walkInside)
  if (isLoad || isShorthand) cx.alias(name.text, meaningOf(cx, language, written), isLoad ? "both" : "inside")
  else if (cx.functionDepth > 0 && !language.unseen?.(node))
    for (const each of selectAll(node, shape.name)) cx.bindName(each)
  return true
}

function continuedClause(cx: ScopeWalk, { clauses }: Description, { node, shape, name }: Match): Declared | undefined {
  const last = cx.lastClause
  if (!clauses || last?.name !== name.text || last.parent !== cx.facts.scope) return undefined
  if (last.params?.length !== shape.arity?.(node)[1]) return undefined
  if (!shape.abstract) last.flags &= ~Flag.abstract
  extendOver(last, node)
  redeclare(cx, name, last)
  return last
}

function declare(cx: ScopeWalk, language: Description, match: Match): Declared {
  const { node, shape, name, taken, doc } = match
  const owner = textOf(node, shape.owner ?? "owner") || undefined
  const holder = cx.enclosing?.kind ?? ""
  const isMember = owner !== undefined || isTypeKind(holder) || holder === "impl"
  const kind = (isMember && AS_MEMBER.get(shape.kind)) || shape.kind

  const [required, all] = shape.arity?.(node) ?? []
  const value = shape.value && isValueKind(kind) ? select(node, shape.value) : undefined
  const bases = selectAll(node, shape.bases).map((base) => instance(meaningOf(cx, language, textOf(base))))
  const decl = cx.facts.declare(node, name, kind, {
    name: shape.spell?.(node, name),
    body: select(node, shape.body),
    doc,
    flags: flagsOf(cx, language, match, kind),
    type: value && meaningOf(cx, language, textOf(value)),
    bases: bases.length > 0 ? bases : undefined,
    params: all === undefined ? undefined : Array(all).fill(UNKNOWN),
    required,
    container: owner,
  })
  extendOver(decl, taken.at(-1) ?? node)
  if (language.unseen?.(node)) offerOnly(cx, decl)
  else publish(cx, language, decl)
  return decl
}

function flagsOf(cx: ScopeWalk, language: Description, match: Match, kind: SymbolKind): number {
  let flags = cx.functionDepth > 0 ? Flag.local : 0
  if (isPrivate(cx, match)) flags |= Flag.private
  if (flags === 0) flags |= Flag.exported
  if (match.shape.abstract) flags |= Flag.abstract
  if (language.implicitReceiver) flags |= Flag.membersInScope
  if (language.overloads && isCallableKind(kind)) flags |= Flag.overloaded
  return flags
}

function isPrivate({ facts }: ScopeWalk, { node, shape, name }: Match): boolean {
  return shape.private?.test(facts.source.slice(node.start, name.end)) ?? false
}

/** A name lookup passes over what has both a container and a space, so only an export reaches it. */
function offerOnly(cx: ScopeWalk, decl: Declared): void {
  if (has(decl, Flag.local)) return
  decl.container = cx.enclosing?.name ?? ""
  decl.space = tableSpecifier(cx.facts.path, "")
  if (decl.parent < 0) cx.alias(decl.name, declared(decl.index), "outside")
}

/** Puts a declaration into the shared space where others look for it. */
function publish(cx: ScopeWalk, language: Description, decl: Declared): void {
  if (decl.container) {
    decl.space = tableSpecifier(cx.facts.path, decl.container)
    const table = cx.topLevelValues.get(decl.container)
    if (table) table.type = cx.module(decl.space)
  } else if (decl.parent >= 0) decl.space = cx.enclosing?.opens
  else if (cx.functionDepth === 0) {
    decl.space = decl.kind === "module" && language.globalModules ? moduleSpace(language) : cx.space
    if (isValueKind(decl.kind)) cx.topLevelValues.set(decl.name, decl)
  }
  if (language.openTypes && decl.kind === "class") decl.opens = packageSpace(language, decl.name)
}
