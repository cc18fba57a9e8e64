import { UNKNOWN } from "../../ir/expr"
import { impliedCallee, namedCallee, recordCall } from "../../lower/calls"
import type { SyntaxNode } from "../../syntax/node"
import { type Selector, select } from "../../syntax/select"
import type { CallReader, Description, WrittenCall } from "./description"
import { meaningOf } from "./meanings"
import type { ScopeWalk } from "./walk"

const MAX_PATH = 200

export function addCall(cx: ScopeWalk, language: Description, node: SyntaxNode, rule: Selector | CallReader): void {
  const written = typeof rule === "string" ? calleeAt(cx, select(node, rule)) : rule(node, () => cx.placeOf(node))
  if (!written) return
  const { at, path, count = 0 } = written
  const of = meaningOf(cx, language, path)
  const name = of.k === "name" || of.k === "member" ? of.name : cx.facts.decls[of.k === "decl" ? of.index : -1]?.name
  const nameNode = name === undefined ? undefined : nameIn(at, name)
  const callee = nameNode ? namedCallee(cx, nameNode, of, of.k === "member") : impliedCallee(cx, at, of)
  // An Objective-C selector is written in pieces, and an Erlang macro with its mark.
  if (callee.occurrence && name) callee.occurrence.name = name
  recordCall(cx, callee, { k: "call", of, items: Array(count).fill(UNKNOWN) }, [])
}

/** Of a long expression only the end can be a name; the mark keeps what is left of its start from passing for one. */
function calleeAt({ facts: { source } }: ScopeWalk, callee: SyntaxNode | undefined): WrittenCall | undefined {
  if (!callee) return undefined
  const { start, end, line, endLine } = callee
  const path = end - start > MAX_PATH ? `…${source.slice(end - MAX_PATH, end)}` : source.slice(start, end)
  return { at: line === endLine ? callee : (callee.children.at(-1) ?? callee), path }
}

function nameIn(callee: SyntaxNode, name: string): SyntaxNode {
  const offset = callee.end - callee.start > MAX_PATH ? -1 : callee.text.lastIndexOf(name)
  return offset < 0 ? callee : callee.slice(offset, name.length)
}
