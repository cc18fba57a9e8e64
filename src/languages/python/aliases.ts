// Assignments that declare types: `T = TypeVar("T")`, `Point = namedtuple(…)`, `Id = int | str`.

import { instance, typeParam } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { isTypeForm, typeOf } from "./types"
import { dottedName, type PythonWalk } from "./walk"

const CLASS_FACTORIES = new Set(["namedtuple", "NamedTuple", "TypedDict", "NewType"])

/** `Name = …` or `type Name = …`, where the value is a type. */
export function defineAlias(cx: PythonWalk, node: SyntaxNode, name: SyntaxNode, value: SyntaxNode | undefined): void {
  const decl = cx.declare(node, name, "type")
  const variables = new Set<string>()
  decl.type = cx.attributeTo(decl, () => typeOf(cx, value, variables))
  if (variables.size > 0) decl.typeParams = [...variables]
}

/** Declares a type variable, an alias or a class that a call makes, and tells whether the assignment is one. */
export function defineAssignedType(cx: PythonWalk, node: SyntaxNode, name: SyntaxNode, value: SyntaxNode): boolean {
  const factory = value.type === "call" ? cx.standardName(dottedName(value.field("function"))) : undefined
  const args = value.field("arguments")?.children ?? []
  const annotation = node.field("type")
  if (factory === "TypeVar") {
    const bound = args.find((argument) => argument.field("name")?.text === "bound")?.field("value")
    const type = typeParam(name.text, typeOf(cx, bound))
    cx.visit(value.field("function"))
    cx.typeVariables.set(name.text, type)
    cx.declare(node, name, "variable", { type })
  } else if (CLASS_FACTORIES.has(factory ?? "")) {
    const made = instance(cx.visit(value.field("function")))
    cx.declare(node, name, "class", { bases: [factory === "NewType" ? typeOf(cx, args[1]) : made] })
  } else if (annotation ? annotation.text.endsWith("TypeAlias") : isTypeExpression(cx, value)) {
    defineAlias(cx, node, name, value)
  } else return false
  return true
}

function isTypeExpression(cx: PythonWalk, node: SyntaxNode): boolean {
  if (node.type === "subscript") return isTypeForm(cx, dottedName(node.field("value")))
  const isPart = (part: SyntaxNode): boolean =>
    part.type === "none" ||
    isTypeExpression(cx, part) ||
    isTypeForm(cx, dottedName(part)) ||
    /(^|\.)_?[A-Z]\w*[a-z]\w*$/.test(dottedName(part))
  return node.type === "binary_operator" && node.hasToken("|") && node.children.every(isPart)
}
