import type { Expr } from "../../ir/expr"
import { Flag, has, isCallableKind } from "../../ir/facts"
import type { FactsBuilder } from "../../lower/builder"
import type { SyntaxNode } from "../../syntax/node"
import { statements } from "./declarations"
import { importTypedefs } from "./jsdoc"
import { AMBIENT_SPACE, SCRIPT_SPACE } from "./rules"
import type { ScriptWalk } from "./walk"

const PROTOTYPE_USE = /\.prototype(?:\.[\w$]+)?\s*=[^=]|\binherits\(([\w$]+)/g
const MAX_NAME = 80

export function program(cx: ScriptWalk, root: SyntaxNode): void {
  const { facts } = cx
  const isScript = !isModule(root, facts)
  if (isScript) cx.globalSpace = cx.ambient ? AMBIENT_SPACE : SCRIPT_SPACE
  facts.spaces.push(...(isScript ? [SCRIPT_SPACE, AMBIENT_SPACE] : [AMBIENT_SPACE]))
  if (!cx.isTyped) findConstructors(facts.source, cx.constructors)
  statements(cx, root.children)
  importTypedefs(cx)
  flagExports(cx)
}

/** The top-level names of a script are global; those of a module are its own. */
function isModule(root: SyntaxNode, { path, source }: FactsBuilder): boolean {
  if (!/\.(js|ts)$/.test(path) || source.startsWith("#!")) return true
  const hasStatement = root.child("import_statement") ?? root.child("export_statement")
  return hasStatement !== undefined || /\brequire\(|\bexports\b/.test(source)
}

function findConstructors(source: string, names: Set<string>): void {
  for (const { 1: derived, index } of source.matchAll(PROTOTYPE_USE)) {
    let start = index
    while (start > Math.max(0, index - MAX_NAME) && /[\w$]/.test(source.charAt(start - 1))) start--
    names.add(derived ?? source.slice(start, index))
  }
}

/** Flags what code outside the file can reach: its exports, and their public members. */
function flagExports(cx: ScriptWalk): void {
  const { decls } = cx.facts
  const flag = (value: Expr): void => {
    if (value.k === "record" || value.k === "union") for (const item of value.items) flag(item)
    const decl = cx.declarationOf(value)
    if (decl) decl.flags |= Flag.exported
  }
  for (const value of cx.exported) flag(value)
  for (const decl of decls) {
    const parent = decls[decl.parent]
    if (!parent || !has(parent, Flag.exported) || has(decl, Flag.local)) continue
    const isReachable = !isCallableKind(parent.kind) || has(decl, Flag.static)
    if (isReachable && cx.publicMembers.has(decl)) decl.flags |= Flag.exported
  }
}
