import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { mayBeHandler } from "../http/handlers"
import { pathIn, pathsIn } from "../http/paths"
import { isRouteCall, isRouter, VERB_CALLS, verbRoute } from "../http/verb-routes"

/** Tells `use(BASE, router)` from `use(guard, router)`. */
const PREFIX_NAME = /[pP]ath|[pP]refix|[bB]ase|[uU]rl|[rR]oot$|[vV]ersion|^[A-Z][A-Z\d_]+$/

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
  for (const args of argumentsInLoop(call)) {
    const [first, ...rest] = args
    const prefix = rest.length > 0 && isPrefix(first) ? first : undefined
    for (const argument of (prefix ? rest : args).filter((each) => !each.function)) {
      // Koa mounts `router.routes()`.
      const child = argument.call?.name === "routes" ? argument.call.receiver : argument
      for (const path of pathsIn(prefix)) routers.tie("under", routers.of(child), routers.of(call.receiver), path)
    }
  }
}

/** For each time round in `table.forEach((row) => app.use(row.path, row.router))`, or else just once. */
function argumentsInLoop({ args, around }: Invocation): Term[][] {
  const rows = around?.name === "forEach" ? around.receiver?.items : undefined
  const cellsOf = ({ entries }: Term): Term[] =>
    args.map((argument) => (!argument.holder?.occurrence && entries?.get(argument.name)) || argument)
  return rows ? rows.map(cellsOf) : [args]
}

function isPrefix(term: Term | undefined): boolean {
  return Boolean((term?.items?.[0] ?? term)?.text || PREFIX_NAME.test(term?.name ?? ""))
}
