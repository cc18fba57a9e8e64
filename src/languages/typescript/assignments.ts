// In JavaScript an assignment may declare an export, a method or a field.

import { alternativesOf, declared, type Expr, member, NOTHING, Op, orElse, self, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag, isValueKind } from "../../ir/facts"
import { reassign, written } from "../../lower/assignments"
import { addBases } from "../../lower/classes"
import type { Operand } from "../../lower/lowering"
import type { SyntaxNode } from "../../syntax/node"
import { defineClass } from "./classes"
import { defineMethod, functionValue } from "./functions"
import { documentedTypes } from "./jsdoc"
import { functionIn, functionOrClassIn, isExports, statementOf } from "./nodes"
import { addField, type Fields, noFields, objectLiteral } from "./objects"
import { receiverIn } from "./variables"
import type { ScriptWalk } from "./walk"

const COMPONENT_WRAPPERS = new Set(["memo", "forwardRef"])

export function assignmentExpression(cx: ScriptWalk, node: SyntaxNode): Expr {
  const left = node.field("left")
  const right = node.field("right")
  if (!left || !right) return cx.visitAll(node.children)
  if (isExports(left) && left.type !== "identifier") return exportWhole(cx, right, Op.whole)
  const object = left.field("object")
  const property = left.field("property")
  if (object && property) return assignMember(cx, { node, object, property, right })
  if (left.type === "subscript_expression") {
    const element = written(cx, left).value
    return cx.visit(right, () => element)
  }
  const annotation =
    left.type === "identifier" ? (cx.locals.find(left.text)?.annotation ?? cx.name(left.text)) : undefined
  const value = cx.visit(right, annotation && (() => annotation))
  // The TypeScript grammar reads a `using` declaration as an assignment.
  if (node.hasToken("using")) cx.bind(left, value)
  else cx.destructure(left, value, (name, part) => assignName(cx, name, part))
  return value
}

/** `+=`, and `??=` and `||=`, which may give their target the value. */
export function compoundAssignment(cx: ScriptWalk, node: SyntaxNode): Expr {
  const left = node.field("left")
  const target = left && written(cx, left)
  const held = target?.value ?? UNKNOWN
  const value = union([held, cx.visit(node.field("right"), () => held)])
  if (!node.hasToken("??=") && !node.hasToken("||=")) return UNKNOWN
  if (target && !target.holder) give(cx, target, value)
  return value
}

export function assignName(cx: ScriptWalk, name: SyntaxNode, value: Expr): void {
  cx.use(name)
  const slot = cx.locals.find(name.text)
  const occurrence = slot && !slot.symbol ? undefined : cx.facts.occurrences.at(-1)
  if (occurrence) occurrence.role = "write"
  give(cx, { slot, value: cx.name(name.text) }, value)
}

function give(cx: ScriptWalk, target: Pick<Operand, "slot" | "value">, value: Expr): void {
  if (target.slot) reassign(cx, target.slot, value)
  else cx.widen(cx.declarationOf(target.value), value)
}

/** Walks the value of `export default`, `export =` or `module.exports =`. */
export function exportWhole(cx: ScriptWalk, node: SyntaxNode, as: string): Expr {
  const definition = functionOrClassIn(node)
  const statement = node.parent ?? node
  const name = definition?.field("name")
  const decl =
    definition && declareAssigned(cx, undefined, statement, name ?? definition, definition, name?.text ?? "default")
  const value = decl ? defineAssigned(cx, decl, definition, statement, undefined) : wrappedComponent(cx.visit(node))
  cx.exportAs(as, value)
  return value
}

/** `export default memo(Card)` has no name of its own, so rendering it counts as a call of `Card`. */
function wrappedComponent(value: Expr): Expr {
  const isWrapper = value.k === "call" && "name" in value.of && COMPONENT_WRAPPERS.has(value.of.name)
  return isWrapper && value.items[0] ? wrappedComponent(value.items[0]) : value
}

/** `object.property = right` */
interface MemberAssignment {
  node: SyntaxNode
  object: SyntaxNode
  property: SyntaxNode
  right: SyntaxNode
}

function assignMember(cx: ScriptWalk, assignment: MemberAssignment): Expr {
  const { node, object, property, right } = assignment
  if (isExports(object)) return assignExport(cx, assignment)
  const name = property.text
  const operand = cx.operand(object)
  const target = operand.value
  const prototypeOf = target.k === "instance" && object.field("property")?.text === "prototype" ? target.of : undefined
  const holder = target.k === "self" ? cx.facts.decls[target.index] : cx.declarationOf(prototypeOf ?? target)
  if (name === "prototype" && holder?.kind === "class") return assignPrototype(cx, holder, right)

  const existing = holder && cx.childOf(holder.index, name)
  const isOpen = !existing && (target.k !== "self" || !cx.isTyped)
  const definition = functionOrClassIn(right)
  if (definition && isOpen && (holder || prototypeOf || target.k === "record")) {
    const decl = declareAssigned(cx, holder, node, property, definition)
    if (!prototypeOf && target.k !== "self") decl.flags |= Flag.static
    const fields = target.k === "record" ? target : fieldsOf(holder)
    if (fields) addField(fields, name, declared(decl.index))
    return defineAssigned(cx, decl, definition, node, target)
  }

  const field = member(target, name)
  const expected = (): Expr => field
  const method = functionIn(right)
  const receiver = method?.type === "arrow_function" ? undefined : target
  const value = method ? functionValue(cx, method, { expected, receiver }) : cx.visit(right, expected)
  if (holder?.kind === "class" && isOpen && name !== "constructor") declareField(cx, holder, assignment, value)
  else cx.mention(property, field, "write", node)
  cx.widen(existing, value)
  const narrowed = operand.slot?.members?.get(name)
  if (narrowed?.value) cx.flow.assign(narrowed, undefined)
  return value
}

function assignExport(cx: ScriptWalk, { node, property, right }: MemberAssignment): Expr {
  const definition = functionOrClassIn(right)
  const decl = definition && declareAssigned(cx, undefined, node, property, definition)
  const value = decl ? defineAssigned(cx, decl, definition, node, cx.module("")) : cx.visit(right)
  if (!decl) cx.mention(property, value, "import", node)
  if (value !== NOTHING) cx.exportAs(property.text, value)
  return value
}

function declareField(cx: ScriptWalk, holder: Declared, { node, property }: MemberAssignment, value: Expr): void {
  const annotation = documentedTypes(cx, node)?.get("@type")
  const [base] = holder.bases ?? []
  const type = annotation ?? (base ? orElse(value, member(base, property.text)) : value)
  const field = cx.declareMember(holder, node, property, "field", {
    type,
    outer: statementOf(node),
    flags: base ? Flag.mayBeInherited : 0,
  })
  cx.mention(property, declared(field.index), "write", node)
  if (!annotation) cx.inferred.add(field)
}

function assignPrototype(cx: ScriptWalk, holder: Declared, right: SyntaxNode): Expr {
  if (right.type === "object") return objectLiteral(cx, right, { holder, receiver: self(holder.index) })
  const value = cx.visit(right)
  addBases(holder, [value])
  return value
}

function declareAssigned(
  cx: ScriptWalk,
  holder: Declared | undefined,
  node: SyntaxNode,
  name: SyntaxNode,
  definition: SyntaxNode,
  text = name.text,
): Declared {
  const isClass = definition.type === "class" || cx.constructors.has(text)
  const functionKind = holder ? "method" : "function"
  const isUnnamed = name === definition
  return cx.declareMember(holder, node, name, isClass ? "class" : functionKind, {
    name: text,
    outer: statementOf(node),
    body: definition.field("body"),
    signature: isUnnamed ? text : undefined,
    isUnnamed,
  })
}

function defineAssigned(
  cx: ScriptWalk,
  decl: Declared,
  definition: SyntaxNode,
  documented: SyntaxNode,
  target: Expr | undefined,
): Expr {
  if (definition.type === "class") return defineClass(cx, decl, definition)
  const receiver = definition.type === "arrow_function" ? undefined : (receiverIn(decl) ?? target)
  return defineMethod(cx, decl, definition, { receiver, documented })
}

/** The fields of the object that a variable holds, to which later statements may add. */
function fieldsOf(variable: Declared | undefined): Fields | undefined {
  if (!variable || !isValueKind(variable.kind)) return undefined
  const options = alternativesOf(variable.type ?? NOTHING)
  const fields = options.find((option) => option.k === "record") ?? noFields()
  variable.type = union([fields, ...options])
  return fields
}
