// Where a router is kept: in which declaration, and in which application.
import { type Expr, Op } from "../../ir/expr"
import { onlyItem } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Context } from "../../resolve/context"
import { isPrelude } from "../../resolve/prelude"
import { optionsOf, type SourceFile, type Sym, symbolIn, type Value } from "../../resolve/values"

/** What marks the folder of an application, within which a shared router is one. */
const APPLICATION_FILES = ["package.json", "composer.json", "Gemfile"]

/** The declaration that an expression names. A module stands for what it exports, and an instance for its class. */
export function holderOf(context: Context, expr: Expr): Sym | undefined {
  const asValue = holderIn(context, context.find(context.file, expr, "value"))
  return asValue ?? holderIn(context, context.find(context.file, expr, "call"))
}

function holderIn(context: Context, value: Value): Sym | undefined {
  const found = onlyItem(optionsOf(value).filter(({ k }) => k !== "unknown" && k !== "external"))
  if (found?.k === "instance") return found.type
  const exported =
    found?.k === "module" && (context.member(found, Op.whole, "value") ?? context.member(found, "default", "value"))
  const symbol = symbolIn(exported || found)
  return symbol && !isPrelude(symbol.file) ? aliased(context, symbol) : undefined
}

/** `const users = require("./users")` and `export default router` only pass a router on. */
function aliased(context: Context, symbol: Sym): Sym {
  const { type, kind } = symbol.decl
  const isPassedOn = (kind === "constant" || kind === "variable") && type && /^(name|decl|member|module)$/.test(type.k)
  const follow = (file: SourceFile, expr: Expr): Sym | undefined => holderIn(context, context.find(file, expr, "value"))
  return (isPassedOn && context.guarded(symbol, () => follow(symbol.file, type))) || symbol
}

export function applicationOf({ file, workspace }: Context): string {
  const isApplication = (folder: string): boolean =>
    APPLICATION_FILES.some((name) => workspace.exists(joinPath(folder, name)))
  return [...foldersUp(folderOf(file.path))].find(isApplication) ?? ""
}
