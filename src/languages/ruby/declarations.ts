// The members of classes and modules, including those that a call in the class body makes.

import { call, declared, type Expr, MIXINGS, type Mixing, NOTHING, UNKNOWN, union } from "../../ir/expr"
import { type Declared, enclosing, Flag, type SymbolKind } from "../../ir/facts"
import { redeclare } from "../../lower/assignments"
import type { DeclareOptions } from "../../lower/builder"
import type { Passed } from "../../lower/calls"
import { addBases } from "../../lower/classes"
import type { SyntaxNode } from "../../syntax/node"
import { spaceIn, TOP } from "./methods"
import { offerHelperMethods } from "./views"
import { literalName, methodOf, ownMethod, type RubyWalk } from "./walk"

/** Ruby calls these itself: as operators, conversions and hooks. */
const CALLED_BY_RUNTIME =
  /^(\W|to_|method_missing$|respond_to_missing\?$|inherited$|included$|extended$|each$|hash$|eql\?$|inspect$|call$|coerce$)/
const MIXINS = new Set<string>(MIXINGS)

/** A class, module or constant, whose name may be a path such as `A::B`. */
export function declareConstant(cx: RubyWalk, node: SyntaxNode, path: SyntaxNode, kind: SymbolKind): Declared {
  const name = path.field("name") ?? path
  const prefix = path === name ? [] : path.text.split("::").slice(0, -1)
  const space = prefix.filter(Boolean).reduce(spaceIn, spaceHolding(cx, prefix[0]))
  const isNamespace = kind !== "constant"
  cx.visit(path.field("scope"))
  return cx.declare(node, name, kind, {
    flags: Flag.exported | (isNamespace ? Flag.membersInScope : 0),
    parent: cx.facts.scope,
    space,
    opens: isNamespace ? spaceIn(space, name.text) : undefined,
    container: prefix.length > 0 ? space.slice(TOP.length).replaceAll("::", ".") : undefined,
  })
}

/** The space in which a path that starts with `first` begins. */
function spaceHolding({ facts }: RubyWalk, first: string | undefined): string {
  if (first === "") return TOP
  const namespaces = [...enclosing(facts.decls, facts.scope)]
    .map(([, decl]) => decl)
    .filter(({ opens }) => opens !== undefined)
  const named = namespaces.find(({ name }) => name === first)
  return (named ? named.space : namespaces[0]?.opens) ?? TOP
}

export function declareMethod(
  cx: RubyWalk,
  node: SyntaxNode,
  at: SyntaxNode,
  name: string,
  options: DeclareOptions & { singleton?: boolean } = {},
): Declared {
  const { owner, space, hidden, confined, members } = cx.definee
  const { singleton = cx.definee.singleton } = options
  const memberKind = name === "initialize" && !singleton ? "constructor" : "method"
  let flags = singleton ? Flag.static : 0
  if (confined) flags |= Flag.private
  else if (!hidden || singleton !== cx.definee.singleton) flags |= Flag.exported
  if (CALLED_BY_RUNTIME.test(name)) flags |= Flag.implicit
  if (name.startsWith("test_") && cx.facts.path.includes("test")) flags |= Flag.test
  const decl = cx.declare(node, at, owner ? memberKind : "function", {
    name,
    flags,
    space,
    parent: cx.facts.scope,
    ...options,
  })
  members.set(name, decl)
  return decl
}

/** An instance variable is declared by its first assignment, and may hold what any assignment gives it. */
export function assignInstanceVariable(cx: RubyWalk, at: SyntaxNode, value: Expr): void {
  const { owner, space, members } = cx.definee
  const singleton = cx.self.k !== "self"
  const key = `${singleton}${at.text}`
  const known = members.get(key)
  if (!owner || cx.self === UNKNOWN || known) {
    cx.mention(at, methodOf(cx.self, at.text), "write")
    if (known && cx.self !== UNKNOWN) known.type = union([known.type ?? NOTHING, value])
    return
  }
  const options = { parent: owner.index, space, type: value, flags: singleton ? Flag.static : 0 }
  const field = cx.declare(at.parent ?? at, at, "field", options)
  cx.mention(at, declared(field.index), "write")
  members.set(key, field)
}

export function declareAccessors(
  cx: RubyWalk,
  node: SyntaxNode,
  names: SyntaxNode[],
  reads: boolean,
  writes: boolean,
): void {
  for (const at of names) {
    const name = literalName(at)
    if (name && reads) declareMethod(cx, node, at, name, { type: methodOf(cx.selfInMethod(), `@${name}`) })
    if (name && writes) declareMethod(cx, node, at, `${name}=`)
  }
}

export function declareAlias(
  cx: RubyWalk,
  node: SyntaxNode,
  at: SyntaxNode | undefined,
  original: SyntaxNode | undefined,
): void {
  if (!at || !original || at.type === "global_variable") return
  const method = cx.mention(original, ownMethod(cx.selfInMethod(), literalName(original) ?? original.text))
  declareMethod(cx, node, at, literalName(at) ?? at.text, { type: call(method, []) })
}

/** Acts on a call in a class body that declares something, given its walked arguments. */
export function classMacro(cx: RubyWalk, node: SyntaxNode, name: string, args: Passed[]): void {
  const nodes = args.flatMap(({ value }) => value ?? [])
  const accessor = /^attr(?:_(reader|writer|accessor))?$/.exec(name)
  if (isMixing(name)) {
    for (const { operand } of args) if (operand?.occurrence) operand.occurrence.role = "inherit"
    mixIn(
      cx,
      name,
      args.map(({ operand }) => operand?.value ?? UNKNOWN),
    )
  } else if (accessor)
    declareAccessors(cx, node, nodes, accessor[1] !== "writer", accessor[1] === "writer" || accessor[1] === "accessor")
  else if (name === "alias_method" && literalName(nodes[0])) declareAlias(cx, node, nodes[0], nodes[1])
  else if (name === "helper_method") offerHelperMethods(cx, nodes)
  else if (name === "module_function") mixIn(cx, "extend", [cx.selfInMethod(true)])
  else if (name === "private" || name === "protected" || name === "public") setVisibility(cx, name !== "public", nodes)
}

const isMixing = (name: string): name is Mixing => MIXINS.has(name)

function mixIn({ definee: { owner, singleton } }: RubyWalk, how: Mixing, constants: Expr[]): void {
  // `include A, B` searches A first, as if B had been included before it.
  const mixins = constants.toReversed().map((of): Expr => ({ k: "mixin", how: singleton ? "extend" : how, of }))
  if (owner) addBases(owner, mixins)
}

function setVisibility(cx: RubyWalk, hidden: boolean, names: SyntaxNode[]): void {
  if (names.length === 0) cx.definee.hidden = hidden
  for (const at of names) {
    const method = cx.definee.members.get(literalName(at) ?? at.field("name")?.text ?? "")
    if (method && hidden) method.flags &= ~Flag.exported
    if (method && at.type === "simple_symbol") redeclare(cx, at, method)
  }
}
