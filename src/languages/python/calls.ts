import {
  builtin,
  call,
  type Expr,
  expected,
  functionOf,
  instance,
  member,
  Op,
  self,
  tuple,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { indirectCall } from "../narrowing"
import { slotOf } from "./conditions"
import { type Context, dottedName, stringValue } from "./context"
import { elementOf, superOf } from "./protocols"
import { typeOf } from "./types"

type Result = (args: Expr[]) => Expr

const first: Result = ([value]) => value ?? UNKNOWN
const firstElement: Result = (args) => elementOf(first(args))
const collected =
  (name: string): Result =>
  (args) =>
    builtin(name, firstElement(args))
const iterator = (item: Expr): Expr => builtin("Iterator", item)
const zipped: Result = (args) => iterator(tuple(args.map((items) => elementOf(items))))
const extreme: Result = (args) => (args.length === 1 ? firstElement(args) : union(args))

/** What standard functions return, where that depends on their arguments. */
const RESULTS = new Map<string, Result>([
  ...["list", "sorted", "deque"].map((name) => [name, collected("list")] as const),
  ...["set", "frozenset"].map((name) => [name, collected("set")] as const),
  ...["iter", "reversed", "islice", "cycle"].map((name) => [name, collected("Iterator")] as const),
  ...["copy", "deepcopy", "replace", "closing", "dict", "OrderedDict"].map((name) => [name, first] as const),
  ...["filter", "takewhile", "dropwhile"].map(
    (name) => [name, (args: Expr[]) => iterator(firstElement(args.slice(1)))] as const,
  ),
  ["tuple", collected("tuple")],
  ["next", ([items]) => call(member(items ?? UNKNOWN, "__next__"), [])],
  ["min", extreme],
  ["max", extreme],
  ["enumerate", (args) => iterator(tuple([builtin("int"), firstElement(args)]))],
  ["zip", zipped],
  ["zip_longest", zipped],
  ["product", zipped],
  ["chain", (args) => iterator(union(args.map((items) => elementOf(items))))],
  ["map", (args) => iterator(call(first(args), []))],
  ["partial", (args) => functionOf([], call(first(args), args.slice(1)))],
  ["defaultdict", (args) => builtin("dict", UNKNOWN, call(first(args), []))],
  ["type", (args) => (args.length === 1 ? member(first(args), Op.class) : UNKNOWN)],
  ["str", () => builtin("str")],
])

export function callExpression(cx: Context, node: SyntaxNode): Expr {
  const target = withoutTypeArguments(cx, node.field("function"))
  const list = node.field("arguments")
  if (!target || !list) return cx.visitAll(node.children)
  const nodes = list.type === "argument_list" ? list.children : [list]
  const standard = cx.standardName(dottedName(target))
  if (standard === "super") return superCall(cx, nodes[0])
  if (standard === "cast" && nodes.length === 2) {
    cx.visit(nodes[1])
    return typeOf(cx, nodes[0])
  }
  const callee = calleeOf(cx, target)
  const args = walkArguments(cx, callee, nodes, standard)
  const result = recordCall(cx, target, callee, args)
  const attribute = standard === "getattr" ? stringValue(nodes[1]) : undefined
  if (attribute) return member(first(args), attribute)
  if (callee.k === "member" && callee.name === "__new__" && args[0]) return instance(args[0])
  return RESULTS.get(standard ?? "")?.(args) ?? result
}

/** A decorator runs the function that it names. */
export function decoratorCall(cx: Context, target: SyntaxNode): void {
  if (target.type === "call") cx.visit(target)
  else recordCall(cx, target, calleeOf(cx, target), [])
}

/** `object.attribute`, without recording a mention of it. */
export function attributeAccess(cx: Context, node: SyntaxNode): Expr {
  const name = node.field("attribute")?.text ?? ""
  return member(cx.visit(node.field("object")), name === "__class__" ? Op.class : name)
}

/** `Stack[int]()` calls `Stack`. */
function withoutTypeArguments(cx: Context, node: SyntaxNode | undefined): SyntaxNode | undefined {
  const generic = node?.type === "subscript" ? node.field("value") : undefined
  if (!/(^|\.)[A-Z][a-z]\w*$/.test(dottedName(generic))) return node
  cx.visitAll(node!.fields("subscript"))
  return generic
}

function recordCall(cx: Context, target: SyntaxNode, callee: Expr, args: Expr[]): Expr {
  const isNamed = target.type === "identifier" ? !cx.flow.find(target.text) : target.type === "attribute"
  return isNamed
    ? cx.facts.call(target.field("attribute") ?? target, callee, args)
    : indirectCall(cx.facts, target, callee, args)
}

function calleeOf(cx: Context, node: SyntaxNode): Expr {
  if (node.type === "identifier") return cx.name(node.text)
  if (node.type !== "attribute") return cx.visit(node)
  const access = attributeAccess(cx, node)
  return slotOf(cx, node)?.value ?? access
}

function superCall(cx: Context, from: SyntaxNode | undefined): Expr {
  if (from) return superOf(instance(cx.visit(from)))
  return cx.frame.owner ? superOf(self(cx.frame.owner.index)) : UNKNOWN
}

/** Walks all arguments, and returns the positional ones. */
function walkArguments(cx: Context, callee: Expr, nodes: SyntaxNode[], standard: string | undefined): Expr[] {
  const args: Expr[] = []
  const sortKey = (): Expr =>
    functionOf([elementOf(callee.k === "member" && !standard ? callee.of : first(args))], UNKNOWN)
  for (const node of nodes) {
    if (node.type === "keyword_argument")
      cx.visit(node.field("value"), node.field("name")?.text === "key" ? sortKey : undefined)
    else args.push(cx.visit(node, () => expected(callee, args.slice(), nodes.length)))
  }
  return args
}
