// Expands a description into the definition of a language: a handler for each type of node that its tables name.
import type { Handler, Table } from "../../lower/meaning"
import type { SyntaxNode } from "../../syntax/node"
import { selectAll, textOf } from "../../syntax/select"
import { defineLanguage, type Language } from "../language"
import { addCall } from "./calls"
import { declaration } from "./declarations"
import type { Description } from "./description"
import { addImport, meaningOf } from "./meanings"
import { packageSpace, rulesOf } from "./rules"
import { matchOf } from "./shapes"
import { ScopeWalk } from "./walk"

/** The parts of a pattern that bind nothing. */
const NOT_BOUND = new Set(["type", "default", "default_value"])

export function defineDescribed(language: Description): Language {
  const { declarations, calls, imports, exports, locals, packages, scopes = [] } = language
  const tables = [declarations, calls, imports, exports, locals, packages]
  const types = new Set([...scopes, ...tables.flatMap((table) => Object.keys(table ?? {}))])
  const nodes: Table<Handler<ScopeWalk>> = Object.fromEntries(
    [...types].map((type) => [type, handlerOf(language, type)]),
  )
  nodes["*"] = (cx, node) => {
    if (!cx.done.has(node) && !language.opaque?.(node)) cx.visitAll(node.children)
  }
  const file = (cx: ScopeWalk, root: SyntaxNode): void => {
    const name = language.packageOf?.(cx.facts.path)
    if (name !== undefined) enterPackage(cx, language, name)
    cx.visitAll(root.children)
  }
  return defineLanguage<ScopeWalk>({ ...language, rules: rulesOf(language), nodes, file }, ScopeWalk)
}

function handlerOf(language: Description, type: string): Handler<ScopeWalk> {
  const shapes = [language.declarations[type] ?? []].flat()
  const callRule = language.calls[type]
  const patterns = language.locals?.[type]
  const isScope = language.scopes?.includes(type)
  return (cx, node) => {
    if (cx.done.has(node) || language.opaque?.(node)) return
    const walkInside = (): void => {
      for (const pattern of selectAll(node, patterns)) bindPattern(cx, language, pattern)
      cx.visitAll(node.children)
    }
    const match = matchOf(cx, language, node, shapes)
    if (match) return declaration(cx, language, match, walkInside)
    if (readHeader(cx, language, node)) return
    if (callRule !== undefined) addCall(cx, language, node, callRule)
    if (isScope) cx.inFunction(walkInside)
    else walkInside()
  }
}

function bindPattern(cx: ScopeWalk, language: Description, pattern: SyntaxNode): void {
  if (language.names?.includes(pattern.type) ?? pattern.type === "identifier") cx.bindName(pattern)
  else for (const child of pattern.children) if (!NOT_BOUND.has(child.role)) bindPattern(cx, language, child)
}

/** Handles package clauses, imports and exports, and tells whether the node was an import. */
function readHeader(cx: ScopeWalk, language: Description, node: SyntaxNode): boolean {
  const { packages, imports, exports } = language
  if (packages?.[node.type]) enterPackage(cx, language, textOf(node, packages[node.type]))
  for (const [name, path] of exports?.[node.type]?.(node) ?? [])
    cx.alias(name, meaningOf(cx, language, path), "outside")
  const found = imports?.[node.type]?.(node).filter(({ from }) => from) ?? []
  for (const entry of found) addImport(cx, language, node, entry)
  return found.length > 0
}

function enterPackage(cx: ScopeWalk, language: Description, name: string): void {
  const { spaces, decls } = cx.facts
  const isInDefault = cx.space?.endsWith(":")
  const isNested = cx.space !== undefined && !isInDefault && decls.length === 0
  if (isInDefault) spaces.length = 0
  cx.space = isNested ? `${cx.space}.${name}` : packageSpace(language, name)
  spaces.unshift(cx.space)
}
