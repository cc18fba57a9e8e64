// Spring's functional routes: `route().GET(path, handler)`, `route(GET(path), handler)` and Kotlin's `router { }`.
// A call has the prefixes of the `path` and `nest` calls that it is written in.
import { declared, type Expr, UNKNOWN } from "../../ir/expr"
import { contains, type Invocation, type Term } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import { joinTexts, pathIn, VERBS } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

const VERB = new RegExp(`^(${VERBS.toUpperCase()})$`)

export function readRouterFunctions(file: FrameworkFile): void {
  const { routers, decls } = file
  const nests = [...file.calls(/^(path|nest|andNest)$/)].filter(isNest).reverse()
  const prefixOf = (call: Invocation): Text =>
    nests.filter((nest) => isInside(call, nest)).reduce<Text>((outer, nest) => joinTexts(outer, pathOfNest(nest)), [])
  const holderOf = ({ occurrence }: Invocation): number => routers.named(declared(occurrence.source))
  const beans = new Set(file.annotations(/^Bean$/).map(([, decl]) => decl))
  // Spring serves a bean at the root. What any other function returns is its caller's to place.
  for (const decl of decls.filter((each) => beans.has(each) || /\bRouterFunction</.test(each.signature)))
    routers.tie("otherwise", routers.named(declared(decl.index)), NO_ROUTER, beans.has(decl) ? [] : [UNKNOWN])
  for (const call of file.calls(/^(path|nest|andNest|add|and)$/)) {
    const added = functionGiving(call.args.at(-1))
    const prefix = joinTexts(prefixOf(call), isNest(call) ? pathOfNest(call) : [])
    if (added && call.occurrence.source >= 0) routers.tie("under", routers.named(added), holderOf(call), prefix)
  }
  const declare = (call: Invocation, method: string, path: Text, handler: Term | undefined): void =>
    file.route(call, { router: holderOf(call), methods: [method], path: joinTexts(prefixOf(call), path), handler })
  for (const call of file.calls(/^(route|andRoute)$/)) {
    const [predicate, handler] = call.args
    for (const verb of handler ? chainOf(predicate).filter(({ name }) => VERB.test(name)) : [])
      declare(call, verb.name, pathIn(verb.args[0]), handler)
  }
  for (const call of file.calls(VERB)) {
    const { name, args, receiver, end } = call
    const [first] = args
    const isPath = Boolean(first?.text || (args.length > 1 && first?.name && !first.call))
    const handler = args.slice(Number(isPath)).find((argument) => !isPredicate(argument))
    const hasLambda = file.source.slice(end, end + 2).trim() === "{"
    if ((handler || hasLambda) && (isPath || receiver || call.around))
      declare(call, name, isPath ? pathIn(first) : [], handler)
  }
}

/** `admin()`, `this::admin` or `() -> admin()`. */
function functionGiving(routes: Term | undefined): Expr | undefined {
  if (!routes?.function) return routes?.call?.callee ?? routes?.occurrence?.target
  const [first] = routes.mentions
  return first?.target.k === "call" ? first.target.of : undefined
}

const isNest = ({ name, args }: Invocation): boolean => /[nN]est$/.test(name) || (name === "path" && args.length > 1)
const isPredicate = ({ call }: Term): boolean => /^(accept|contentType|queryParam|and|or)$/.test(call?.name ?? "")

/** Those in its receiver come before its name. */
const isInside = (call: Invocation, nest: Invocation): boolean =>
  contains(nest, call.at) && call.at.start > nest.at.start

/** `path("/a", …)`, `nest(path("/a").and(…), …)`, or `"/a".nest { }`. */
function pathOfNest({ name, args, receiver }: Invocation): Text {
  const predicate = args.length > 1 ? args[0] : receiver
  if (name === "path" || !predicate?.call) return pathIn(predicate)
  return pathIn(chainOf(predicate).find((link) => link.name === "path")?.args[0])
}

/** The calls of `GET("/a").or(GET("/b"))`. */
function chainOf(predicate: Term | undefined): Invocation[] {
  const call = predicate?.call
  return call ? [...chainOf(call.receiver), call, ...call.args.flatMap(chainOf)] : []
}
