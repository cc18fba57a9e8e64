import { type Expr, member, UNKNOWN, without } from "../../ir/expr"
import { type Construct, ignored } from "../../lower/expressions"
import type { Lowering } from "../../lower/lowering"
import type { Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { textOf, unquote } from "../../syntax/select"
import { LIBRARY, PART } from "./rules"

export const DIRECTIVES: Table<Construct> = {
  library_name: ignored,
  "import_specification library_export"(cx, node) {
    const module = moduleOf(cx, node)
    const visible = node.type === "library_export" ? "outside" : "inside"
    const named = (keyword: string): string[] =>
      node
        .childrenOf("combinator")
        .flatMap((combinator) => (combinator.hasToken(keyword) ? combinator.children : []))
        .map((name) => {
          cx.mention(name, member(module, name.text), "import")
          return name.text
        })
    const shown = named("show")
    const offered = without(module, named("hide"))
    const prefix = node.child("identifier")
    if (prefix) cx.alias(prefix.text, cx.mention(prefix, module, "import"))
    else if (shown.length === 0) cx.alias("*", offered, visible)
    else for (const name of shown) cx.alias(name, member(module, name), visible)
  },
  part_directive(cx, node) {
    const module = moduleOf(cx, node)
    cx.alias(PART, module)
    cx.alias("*", module, "outside")
  },
  part_of_directive: (cx, node) => cx.alias(LIBRARY, node.child("uri") ? moduleOf(cx, node) : UNKNOWN),
}

function moduleOf(cx: Lowering, directive: SyntaxNode): Expr {
  return cx.facts.import(directive, cx.module(unquote(textOf(directive, "configurable_uri/uri uri"))))
}
