import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { ifText } from "../http/constants"
import { mayBeHandler } from "../http/handlers"
import { roundsOf } from "../http/loops"
import { pathIn, pathsIn } from "../http/paths"
import { PATH_NAME } from "../http/router-book"
import { isRouteCall, isRouter, VERB_CALLS, verbRoute } from "../http/verb-routes"

const GIVES_PATH = /^get$|([pP]ath|[pP]refix|Url|URL)$/

export const express: Framework = {
  name: "express",
  languages: SCRIPTS,
  hint: importOf("express"),
  read(file) {
    for (const call of file.calls(/^(express|Router|)$/)) {
      const isMade = call.name !== "" || (call.callee.k === "module" && call.callee.name === "express")
      if (isMade) file.routers.make(call, "express", { isPart: call.name === "Router" })
    }
    readExpressStyle(file)
  },
}

/** `get(path, handler)`, `route(path).get(handler)` and `use(prefix, router)`. */
export function readExpressStyle(file: FrameworkFile): void {
  const paths = new Map<Invocation, number>()
  for (const call of file.calls(/^(route|use)$/)) {
    if (!isRouter(file, call.receiver)) continue
    if (call.name === "use") mount(file, call)
    else if (call.args.length === 1) paths.set(call, file.routers.group(call, pathIn(call.args[0])))
  }
  for (const call of file.calls(VERB_CALLS)) {
    const { receiver, args, name } = call
    const handler = args.at(-1)
    const router = receiver?.call && paths.get(receiver.call)
    if (router === undefined && isRouteCall(file, call)) verbRoute(file, call, [name], args[0], handler)
    if (router === undefined || !mayBeHandler(handler)) continue
    paths.set(call, router)
    file.route(call, { router, methods: [name], path: [], handler })
  }
}

function mount({ routers }: FrameworkFile, call: Invocation): void {
  routers.claim(call)
  for (const round of roundsOf(call)) {
    const args = call.args.map(round)
    const [first, ...rest] = args
    const isPrefixed = rest.length > 0 && isPrefix(first)
    const mayBePrefix = rest.length > 0 && first?.occurrence && !first.call
    const prefixes = isPrefixed ? pathsIn(first) : [mayBePrefix ? [ifText(first.value)] : []]
    const mounted = (isPrefixed ? rest : args).flatMap((each) => each.items ?? each)
    for (const argument of mounted.filter((each) => !each.function)) {
      // Koa mounts `router.routes()`.
      const child = argument.call?.name === "routes" ? (argument.call.receiver ?? argument) : argument
      for (const prefix of prefixes) routers.tie("under", routers.of(child), routers.of(call.receiver), prefix)
    }
  }
}

/** Tells `use(BASE, router)` and `use(config.get("base"), router)` from `use(guard, router)`. */
function isPrefix(term: Term | undefined): boolean {
  if (!term || term.function) return false
  if (term.items) return Boolean(term.items[0]?.text)
  if (term.text || [term, term.holder].some((each) => PATH_NAME.test(each?.name ?? ""))) return true
  // What is neither a name nor a call is a pattern, or a choice such as `base || "/"`.
  return term.call ? GIVES_PATH.test(term.call.name) : term.name === ""
}
