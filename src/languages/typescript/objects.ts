import { declared, type Expr, member, NOTHING, UNKNOWN, union, without } from "../../ir/expr"
import { type Declared, Flag } from "../../ir/facts"
import { once } from "../../lower/functions"
import type { Expectation } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { defineMethod } from "./functions"
import { functionIn, keyOf, methodKind, unwrapped } from "./nodes"
import type { ScriptWalk } from "./walk"

export type Fields = Expr & { k: "record" }

/** A larger object is a table of data. Its plain entries are left out, so that they do not weigh on the file's surface. */
const MAX_PLAIN_ENTRIES = 300
/** How deep the members of a constant object are symbols. */
const MAX_NESTING = 3

export const noFields = (): Fields => ({ k: "record", names: [], items: [] })

export function addField(fields: Fields, name: string, value: Expr): void {
  fields.names.push(name)
  fields.items.push(value)
}

export interface ObjectPlace {
  expected?: Expectation
  /** The variable or class that it is given to, whose members its own become. */
  holder?: Declared
  /** What `this` is in its methods. */
  receiver?: Expr
  depth?: number
  /** Where its methods are gathered, if `this` in another object has them too. */
  methods?: Fields
}

/** The groups in a Vue component's options whose members `this` has, and whose functions all have that `this`. */
const COMPONENT_GROUPS = new Set(["methods", "computed", "watch"])
const DEFINES_COMPONENT =
  /^(?:define(?:Nuxt)?Component|createApp|Vue(?:\.(?:extend|component|mixin))?|app\.(?:component|mixin))$/

function isComponentOptions(cx: ScriptWalk, { parent }: SyntaxNode): boolean {
  if (parent?.type === "export_statement") return cx.facts.path.endsWith(".vue")
  const call = parent?.type === "arguments" ? parent.parent : undefined
  return DEFINES_COMPONENT.test((call?.field("function") ?? call?.field("constructor"))?.text ?? "")
}

export function objectLiteral(cx: ScriptWalk, node: SyntaxNode, place: ObjectPlace): Expr {
  const { holder } = place
  const wanted = place.expected && once(place.expected)
  const fields = noFields()
  // An expression may not contain itself, so `this` in an object without a name offers its methods only.
  const methods = place.methods ?? noFields()
  const itself: Expr = isComponentOptions(cx, node) ? { k: "union", items: [methods] } : methods
  const receiver = place.receiver ?? (holder ? declared(holder.index) : itself)
  const spreads: { value: Expr; after: number }[] = []
  for (const entry of node.children) {
    const key = entry.type === "shorthand_property_identifier" ? entry : (entry.field("key") ?? entry.field("name"))
    if (!key) {
      const value = cx.visit(entry.children[0], wanted)
      spreads.push({ value, after: fields.names.length })
      // A component has what is spread into its groups too, such as a store's actions.
      if (place.methods && receiver.k === "union" && value !== UNKNOWN) receiver.items.push(value)
      continue
    }
    const name = keyOf(key)
    const field = wanted && member(wanted(), name)
    if (key.type === "computed_property_name") cx.visit(key)
    else if (field) cx.mention(key, field, "write", node)
    const expected = field && (() => field)
    const definition = entry.type === "method_definition" ? entry : functionIn(entry.field("value"))
    const group = COMPONENT_GROUPS.has(name) && isComponentOptions(cx, node) ? entry.field("value") : undefined
    if (group?.type === "object") {
      // A watcher is named after what it watches.
      addField(fields, name, objectLiteral(cx, group, { receiver, methods: name === "watch" ? undefined : methods }))
    } else if (definition) {
      const flags = holder || cx.functionDepth === 0 ? 0 : Flag.local
      const decl = cx.declareMember(holder, entry, key, methodKind(entry), { flags, body: definition.field("body") })
      const own = definition.type === "arrow_function" ? undefined : receiver
      addField(methods, name, defineMethod(cx, decl, definition, { receiver: own, expected, documented: entry }))
      addField(fields, name, declared(decl.index))
    } else {
      const value = dataEntry(cx, entry, key, { ...place, expected })
      if (node.children.length <= MAX_PLAIN_ENTRIES || leadsAnywhere(value)) addField(fields, name, value)
    }
  }
  const kept = spreads.map(({ value, after }) =>
    value === UNKNOWN ? value : without(value, fields.names.slice(after)),
  )
  return union([fields, ...kept])
}

/** `key: value`, which is a symbol in a constant object that has no declared type. */
function dataEntry(
  cx: ScriptWalk,
  entry: SyntaxNode,
  key: SyntaxNode,
  { holder, expected, depth = 0 }: ObjectPlace,
): Expr {
  if (entry === key) return cx.use(entry)
  const written = entry.field("value")
  const isSmall = (entry.parent?.children.length ?? 0) <= MAX_PLAIN_ENTRIES && depth < MAX_NESTING
  const isSymbol = holder && !expected && isSmall && key.type !== "computed_property_name"
  if (!isSymbol) {
    if (!expected) cx.facts.markLocal(key)
    return cx.visit(written, expected)
  }
  const decl = cx.declareMember(holder, entry, key, "field")
  decl.type = cx.attributeTo(decl, () => heldValue(cx, written, { holder: decl, depth: depth + 1 }))
  return declared(decl.index)
}

/** Walks the value of a variable or field. If it is an object, its members become the holder's. */
export function heldValue(cx: ScriptWalk, node: SyntaxNode | undefined, place: ObjectPlace): Expr {
  const inner = node && unwrapped(node)
  const isFrozen = inner?.type === "call_expression" && inner.field("function")?.text === "Object.freeze"
  const object = isFrozen ? inner.field("arguments")?.children[0] : inner
  const isPlain = object !== undefined && unwrapped(object).type === "object" && node?.type !== "satisfies_expression"
  if (!isPlain) return cx.visit(node, place.expected)
  if (isFrozen) cx.visit(inner.field("function"))
  return objectLiteral(cx, unwrapped(object), place)
}

function leadsAnywhere(value: Expr): boolean {
  if (value.k === "builtin" || value.k === "record") return value.items.some(leadsAnywhere)
  return value !== UNKNOWN && value !== NOTHING
}
