// Functions that are named by strings: `usort($rows, 'by_date')`, and `[$this, 'save']` anywhere.
import { type Expr, inRole, member } from "../../ir/expr"
import { OccurrenceFlag } from "../../ir/occurrence"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import type { PhpWalk } from "./walk"

/** The position of the callback among the arguments. */
const TAKES_CALLBACK = expand({
  "array_map call_user_func call_user_func_array forward_static_call forward_static_call_array is_callable": 0,
  "register_shutdown_function register_tick_function set_error_handler set_exception_handler": 0,
  "spl_autoload_register ob_start header_register_callback": 0,
  "usort uasort uksort array_filter array_reduce array_walk array_walk_recursive iterator_apply pcntl_signal": 1,
  "array_find array_find_key array_any array_all preg_replace_callback mb_ereg_replace_callback": 1,
  "array_udiff array_uintersect array_diff_ukey array_intersect_ukey": -1,
})
const CALLABLE = /^\\*(?:([\w\\]+)::)?((?:\w+\\+)*(\w+))$/

/** A string names a class or a function in full, whatever the file imports. */
const inFull = (cx: PhpWalk, name: string): Expr => cx.module(name.replace(/\\+/g, "\\").replace(/^\\/, ""))

export function callbackArgument(cx: PhpWalk, callee: SyntaxNode, list: SyntaxNode | undefined): void {
  const position = TAKES_CALLBACK.get(callee.text.replace(/^\\/, ""))
  const string = position === undefined ? undefined : list?.children.at(position)?.children.at(-1)
  const [, type, path, name] = CALLABLE.exec(stringValue(string) ?? "") ?? []
  if (string && path && name) mention(cx, string, name, type ? member(inFull(cx, type), name) : inFull(cx, path))
}

/** `first` is what the array's first item came to. */
export function callableArray(cx: PhpWalk, { children }: SyntaxNode, first: Expr): void {
  const [holder, string] = children.length === 2 ? children.map((item) => item.children) : []
  const name = string?.length === 1 ? stringValue(string[0]) : undefined
  const [written] = holder?.length === 1 ? holder : []
  if (!written || !string?.[0] || !name || !/^\w+$/.test(name)) return
  const type = written.type === "class_constant_access_expression" && written.text.endsWith("::class")
  const spelled = stringValue(written)
  if (type) mention(cx, string[0], name, member(cx.fullName(written.children[0]?.text ?? "", "class"), name))
  else if (spelled === undefined) mention(cx, string[0], name, member(first, name))
  else if (/^\\*[A-Z][\w\\]*$/.test(spelled)) mention(cx, string[0], name, member(inFull(cx, spelled), name))
}

function mention(cx: PhpWalk, string: SyntaxNode, name: string, target: Expr): void {
  const at = string.slice(string.text.lastIndexOf(name), name.length)
  if (target.k !== "unknown") cx.facts.occur(at, "read", inRole("call", target), OccurrenceFlag.tentative)
}
