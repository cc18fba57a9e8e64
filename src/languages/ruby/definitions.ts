import { declared, type Expr, functionOf, instance, member, Op, SELF_TYPE, UNKNOWN } from "../../ir/expr"
import { defineType } from "../../lower/classes"
import { ignored } from "../../lower/expressions"
import { bindParameters, type FunctionOptions, walkFunction } from "../../lower/functions"
import type { Parameter, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { declareAccessors, declareAlias, declareConstant, declareMethod } from "./declarations"
import { offerIfHelper } from "./views"
import { type Definee, newDefinee, type RubyHandler, type RubyWalk } from "./walk"
import { documentedTypes } from "./yard"

export const DEFINITIONS: Table<RubyHandler> = {
  "class module": (cx, node) =>
    defineNamespace(cx, node, {
      path: node.field("name"),
      superclass: node.field("superclass")?.children[0],
      body: node.field("body"),
    }),
  singleton_class(cx, node) {
    const { owner, space } = cx.definee
    const definee = isOwner(cx, node.field("value")) ? newDefinee(space, owner, true) : newDefinee(undefined)
    cx.defining(definee, undefined, () =>
      cx.withReceiver(UNKNOWN, () => cx.block(() => cx.visit(node.field("body")), "isolated")),
    )
  },
  "method singleton_method": (cx, node) => defineMethod(cx, node, node.field("name"), node.field("name")?.text),
  alias: (cx, node) => declareAlias(cx, node, node.field("name"), node.field("alias")),
  undef: ignored,
}

export interface Namespace {
  path: SyntaxNode | undefined
  superclass: SyntaxNode | undefined
  body: SyntaxNode | undefined
  /** The symbols that `Struct.new` makes accessors of. */
  fields?: SyntaxNode[]
}

export function defineNamespace(
  cx: RubyWalk,
  node: SyntaxNode,
  { path, superclass, body, fields = [] }: Namespace,
): void {
  if (!path) return
  const decl = declareConstant(cx, node, path, node.type === "module" ? "module" : "class")
  const members = (): void => {
    offerIfHelper(cx, path, decl)
    declareAccessors(cx, node, fields, true, true)
    cx.block(() => cx.visit(body), "isolated")
  }
  defineType(cx, decl, node, {
    bases: () => (superclass ? [instance(cx.visit(superclass))] : []),
    receiver: () => declared(decl.index),
    members: () => cx.defining(newDefinee(decl.opens, decl), undefined, members),
  })
}

function isOwner({ definee: { owner } }: RubyWalk, node: SyntaxNode | undefined): boolean {
  return owner !== undefined && (node?.type === "self" || node?.text === owner.name)
}

/** A `def`, or the block of `define_method`. */
export function defineMethod(
  cx: RubyWalk,
  node: SyntaxNode,
  at: SyntaxNode | undefined,
  name: string | undefined,
): void {
  if (!at || !name) return
  const object = node.field("object")
  const definition = node.field("block") ?? node
  const isForeign = object !== undefined && !isOwner(cx, object)
  const definee = isForeign ? newDefinee(undefined) : cx.definee
  const singleton = object !== undefined || definee.singleton
  const outer = node.parent?.type === "argument_list" ? (node.parent.parent ?? node) : node
  const decl = cx.defining(definee, undefined, () => declareMethod(cx, node, at, name, { outer, singleton }))
  const documented = documentedTypes(cx, outer)
  const parameters = parametersIn(definition.field("parameters"), documented)
  const options: FunctionOptions = {
    receiver: isForeign ? UNKNOWN : cx.selfInMethod(singleton),
    scope: definition === node ? "isolated" : "function",
    header: () => ({ parameters, result: documented.get("return"), body: definition.field("body") }),
  }
  const { result } = cx.attributeTo(decl, () => cx.defining(definee, decl, () => walkFunction(cx, node, options)))
  decl.type = decl.kind === "constructor" ? SELF_TYPE : result
}

export function parametersIn(list: SyntaxNode | undefined, documented?: Map<string, Expr>): Parameter[] {
  return (list?.children ?? []).map((parameter) => {
    const pattern = parameter.field("name") ?? parameter
    const isOpaque = /splat|destructured/.test(parameter.type) || parameter.role === "locals"
    return { pattern, type: isOpaque ? UNKNOWN : documented?.get(pattern.text), fallback: parameter.field("value") }
  })
}

/** A block or a lambda, which runs with `receiver` as `self`. A `return` in it leaves the method around it. */
export function blockValue(
  cx: RubyWalk,
  list: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  wanted: Expr,
  receiver: Expr,
): Expr {
  const walk = (): Expr => {
    const implied = list ? [] : ["it", "_1"].filter((name) => !cx.locals.find(name))
    // `it "works" do` is a call all the same, since it has arguments.
    for (const name of implied) cx.locals.bind(name, member(wanted, Op.param(0)))
    bindParameters(cx, parametersIn(list), wanted === UNKNOWN ? undefined : () => wanted)
    return cx.visit(body)
  }
  const inside = (): Expr => cx.withReceiver(receiver, () => cx.flow.maybe(() => cx.block(walk, "function")))
  return functionOf([], cx.defining(defineeInBlock(cx, receiver !== cx.self), cx.method, inside))
}

/** Where a `def` inside a block goes. `rebinds` tells that the block runs on some other object. */
function defineeInBlock({ definee }: RubyWalk, rebinds: boolean): Definee {
  if (!definee.owner) return { ...definee, confined: true }
  return rebinds ? newDefinee(undefined) : definee
}
