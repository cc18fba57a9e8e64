// A callee is walked like any other expression, and the occurrence of the name that it ends in then becomes a call.
import { applied, call, classOf, type Expr, expected, UNKNOWN } from "../ir/expr"
import { Flag } from "../ir/facts"
import { type LiteralArgument, type Occurrence, OccurrenceFlag } from "../ir/occurrence"
import type { SyntaxNode } from "../syntax/node"
import { stringValue } from "../syntax/strings"
import type { Construct } from "./expressions"
import type { Lowering, Operand } from "./lowering"
import type { Argument } from "./meaning"
import { type Part, partOf } from "./parts"

/** A longer string is text, and no key that anything is looked up by. */
const MAX_LITERAL = 200
const MAX_NAMES_IN_TYPE = 32

export type Call = Expr & { k: "call" }

/** `callee<types>(arguments)` */
export const callOf =
  (parts: { callee: Part; arguments: Part; typeArguments?: Part }): Construct =>
  (cx, node) => {
    const callee = partOf(node, parts.callee)
    if (!callee) return cx.visitAll(node.children)
    const operand = cx.operand(callee)
    const typeArgs = partOf(node, parts.typeArguments)?.children.map(cx.type)
    return invoke(cx, operand, argumentsIn(cx, partOf(node, parts.arguments)), typeArgs)
  }

export function argumentsIn(cx: Lowering, list: SyntaxNode | undefined): Passed[] {
  return list?.children.map((node) => cx.meaning.argument?.(node) ?? { value: node }) ?? []
}

/** Walks a call's arguments, records the call, and returns its result. */
export function invoke(cx: Lowering, callee: Operand, args: Argument[], typeArgs: Expr[] = []): Call {
  const target = applied(callee.value, typeArgs)
  return recordCall(cx, callee, { k: "call", of: target, items: passArguments(cx, target, args) }, args)
}

/** An argument that has been walked, for a caller that needs to know which local it was. */
export interface Passed extends Argument {
  operand?: Operand
}

/** Walks arguments, each with what `callee` expects of it. */
export function passArguments(cx: Lowering, callee: Expr, args: Passed[], count = args.length): Expr[] {
  const values: Expr[] = []
  for (const argument of args) {
    const { value, label } = argument
    const position = values.length
    const parameter = label && cx.mention(label, { k: "label", of: callee, name: label.text }, "write")
    const wanted = (): Expr => parameter ?? expected(callee, values.slice(0, position), count)
    argument.operand = value && cx.operand(value, argument.expected ?? wanted)
    values.push(label ? UNKNOWN : (argument.operand?.value ?? UNKNOWN))
  }
  return values
}

/** Records a call whose arguments have been walked, and returns it. */
export function recordCall(cx: Lowering, callee: Operand, result: Call, args: Argument[]): Call {
  const occurrence = callee.occurrence ?? unnamedCallee(cx, callee)
  occurrence.role = "call"
  occurrence.target = callee.occurrence ? result : call({ k: "held", of: result.of }, result.items)
  occurrence.literals = literalsOf(args)
  cx.facts.notes?.called(callee.at, { occurrence, callee: result.of, result, args })
  return result
}

function unnamedCallee(cx: Lowering, { at, slot }: Operand): Occurrence {
  return cx.facts.occur(at, "call", UNKNOWN, OccurrenceFlag.implicit | (slot ? OccurrenceFlag.local : 0))
}

/** A callee that the code at `at` means without naming it, as `super(…)` means a constructor. */
export function impliedCallee(cx: Lowering, at: SyntaxNode, value: Expr): Operand {
  return { value, whole: at, at, occurrence: cx.facts.occur(at, "call", value, OccurrenceFlag.implicit) }
}

/** Records a call that the code at `at` makes only if `callee` turns out to be the project's, as `a + b` may. */
export function tentativeCall(cx: Lowering, at: SyntaxNode, callee: Expr, items: Expr[]): Expr {
  const result = call(callee, items)
  cx.facts.occur(at, "call", result, OccurrenceFlag.implicit | OccurrenceFlag.tentative)
  return result
}

/** A callee whose name is at `at`, where walking it as an expression would not find `value`. */
export function namedCallee(cx: Lowering, at: SyntaxNode, value: Expr, isQualified = false): Operand {
  const occurrence = cx.facts.occur(at, "call", value, isQualified ? OccurrenceFlag.qualified : 0)
  return { value, whole: at, at, occurrence }
}

/** `new Type(…)`, once the type at `at` has been read. The mention of its name becomes the call. */
export function construct(cx: Lowering, at: SyntaxNode, type: Expr, args: Argument[]): Call {
  const { occurrences } = cx.facts
  const named = type.k === "instance" ? type.of : undefined
  const recent = occurrences.slice(-MAX_NAMES_IN_TYPE)
  const occurrence = recent.findLast(
    ({ target, line, role }) => target === named && role === "type" && line >= at.line && line <= at.endLine,
  )
  const value = classOf(type)
  return invoke(cx, occurrence ? { value, whole: at, at, occurrence } : impliedCallee(cx, at, value), args)
}

/** A decorator runs the function that it names, with or without arguments. */
export function decorate(cx: Lowering, target: SyntaxNode | undefined): void {
  if (!target) return
  const first = cx.facts.occurrences.length
  const operand = cx.operand(target)
  const result = operand.value.k === "call" && !operand.slot ? operand.value : invoke(cx, operand, [])
  const occurrence = cx.facts.occurrences.slice(first).find(({ target }) => target === result)
  if (occurrence) occurrence.flags |= OccurrenceFlag.annotation
}

/** An annotation names a type and runs nothing. Each label names one of the type's members. */
export function annotate(
  cx: Lowering,
  at: SyntaxNode,
  type: Expr,
  args: Argument[],
  memberOf: (name: string) => Expr,
): void {
  const occurrence = cx.facts.occur(at, "type", type, OccurrenceFlag.annotation)
  occurrence.literals = literalsOf(args)
  cx.facts.notes?.called(at, { occurrence, callee: type, result: UNKNOWN, args })
  for (const { label, value } of args) {
    if (label) cx.mention(label, memberOf(label.text), "write")
    cx.visit(value)
  }
}

function literalsOf(args: Argument[]): LiteralArgument[] | undefined {
  let literals: LiteralArgument[] | undefined
  for (const [position, { value, label }] of args.entries()) {
    const values = value && value.end - value.start <= MAX_LITERAL ? stringsIn(value) : undefined
    if (!values) continue
    literals ??= []
    literals.push({ key: label?.text ?? position, values })
  }
  return literals
}

/** The value of a string, or those of a list of strings. */
function stringsIn(node: SyntaxNode): string[] | undefined {
  const single = stringValue(node)
  if (single !== undefined) return [single]
  const isList = node.children[0]?.role === "" && stringValue(node.children[0]) !== undefined
  const items = isList ? node.children.map(stringValue) : []
  return isList && items.every((item) => item !== undefined) ? items : undefined
}

/** Walks a call such as `it("opens", …)` as a symbol that is named by its title. */
export function inTestCase<T>(cx: Lowering, node: SyntaxNode, title: SyntaxNode | undefined, walk: () => T): T {
  const name = stringValue(title)?.trim()
  if (!title || !name || title.endLine > title.line) return walk()
  const signature = cx.facts.source.slice(Math.max(node.start, cx.facts.lines.startOf(title.line)), title.end).trim()
  const options = {
    name: name.slice(0, MAX_LITERAL).toWellFormed(),
    signature: `${signature})`,
    flags: Flag.test,
    isUnnamed: true,
  }
  const decl = cx.facts.declare(node, title, "test", options)
  return cx.attributeTo(decl, walk)
}
