import {
  builtin,
  declared,
  type Expr,
  elementOf,
  functionOf,
  NOTHING,
  self,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import { redeclare } from "../../lower/assignments"
import { decorate } from "../../lower/calls"
import { bindParameters, giveSignature, walkFunction } from "../../lower/functions"
import type { Expectation, Frame, Header, Parameter } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { offerDecorated } from "./templates"
import { selfType, typeOf } from "./types"
import { dottedName, type PythonWalk } from "./walk"

const IMPLICIT_CLASS_METHODS = new Set(["__new__", "__init_subclass__", "__class_getitem__"])

export function decoratorNodes(node: SyntaxNode): SyntaxNode[] {
  if (node.parent?.type !== "decorated_definition") return []
  return node.parent.childrenOf("decorator").flatMap(({ children }) => children)
}

/** The last part of each decorator's name: `setter` for `@size.setter`. */
export function decoratorsOf(node: SyntaxNode): string[] {
  return decoratorNodes(node).map((target) => dottedName(target.field("function") ?? target).replace(/^.*\./, ""))
}

/** Walks a `def`, whose `overloads` give its result if it does not. */
export function defineDef(
  cx: PythonWalk,
  decl: Declared,
  node: SyntaxNode,
  owner: Declared | undefined,
  overloads: SyntaxNode[],
): void {
  const decorators = decoratorsOf(node)
  const onClass = decorators.includes("classmethod") || IMPLICIT_CLASS_METHODS.has(decl.name)
  const bound = decorators.includes("staticmethod") ? undefined : owner
  const first = bound && (onClass ? declared(bound.index) : self(bound.index))

  const walk = (): void => {
    for (const each of [...overloads, node])
      for (const target of decoratorNodes(each)) {
        decorate(cx, target)
        offerDecorated(cx, decl, target)
      }
    const variables = bindTypeVariables(cx, node)
    // Annotations and defaults are read outside the function, where a class's own names are in sight.
    const parameters = parametersOf(cx, node, first, variables)
    const annotations = [node, ...overloads].flatMap((each) => each.field("return_type") ?? [])
    const results = annotations.map((each) => typeOf(cx, each, variables))
    for (const overload of overloads) {
      redeclare(cx, overload.field("name"), decl)
      cx.block(() => bindParameters(cx, parametersOf(cx, overload, first, undefined)))
    }
    const result = results[annotations.findIndex(({ text }) => text !== "Any")]
    const wrap = (returned: Expr, frame: Frame): Expr => resultOf(node, result, returned, frame, decorators)
    const header = (): Header => ({ parameters, result, body: node.field("body"), wrap })
    const signature = cx.inBodyOf(undefined, () =>
      walkFunction(cx, node, { header, receiver: owner && self(owner.index) }),
    )
    const typeParams = [...variables].filter((name) => !owner?.typeParams?.includes(name))
    if (decl.kind !== "property")
      giveSignature(decl, { ...signature, typeParams: typeParams.length > 0 ? typeParams : undefined })
    else if (!decorators.includes("setter")) decl.type = signature.result
  }
  cx.attributeTo(decl, () => cx.block(walk))
}

export function lambda(cx: PythonWalk, node: SyntaxNode, expected: Expectation | undefined): Expr {
  const parameters = parametersOf(cx, node, undefined, undefined)
  const header = (): Header => ({ parameters, body: node.field("body") })
  return functionOf([], cx.inBodyOf(undefined, () => walkFunction(cx, node, { header, expected })).result)
}

/** `first` is what the first parameter is bound to, if it is the receiver. */
function parametersOf(
  cx: PythonWalk,
  node: SyntaxNode,
  first: Expr | undefined,
  variables: Set<string> | undefined,
): Parameter[] {
  const nodes = node.field("parameters")?.children.filter(({ type }) => !type.endsWith("_separator")) ?? []
  return nodes.map((parameter, position) => {
    const target =
      parameter.field("name") ?? (parameter.type === "typed_parameter" ? parameter.children[0] : undefined) ?? parameter
    const pattern = target.children[0] ?? target
    const written = parameter.field("type")
    cx.visit(parameter.field("value"))
    if (position === 0 && (first?.k === "self" || first?.k === "decl") && target.type === "identifier") {
      // `self: T` and `cls: Type[T]` are older spellings of `Self`.
      const variable = written?.text.match(/(\w+)\W*$/)?.[1]
      if (variable && cx.typeVariables.has(variable)) cx.locals.bindType(variable, selfType(first.index))
      typeOf(cx, written)
      return { pattern, type: first, isHidden: true }
    }
    const type = typeOf(cx, written, variables)
    if (target.type === "list_splat_pattern") return { pattern, type, collection: builtin("tuple", type) }
    if (target.type === "dictionary_splat_pattern")
      return { pattern, type, collection: builtin("dict", builtin("str"), type) }
    return { pattern, type: type === UNKNOWN ? undefined : type }
  })
}

function resultOf(
  node: SyntaxNode,
  annotation: Expr | undefined,
  returned: Expr,
  { returns, yields }: Frame,
  decorators: string[],
): Expr {
  const inferred = returns.length > 0 ? returned : NOTHING
  const result = annotation ?? (yields.length > 0 ? builtin("Iterator", union(yields)) : inferred)
  if (decorators.some((name) => name.endsWith("contextmanager"))) return builtin("ContextManager", elementOf(result))
  return node.hasToken("async") && yields.length === 0 ? builtin("Awaitable", result) : result
}

/** `[T: Bound]` after the name. */
export function bindTypeVariables(cx: PythonWalk, node: SyntaxNode): Set<string> {
  const names = new Set<string>()
  for (const parameter of node.field("type_parameters")?.children ?? []) {
    const [name, bound] = parameter.child("constrained_type")?.children ?? [parameter]
    if (!name) continue
    names.add(name.text)
    cx.facts.markLocal(name)
    cx.locals.bindType(name.text, typeParam(name.text, typeOf(cx, bound)))
  }
  return names
}
