import {
  builtin,
  call,
  classOf,
  type Expr,
  functionOf,
  instance,
  member,
  superOf,
  tuple,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { argumentsIn, invoke, type Passed } from "../../lower/calls"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { iterated } from "./protocols"
import { offerInCall } from "./templates"
import { typeOf } from "./types"
import { dottedName, type PythonWalk } from "./walk"

const iterator = (item: Expr): Expr => builtin("Iterator", item)

/** What standard functions return, given their first positional argument and the rest. */
const RESULTS = expand<(first: Expr, rest: Expr[]) => Expr>({
  "list sorted deque": (items) => builtin("list", iterated(items)),
  "set frozenset": (items) => builtin("set", iterated(items)),
  tuple: (items) => builtin("tuple", iterated(items)),
  "iter reversed islice cycle": (items) => iterator(iterated(items)),
  "copy deepcopy replace closing dict OrderedDict": (value) => value,
  "filter takewhile dropwhile": (_test, [items = UNKNOWN]) => iterator(iterated(items)),
  next: (items) => call(member(items, "__next__"), []),
  "min max": (first, rest) => (rest.length === 0 ? iterated(first) : union([first, ...rest])),
  enumerate: (items) => iterator(tuple([builtin("int"), iterated(items)])),
  "zip zip_longest product": (first, rest) => iterator(tuple([first, ...rest].map((items) => iterated(items)))),
  chain: (first, rest) => iterator(union([first, ...rest].map((items) => iterated(items)))),
  map: (convert) => iterator(call(convert, [])),
  partial: (callee, args) => functionOf([], call(callee, args)),
  defaultdict: (make) => builtin("dict", UNKNOWN, call(make, [])),
  type: (value, rest) => (rest.length === 0 ? classOf(value) : UNKNOWN),
  str: () => builtin("str"),
})

export function walkCall(cx: PythonWalk, node: SyntaxNode): { value: Expr; args: Passed[] } {
  const target = withoutTypeArguments(cx, node.field("function"))
  const list = node.field("arguments")
  if (!target || !list) return { value: cx.visitAll(node.children), args: [] }
  offerInCall(cx, node)
  const args: Passed[] = list.type === "argument_list" ? argumentsIn(cx, list) : [{ value: list }]
  const [first, second] = args.map(({ value }) => value)
  const standard = cx.standardName(dottedName(target))
  const callee = cx.operand(target)
  if (standard === "super") {
    cx.visit(second)
    return { value: superOf(first ? instance(cx.visit(first)) : cx.self), args }
  }
  if (standard === "cast" && args.length === 2) {
    cx.visit(second)
    return { value: typeOf(cx, first), args }
  }

  // A sort key is given the items: of the receiver for a method, and else of the first argument.
  const sorted = (): Expr => (standard ? args[0]?.operand : callee.holder)?.value ?? UNKNOWN
  for (const argument of args)
    if (argument.label?.text === "key") argument.expected = () => functionOf([iterated(sorted())], UNKNOWN)
  const result = invoke(cx, callee, args)
  const [subject = UNKNOWN, ...rest] = result.items.filter((_, at) => !args[at]?.label)
  const attribute = standard === "getattr" ? stringValue(second) : undefined
  if (attribute) return { value: member(subject, attribute), args }
  if (callee.holder && callee.at.text === "__new__") return { value: instance(subject), args }
  return { value: RESULTS.get(standard ?? "")?.(subject, rest) ?? result, args }
}

/** `Stack[int]()` calls `Stack`. */
function withoutTypeArguments(cx: PythonWalk, node: SyntaxNode | undefined): SyntaxNode | undefined {
  const generic = node?.type === "subscript" ? node.field("value") : undefined
  if (!node || !/(^|\.)[A-Z][a-z]\w*$/.test(dottedName(generic))) return node
  cx.visitAll(node.fields("subscript"))
  return generic
}
