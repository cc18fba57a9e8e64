import { builtin, type Expr, instance, member, UNKNOWN, union } from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { statementOf } from "./nodes"
import { primitiveType } from "./primitives"
import type { ScriptWalk } from "./walk"

const TAG = /@(param|returns?|type)\s*\{([^{}\n]+)\}[ \t]*\[?([\w$.]*)/g
const TYPEDEF = /@typedef\s*\{\s*import\(["']([^"']+)["']\)\.?([\w$]*)[^{}\n]*\}\s*([\w$]+)/g
const TOKEN = /import\(["'][^"']+["']\)|[\w$]+|\[\]|[<>|,.(]/g
const PRIMITIVE = /^(string|number|boolean|null|undefined|void|any|unknown|object)$/

/** The types that a JavaScript doc comment gives: by parameter name, `@returns` and `@type`. */
export function documentedTypes(cx: ScriptWalk, node: SyntaxNode): Map<string, Expr> | undefined {
  const comment = statementOf(node).comments.at(-1)
  if (cx.isTyped || !comment || !cx.facts.source.startsWith("/**", comment.start)) return undefined
  const types = new Map<string, Expr>()
  for (const [, tag, written = "", name = ""] of comment.text.matchAll(TAG)) {
    const type = parseUnion(cx, written.match(TOKEN) ?? [])
    if (tag === "param") types.set(name, type)
    else types.set(tag === "type" ? "@type" : "@returns", type)
  }
  return types
}

/** Binds the names that `@typedef {import("…").Name} Name` brings in. */
export function importTypedefs(cx: ScriptWalk): void {
  if (cx.isTyped) return
  for (const [, specifier = "", name, alias = ""] of cx.facts.source.matchAll(TYPEDEF)) {
    const module = cx.module(specifier)
    cx.alias(alias, name ? member(module, name) : module)
  }
}

function parseUnion(cx: ScriptWalk, tokens: string[]): Expr {
  const options = [parseSingle(cx, tokens)]
  while (take(tokens, "|")) options.push(parseSingle(cx, tokens))
  return union(options)
}

function parseSingle(cx: ScriptWalk, tokens: string[]): Expr {
  const first = tokens.shift()
  if (!first || !/^[\w$]/.test(first) || first === "function" || first === "typeof") return UNKNOWN
  let named = first.startsWith("import(") ? cx.module(first.slice(8, -2)) : cx.lookup(first)
  while (take(tokens, ".") && tokens[0] && tokens[0] !== "<") named = member(named, tokens.shift() ?? "")
  const args: Expr[] = []
  if (take(tokens, "<")) {
    do args.push(parseUnion(cx, tokens))
    while (take(tokens, ","))
    take(tokens, ">")
  }
  let type = PRIMITIVE.test(first) ? primitiveType(first) : instance(named, args)
  while (take(tokens, "[]")) type = builtin("Array", type)
  return type
}

function take(tokens: string[], token: string): boolean {
  return tokens[0] === token && tokens.shift() !== undefined
}
