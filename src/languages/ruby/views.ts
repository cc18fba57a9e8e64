// What Ruby code offers to Rails' views: helpers, the locals that a `render` passes, and the methods that a controller lends.
import { UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import type { SyntaxNode } from "../../syntax/node"
import { Key, offer } from "../templates/offers"
import { literalName, type RubyWalk } from "./walk"

/** Stands for a template, or for locals, that only running the code would tell. */
export const ANY = "*"

const RENDERS = /^(render(_to_string|_to_body)?|partial!)$/
const TEMPLATE_OPTIONS = ["partial", "template", "action", "layout"]

/** Gives the application's `app` folder. */
export const HELPER_FILE = /^((?:.*\/)?app)\/helpers\//

export function offerIfHelper(cx: RubyWalk, node: SyntaxNode, { name, index }: Declared): void {
  const app = name.endsWith("Helper") ? HELPER_FILE.exec(cx.facts.path)?.[1] : undefined
  if (app) offer(cx.facts, node, Key.helpers(app), UNKNOWN, index)
}

export function offerHelperMethods(cx: RubyWalk, names: SyntaxNode[]): void {
  for (const name of names)
    offer(cx.facts, name, Key.helperMethod(literalName(name) ?? name.field("name")?.text ?? ""), UNKNOWN)
}

/** `render "row", total: 1`, or any call with `partial:` and `locals:`, as Turbo's are. */
export function offerLocals(cx: RubyWalk, node: SyntaxNode, method: string, args: SyntaxNode[]): void {
  const isRender = RENDERS.test(method)
  if (!isRender && args.at(-1)?.type !== "pair") return
  const options = new Map(args.filter(({ type }) => type === "pair").map((pair) => [keyOf(pair), pair]))
  if (!isRender && !options.has("partial")) return
  const [first, ...rest] = args
  const isShort = isRender && first !== undefined && first.type !== "pair"
  const named = isShort ? [first] : TEMPLATE_OPTIONS.flatMap((key) => options.get(key)?.field("value") ?? [])
  const locals = options.get("locals")
  const passed = locals ? [locals.field("value") ?? locals] : rest.filter(() => isShort)
  const item = literalName(options.get("as")?.field("value"))
  const names = [...passed.flatMap(namesIn), ...(item ? namesOfItem(item) : [])]
  const templates = named.length > 0 ? named.map((each) => literalName(each) ?? ANY) : [ANY]
  for (const template of templates) {
    const known = names.filter((name) => name !== ANY || template !== ANY)
    for (const name of new Set(known)) offer(cx.facts, node, Key.local(template, name), UNKNOWN)
  }
}

/** What a partial knows an item of a collection by. */
export const namesOfItem = (name: string): string[] => [name, `${name}_counter`, `${name}_iteration`]

function namesIn(node: SyntaxNode): string[] {
  if (node.type === "block_argument") return []
  if (node.type === "hash") return node.children.flatMap(namesIn)
  return [node.type === "pair" ? keyOf(node) : ANY]
}

function keyOf(pair: SyntaxNode): string {
  const key = pair.field("key")
  return key?.type === "hash_key_symbol" ? key.text : (literalName(key) ?? ANY)
}
