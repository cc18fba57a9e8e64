import { builtin, type Expr, instance, member, NOTHING, Op, self, typeParam, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { operation, orElse } from "../narrowing"
import { slotOf } from "./conditions"
import { type Context, dottedName, stringValue } from "./context"
import { attributeHolding, elementOf, superOf } from "./protocols"
import { isTypeForm, typeOf } from "./types"

const SEQUENCES = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list", "expression_list"])
const WRAPPERS = new Set(["as_pattern_target", "parenthesized_expression"])
const CLASS_FACTORIES = new Set(["namedtuple", "NamedTuple", "TypedDict", "NewType"])

export function assignment(cx: Context, node: SyntaxNode): Expr {
  const [left, right, written] = [node.field("left"), node.field("right"), node.field("type")]
  if (!left) return cx.visitAll(node.children)
  const isNamed = left.type === "identifier" && cx.holder !== undefined
  if (isNamed && right && defineType(cx, node, left, right)) return UNKNOWN
  if (isNamed && left.text === "__all__") addPublicNames(cx, right)
  // Declared first, so that what the value mentions counts as the variable's own use.
  const decl = isNamed && cx.holder === -1 ? variableFor(cx, node, left, -1) : undefined
  const walk = (): [Expr | undefined, Expr] => {
    const annotation = written && typeOf(cx, written)
    return [
      annotation === UNKNOWN && right ? undefined : annotation,
      right ? cx.visit(right, annotation && (() => annotation)) : UNKNOWN,
    ]
  }
  const [annotation, value] = decl ? cx.facts.within(decl, walk) : walk()
  assign(cx, left, value, annotation)
  return value
}

/** Gives `value` to a target: a name, an attribute, or a pattern of them. */
export function assign(cx: Context, target: SyntaxNode | undefined, value: Expr, annotation?: Expr): void {
  if (!target) return
  if (target.type === "identifier") assignName(cx, target, value, annotation)
  else if (target.type === "attribute") assignAttribute(cx, target, value, annotation)
  else if (WRAPPERS.has(target.type)) assign(cx, target.children[0], value)
  else if (SEQUENCES.has(target.type)) unpack(cx, target, value)
  else cx.visit(target)
}

export function addPublicNames(cx: Context, list: SyntaxNode | undefined): void {
  cx.publicNames ??= new Set()
  for (const item of list?.children ?? [])
    if (item.type === "string") cx.publicNames.add(stringValue(item)!)
    else addPublicNames(cx, item)
}

/** `Name = …` or `type Name = …`, where the value is a type. */
export function defineAlias(cx: Context, node: SyntaxNode, name: SyntaxNode, value: SyntaxNode | undefined): void {
  const decl = cx.declare(node, name, "type")
  const variables = new Set<string>()
  decl.type = cx.facts.within(decl, () => typeOf(cx, value, variables))
  if (variables.size > 0) decl.typeParams = [...variables]
}

function unpack(cx: Context, pattern: SyntaxNode, value: Expr): void {
  let afterRest = false
  for (const [position, item] of pattern.children.entries()) {
    if (item.type.startsWith("list_splat")) {
      afterRest = true
      assign(cx, item.children[0], builtin("list", elementOf(value)))
    } else if (afterRest || value === UNKNOWN) assign(cx, item, elementOf(value))
    else if (value.k === "tuple") assign(cx, item, value.items[position] ?? UNKNOWN)
    else assign(cx, item, orElse(member(value, Op.item(position)), elementOf(value)))
  }
}

function assignName(cx: Context, node: SyntaxNode, value: Expr, annotation: Expr | undefined): void {
  const name = node.text
  const isOuter = cx.frame.outerNames?.has(name)
  if (cx.holder !== undefined) {
    const held = cx.holder < 0 ? value : attributeHolding(value)
    widen(cx, variableFor(cx, statementOf(node), node, cx.holder), held, annotation)
    return
  }
  const slot = isOuter ? cx.flow.find(name) : cx.flow.hoisted(name)
  if (!slot) widen(cx, cx.childOf(-1, name), value, undefined)
  else {
    slot.annotation = annotation ?? slot.annotation
    cx.flow.assign(slot, slot.annotation ? operation("declare", slot.annotation, value) : value)
  }
}

function assignAttribute(cx: Context, node: SyntaxNode, value: Expr, annotation: Expr | undefined): void {
  const [object, name] = [cx.visit(node.field("object")), node.field("attribute")]
  const slot = slotOf(cx, node)
  if (slot?.value) cx.flow.assign(slot, undefined)
  const owner = object.k === "self" || object.k === "decl" ? cx.facts.decls[object.index] : undefined
  if (!name || owner?.kind !== "class") return
  const existing = cx.childOf(owner.index, name.text)
  const field =
    existing ?? cx.declare(statementOf(node), name, "field", { parent: owner.index, flags: owner.flags & Flag.local })
  if (!existing) cx.inferred.add(field)
  const inherits = !existing && owner.bases && (value === UNKNOWN || value === NOTHING)
  widen(cx, field, inherits ? member(superOf(self(owner.index)), name.text) : value, annotation)
}

/** The module's or class's variable of this name. A fallback for a failed import declares none. */
function variableFor(cx: Context, node: SyntaxNode, name: SyntaxNode, holder: number): Declared | undefined {
  const existing = cx.childOf(holder, name.text)
  if (existing || (holder < 0 && cx.imports.has(name.text))) return existing
  const kind = holder >= 0 ? "field" : /^_?[A-Z][A-Z\d_]*$/.test(name.text) ? "constant" : "variable"
  const decl = cx.declare(node, name, kind)
  cx.inferred.add(decl)
  return decl
}

function widen(cx: Context, decl: Declared | undefined, value: Expr, annotation: Expr | undefined): void {
  if (!decl || !cx.inferred.has(decl)) return
  if (annotation) cx.inferred.delete(decl)
  const isEnumMember = decl.kind === "field" && cx.holder === decl.parent && isEnum(cx.facts.decls[decl.parent]!)
  if (isEnumMember && !decl.name.startsWith("_")) Object.assign(decl, { kind: "variant", type: self(decl.parent) })
  else decl.type = annotation ?? (decl.type ? union([decl.type, value]) : value)
}

function isEnum({ bases }: Declared): boolean {
  return (
    bases?.some((base) => base.k === "instance" && "name" in base.of && /^(Int|Str)?(Enum|Flag)$/.test(base.of.name)) ??
    false
  )
}

/** Declares a type variable, an alias or a class that a call makes, and tells whether the assignment is one. */
function defineType(cx: Context, node: SyntaxNode, name: SyntaxNode, value: SyntaxNode): boolean {
  const factory = value.type === "call" ? cx.standardName(dottedName(value.field("function"))) : undefined
  const args = value.field("arguments")?.children ?? []
  if (factory === "TypeVar") {
    const bound = args.find((argument) => argument.field("name")?.text === "bound")?.field("value")
    const type = typeParam(name.text, typeOf(cx, bound))
    cx.typeVariables.set(name.text, type)
    cx.declare(node, name, "variable", { type })
  } else if (CLASS_FACTORIES.has(factory ?? "")) {
    const bases = [factory === "NewType" ? typeOf(cx, args[1]) : instance(cx.visit(value.field("function")))]
    cx.declare(node, name, "class", { bases })
  } else if (node.field("type") ? node.field("type")!.text.endsWith("TypeAlias") : isTypeExpression(cx, value))
    defineAlias(cx, node, name, value)
  else return false
  return true
}

function isTypeExpression(cx: Context, node: SyntaxNode): boolean {
  if (node.type === "subscript") return isTypeForm(cx, dottedName(node.field("value")))
  const isPart = (part: SyntaxNode): boolean =>
    part.type === "none" ||
    isTypeExpression(cx, part) ||
    isTypeForm(cx, dottedName(part)) ||
    /(^|\.)_?[A-Z]\w*[a-z]\w*$/.test(dottedName(part))
  return node.type === "binary_operator" && node.hasToken("|") && node.children.every(isPart)
}

/** The assignment that a target belongs to; a loop's or a `with`'s variable stands alone. */
function statementOf(target: SyntaxNode): SyntaxNode {
  let node = target
  while (node.parent && SEQUENCES.has(node.parent.type)) node = node.parent
  return node.parent?.type === "assignment" ? node.parent : node
}
