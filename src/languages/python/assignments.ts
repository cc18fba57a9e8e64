import {
  builtin,
  declared,
  type Expr,
  member,
  NOTHING,
  Op,
  orElse,
  refined,
  self,
  superOf,
  UNKNOWN,
} from "../../ir/expr"
import { type Declared, Flag, has } from "../../ir/facts"
import { written } from "../../lower/assignments"
import type { Binder, PatternHandler, Table } from "../../lower/meaning"
import { boundName } from "../../lower/patterns"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { defineAssignedType } from "./aliases"
import { attributeHolding, iterated } from "./protocols"
import { typeOf } from "./types"
import type { PythonWalk } from "./walk"

const SEQUENCES = "pattern_list tuple_pattern list_pattern tuple list expression_list"
const IS_SEQUENCE = new Set(SEQUENCES.split(" "))

/** What can be assigned to. */
export const TARGETS: Table<PatternHandler<PythonWalk>> = {
  identifier: boundName,
  attribute: (cx, node, value) => assignAttribute(cx, node, value, undefined),
  "as_pattern_target parenthesized_expression": (cx, node, value, bind) =>
    cx.destructure(node.children[0], value, bind),
  [SEQUENCES]: unpack,
  "*": (cx, node) => void written(cx, node),
}

export function assignmentExpression(cx: PythonWalk, node: SyntaxNode): Expr {
  const left = node.field("left")
  const right = node.field("right")
  if (!left) return cx.visitAll(node.children)
  const { holder } = cx
  const isSymbol = left.type === "identifier" && holder !== undefined
  if (isSymbol && right && defineAssignedType(cx, node, left, right)) return UNKNOWN
  if (isSymbol && left.text === "__all__") addPublicNames(cx, right)
  // Declared first, so that what the value mentions counts as the variable's own use.
  const decl = isSymbol && holder === -1 ? variableFor(cx, node, left, holder) : undefined
  const written = cx.attributeTo(decl, () => node.field("type") && typeOf(cx, node.field("type")))
  const annotation = written === UNKNOWN && right ? undefined : written
  const value = cx.attributeTo(decl, () => cx.visit(right, annotation && (() => annotation)))
  if (isSymbol && holder === -1) give(cx, decl, value, annotation)
  else if (left.type === "identifier") assignName(cx, left, value, annotation)
  else if (left.type === "attribute") assignAttribute(cx, left, value, annotation)
  else assign(cx, left, value)
  return value
}

/** Gives `value` to a target: a name, an attribute, or a pattern of them. */
export function assign(cx: PythonWalk, target: SyntaxNode | undefined, value: Expr): void {
  cx.destructure(target, value, (name, part) => assignName(cx, name, part, undefined))
}

export function addPublicNames(cx: PythonWalk, list: SyntaxNode | undefined): void {
  cx.publicNames ??= new Set()
  for (const item of list?.children ?? []) {
    const name = stringValue(item)
    if (name === undefined) addPublicNames(cx, item)
    else cx.publicNames.add(name)
  }
}

function unpack(cx: PythonWalk, pattern: SyntaxNode, value: Expr, bind: Binder): void {
  let afterRest = false
  for (const [position, item] of pattern.children.entries()) {
    const isRest = item.type.startsWith("list_splat")
    if (isRest) cx.destructure(item.children[0], builtin("list", iterated(value)), bind)
    else cx.destructure(item, afterRest ? iterated(value) : itemAt(value, position), bind)
    afterRest ||= isRest
  }
}

function itemAt(value: Expr, position: number): Expr {
  if (value.k === "tuple") return value.items[position] ?? UNKNOWN
  return orElse(member(value, Op.item(position)), iterated(value))
}

function assignName(cx: PythonWalk, node: SyntaxNode, value: Expr, annotation: Expr | undefined): void {
  const name = node.text
  if (cx.holder !== undefined) {
    const decl = variableFor(cx, statementOf(node), node, cx.holder)
    give(cx, decl, cx.holder < 0 ? value : attributeHolding(value), annotation)
    return
  }
  const slot = cx.outerNames.has(name) ? cx.locals.find(name) : cx.locals.hoisted(name)
  if (!slot) {
    cx.mention(node, cx.lookup(name), "write")
    give(cx, cx.childOf(-1, name), value, undefined)
    return
  }
  cx.facts.markLocal(node)
  slot.annotation = annotation ?? slot.annotation
  cx.flow.assign(slot, slot.annotation ? refined("becomes", slot.annotation, value) : value)
}

function assignAttribute(cx: PythonWalk, node: SyntaxNode, value: Expr, annotation: Expr | undefined): void {
  const { holder, at, occurrence } = written(cx, node)
  const object = holder?.value
  const owner = object?.k === "self" || object?.k === "decl" ? cx.facts.decls[object.index] : undefined
  if (owner?.kind !== "class") return
  const existing = cx.childOf(owner.index, at.text)
  if (existing) {
    give(cx, existing, value, annotation)
    return
  }
  const flags = (owner.flags & Flag.local) | (owner.bases ? Flag.mayBeInherited : 0)
  const field = cx.declare(statementOf(node), at, "field", { parent: owner.index, flags })
  if (occurrence) occurrence.target = declared(field.index)
  cx.inferred.add(field)
  const inherits = owner.bases && (value === UNKNOWN || value === NOTHING)
  give(cx, field, inherits ? member(superOf(self(owner.index)), at.text) : value, annotation)
}

/** The module's or class's variable of this name. A fallback for a failed import declares none. */
function variableFor(cx: PythonWalk, node: SyntaxNode, name: SyntaxNode, holder: number): Declared | undefined {
  const existing = cx.childOf(holder, name.text)
  if (existing || (holder < 0 && cx.imports.has(name.text))) {
    cx.mention(name, existing ? declared(existing.index) : cx.lookup(name.text), "write")
    return existing
  }
  const variable = /^_?[A-Z][A-Z\d_]*$/.test(name.text) ? "constant" : "variable"
  const decl = cx.declare(node, name, holder >= 0 ? "field" : variable, { flags: flagsOfVariable(cx, node, name.text) })
  cx.inferred.add(decl)
  return decl
}

function flagsOfVariable({ enclosing }: PythonWalk, node: SyntaxNode, name: string): number {
  let flags = /^__\w+__$/.test(name) ? Flag.implicit : 0
  if (enclosing?.bases) flags |= Flag.mayBeInherited
  // A dataclass, a model or a named tuple takes its annotated fields as arguments.
  const isRecord = enclosing !== undefined && (enclosing.bases !== undefined || has(enclosing, Flag.decorated))
  return isRecord && node.field("type") ? flags | Flag.parameter : flags
}

function give(cx: PythonWalk, decl: Declared | undefined, value: Expr, annotation: Expr | undefined): void {
  if (!decl || !cx.inferred.has(decl)) return
  const isEnumMember = decl.kind === "field" && cx.holder === decl.parent && isEnum(cx.facts.decls[decl.parent])
  if (isEnumMember && !decl.name.startsWith("_")) {
    decl.kind = "variant"
    decl.type = self(decl.parent)
  } else if (annotation) decl.type = annotation
  else cx.widen(decl, value)
  if (annotation) cx.inferred.delete(decl)
}

function isEnum(decl: Declared | undefined): boolean {
  const isEnumBase = (base: Expr): boolean =>
    base.k === "instance" && "name" in base.of && /^(Int|Str)?(Enum|Flag)$/.test(base.of.name)
  return decl?.bases?.some(isEnumBase) ?? false
}

/** The assignment that a target belongs to; a loop's or a `with`'s variable stands alone. */
function statementOf(target: SyntaxNode): SyntaxNode {
  let node = target
  while (node.parent && IS_SEQUENCE.has(node.parent.type)) node = node.parent
  return node.parent?.type === "assignment" ? node.parent : node
}
