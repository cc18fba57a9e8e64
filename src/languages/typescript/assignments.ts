import { declared, type Expr, instance, member, NOTHING, Op, self, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag, isValueKind } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { assignedTo, orElse } from "../narrowing"
import { addBases, defineType } from "./classes"
import { slotOf } from "./conditions"
import { type Context, functionIn, statementOf } from "./context"
import { exportAs } from "./declarations"
import { anonymousFunction, defineFunction } from "./functions"
import { documentedTypes } from "./jsdoc"
import { addField, type Fields, noFields, objectLiteral } from "./objects"
import { destructure } from "./patterns"

const COMPONENT_WRAPPERS = new Set(["memo", "forwardRef"])

/** Walks an assignment, which in JavaScript may declare an export, a method or a field. */
export function assignment(cx: Context, node: SyntaxNode): Expr {
  const [left, right] = [node.field("left"), node.field("right")]
  if (!left || !right) return cx.visitAll(node.children)
  if (isExports(left) && left.type !== "identifier") return exportWhole(cx, right, Op.whole)
  const [object, property] = [left.field("object"), left.field("property")]
  if (object && property) return assignMember(cx, node, object, property, right)
  const slot = left.type === "identifier" ? cx.flow.find(left.text) : undefined
  const value = cx.visit(right, () => slot?.annotation ?? UNKNOWN)
  // The TypeScript grammar reads a `using` declaration as an assignment.
  if (node.hasToken("using")) cx.flow.bind(left.text, value)
  else destructure(cx, left, value, (name, part) => assignName(cx, name, part))
  return value
}

/** `exports` or `module.exports`. */
export function isExports(node: SyntaxNode): boolean {
  return node.end - node.start <= "module.exports".length && /^(module\.)?exports$/.test(node.text)
}

/** Walks the value of `export default`, `export =` or `module.exports =`. */
export function exportWhole(cx: Context, node: SyntaxNode, as: string): Expr {
  const definition = node.type === "class" ? node : functionIn(node)
  let value: Expr
  if (definition) {
    const name = definition.field("name")
    const decl = declareDefinition(cx, undefined, node.parent!, name ?? node, definition, name?.text ?? "default")
    value = define(cx, decl, definition, node.parent!, undefined)
  } else value = wrappedComponent(cx.visit(node))
  exportAs(cx, as, value)
  return value
}

export function assignName(cx: Context, name: SyntaxNode, value: Expr): void {
  const slot = cx.flow.find(name.text)
  if (slot) cx.flow.assign(slot, slot.annotation ? assignedTo(slot.annotation, value) : value)
  else widen(cx, cx.declarationOf(cx.use(name)), value)
}

/** The class whose `prototype` is written at `node`. */
export function prototypeOwner(cx: Context, node: SyntaxNode | undefined): Expr | undefined {
  const owner = node?.field("property")?.text === "prototype" ? node.field("object") : undefined
  return owner?.type === "identifier" ? cx.name(owner.text) : undefined
}

export function inherit(cx: Context, derived: Expr | undefined, base: Expr): void {
  const decl = derived && cx.declarationOf(derived)
  if (decl?.kind === "class") addBases(decl, [base])
}

/** `export default memo(Card)` has no name of its own, so rendering it counts as a call of `Card`. */
function wrappedComponent(value: Expr): Expr {
  const isWrapper = value.k === "call" && "name" in value.of && COMPONENT_WRAPPERS.has(value.of.name)
  return isWrapper && value.items[0] ? wrappedComponent(value.items[0]) : value
}

function assignMember(
  cx: Context,
  node: SyntaxNode,
  object: SyntaxNode,
  property: SyntaxNode,
  right: SyntaxNode,
): Expr {
  const name = property.text
  const definition = right.type === "class" ? right : functionIn(right)
  if (isExports(object)) {
    const decl = definition && declareDefinition(cx, undefined, node, property, definition)
    const value = decl ? define(cx, decl, definition, node, cx.facts.module("")) : cx.visit(right)
    if (value !== NOTHING) exportAs(cx, name, value)
    return value
  }
  const prototype = prototypeOwner(cx, object)
  const target = prototype ?? cx.visit(object)
  const holder = target.k === "self" ? cx.facts.decls[target.index] : cx.declarationOf(target)
  if (name === "prototype" && holder?.kind === "class") return assignPrototype(cx, holder, right)
  const existing = holder && cx.childOf(holder.index, name)
  const isOpen = !existing && (target.k !== "self" || !cx.isTyped)
  const fields = target.k === "record" ? target : undefined
  if (definition && isOpen && (holder || fields || prototype)) {
    const isInstance = prototype !== undefined || target.k === "self"
    const decl = declareDefinition(cx, holder, node, property, definition)
    if (!isInstance) decl.flags |= Flag.static
    const open = fields ?? (holder && isValueKind(holder.kind) ? fieldsOf(holder) : undefined)
    if (open) addField(open, name, declared(decl.index))
    return define(cx, decl, definition, node, prototype ? instance(prototype) : target)
  }
  const expectation = (): Expr => member(target, name)
  const value = functionIn(right)
    ? anonymousFunction(cx, definition!, {
        expectation,
        receiver: definition!.type === "arrow_function" ? undefined : target,
      })
    : cx.visit(right, expectation)
  if (holder?.kind === "class" && isOpen && name !== "constructor") declareField(cx, holder, node, property, value)
  else widen(cx, existing, value)
  const slot = slotOf(cx, object)?.members?.get(name)
  if (slot?.value) cx.flow.assign(slot, undefined)
  return value
}

function declareField(cx: Context, holder: Declared, node: SyntaxNode, name: SyntaxNode, value: Expr): void {
  const annotation = documentedTypes(cx, node)?.get("@type")
  const type = annotation ?? (holder.bases ? orElse(value, member(holder.bases[0]!, name.text)) : value)
  const field = cx.declareMember(holder, node, name, "field", { type, outer: statementOf(node) })
  if (!annotation) cx.inferred.add(field)
}

function assignPrototype(cx: Context, holder: Declared, right: SyntaxNode): Expr {
  if (right.type === "object") return objectLiteral(cx, right, undefined, holder, self(holder.index))
  const value = cx.visit(right)
  addBases(holder, [value])
  return value
}

function declareDefinition(
  cx: Context,
  holder: Declared | undefined,
  node: SyntaxNode,
  name: SyntaxNode,
  definition: SyntaxNode,
  text = name.text,
): Declared {
  const isClass = definition.type === "class" || cx.constructors.has(text)
  return cx.declareMember(holder, node, name, isClass ? "class" : holder ? "method" : "function", {
    name: text,
    outer: statementOf(node),
    body: definition.field("body"),
    signature: name === definition ? text : undefined,
  })
}

function define(
  cx: Context,
  decl: Declared,
  definition: SyntaxNode,
  documented: SyntaxNode,
  target: Expr | undefined,
): Expr {
  if (definition.type === "class") return defineType(cx, decl, definition)
  const receiver = definition.type === "arrow_function" ? undefined : decl.kind === "class" ? self(decl.index) : target
  return defineFunction(cx, decl, definition, { receiver, documented })
}

/** The fields of the object that a variable holds, to which later statements may add. */
function fieldsOf(variable: Declared): Fields {
  const options = variable.type?.k === "union" ? variable.type.items : [variable.type ?? NOTHING]
  const fields = options.find((option) => option.k === "record") ?? noFields()
  variable.type = union([fields, ...options])
  return fields
}

function widen(cx: Context, decl: Declared | undefined, value: Expr): void {
  if (!decl || !cx.inferred.has(decl) || value === UNKNOWN) return
  // In TypeScript the first value fixes the type.
  if (!cx.isTyped || !decl.type || decl.type === NOTHING) decl.type = union([decl.type ?? NOTHING, value])
}
