import { declared, type Expr, member, NOTHING, record, UNKNOWN, union } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import type { Expectation } from "../walk"
import { methodKind } from "./classes"
import { type Context, functionIn, keyOf } from "./context"
import { defineFunction } from "./functions"

export type Fields = Expr & { k: "record" }

export const noFields = (): Fields => record([], []) as Fields

export function addField(fields: Fields, name: string, value: Expr): void {
  fields.names.push(name)
  fields.items.push(value)
}

/** Walks an object literal. Its functions become methods of `holder`, the variable or class that it is given to. */
export function objectLiteral(
  cx: Context,
  node: SyntaxNode,
  expectation: Expectation | undefined,
  holder?: Declared,
  receiver: Expr | undefined = holder && declared(holder.index),
): Expr {
  const fields = noFields()
  // An expression may not contain itself, so `this` in an object without a name offers its methods only.
  const methods = noFields()
  const spreads: Expr[] = []
  for (const entry of node.children) {
    const key = entry.field("key") ?? entry.field("name")
    if (entry.type === "shorthand_property_identifier") addField(fields, entry.text, cx.use(entry))
    else if (!key) spreads.push(cx.visit(entry.children[0]))
    else {
      const name = keyOf(key)
      if (key.type === "computed_property_name") cx.visit(key)
      const expected = expectation && (() => member(expectation(), name))
      const definition = entry.type === "method_definition" ? entry : functionIn(entry.field("value"))
      if (definition) {
        const decl = declareMethod(cx, holder, entry, key, definition)
        const own = definition.type === "arrow_function" ? undefined : (receiver ?? methods)
        defineFunction(cx, decl, definition, { receiver: own, expectation: expected, documented: entry })
        for (const each of [fields, methods]) addField(each, name, declared(decl.index))
      } else {
        const value = cx.visit(entry.field("value"), expected)
        if (leadsAnywhere(value)) addField(fields, name, value)
      }
    }
  }
  return union([fields, ...spreads.filter(leadsAnywhere)])
}

function declareMethod(
  cx: Context,
  holder: Declared | undefined,
  entry: SyntaxNode,
  key: SyntaxNode,
  definition: SyntaxNode,
): Declared {
  const flags = holder || cx.topLevel || cx.facts.functionDepth === 0 ? 0 : Flag.local
  return cx.declareMember(holder, entry, key, methodKind(entry), { flags, body: definition.field("body") })
}

/** Plain data is left out, so that a large table does not weigh on the file's surface. */
function leadsAnywhere(value: Expr): boolean {
  if (value.k === "builtin" || value.k === "record") return value.items.some(leadsAnywhere)
  return value !== UNKNOWN && value !== NOTHING
}
