// The data that PHP code gives a Blade view: `view("users.card", ["user" => $user])`, `compact`, and `->with(…)`.
import { call, type Expr, instance, member, record, UNKNOWN } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import { Key, offer } from "../templates/offers"
import type { PhpWalk } from "./walk"

type Entry = [name: string, value: Expr]

export function offerViewData(cx: PhpWalk, node: SyntaxNode): void {
  const isWith = nameOf(node) === "with"
  if (!isWith && !makesView(node)) return
  let start: SyntaxNode | undefined = node
  while (start && nameOf(start) === "with") start = start.field("object")
  const view = start && makesView(start) ? stringValue(argumentsOf(start)[0]) : undefined
  if (!view) return
  const [first, second] = argumentsOf(node)
  const key = isWith ? stringValue(first) : undefined
  const entries: Entry[] = key ? [[key, meaningAt(cx, second)]] : entriesIn(cx, isWith ? first : second)
  const data = record(
    entries.map(([name]) => name),
    entries.map(([, value]) => value),
  )
  if (entries.length > 0) offer(cx.facts, node, Key.context(view.replaceAll("/", ".")), data)
}

const nameOf = (node: SyntaxNode): string | undefined => (node.field("function") ?? node.field("name"))?.text

function makesView(node: SyntaxNode): boolean {
  const name = nameOf(node)
  return name === "view" || (name === "make" && node.field("scope")?.text === "View")
}

const argumentsOf = (node: SyntaxNode): SyntaxNode[] =>
  node.field("arguments")?.children.flatMap(({ children }) => children.at(-1) ?? []) ?? []

function entriesIn(cx: PhpWalk, data: SyntaxNode | undefined): Entry[] {
  if (data?.type === "array_creation_expression") {
    return data.children.flatMap(({ children: [key, value] }): Entry[] => {
      const name = stringValue(key)
      return name && value ? [[name, meaningAt(cx, value)]] : []
    })
  }
  const names = data && nameOf(data) === "compact" ? argumentsOf(data).flatMap((name) => stringValue(name) ?? []) : []
  return names.map((name) => [name, cx.locals.find(`$${name}`)?.value ?? UNKNOWN])
}

/** The value of a variable or a short chain, without recording its names a second time. */
function meaningAt(cx: PhpWalk, node: SyntaxNode | undefined): Expr {
  const name = node?.field("name")?.text ?? ""
  switch (node?.type) {
    case "variable_name":
      return node.text === "$this" ? cx.self : (cx.locals.find(node.text)?.value ?? UNKNOWN)
    case "member_access_expression":
      return member(meaningAt(cx, node.field("object")), `$${name}`)
    case "member_call_expression":
      return call(member(meaningAt(cx, node.field("object")), name), [])
    case "scoped_call_expression":
      return call(member(cx.fullName(node.field("scope")?.text ?? "", "class"), name), [])
    case "object_creation_expression":
      return node.child("name") ? instance(cx.fullName(node.child("name")?.text ?? "", "class")) : UNKNOWN
    default:
      return UNKNOWN
  }
}
