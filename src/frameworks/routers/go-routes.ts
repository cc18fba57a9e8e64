import type { Invocation, Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { mayBeHandler } from "../http/handlers"
import { roundsOf } from "../http/loops"
import { pathIn, VERBS } from "../http/paths"

const METHOD = new RegExp(`^(?:Method)?(${VERBS}|connect|trace)$`, "i")

/** Those of the words that are methods, as `"GET"` and `http.MethodGet` are. */
export const goMethods = (words: string[]): string[] => words.flatMap((word) => METHOD.exec(word)?.[1] ?? [])

/** Go's routers take a path with or without a slash. */
export function goRoute(file: FrameworkFile, call: Invocation, methods: string[], path?: Term, handler?: Term): void {
  if (!call.receiver || !path || !(path.text || path.name) || !mayBeHandler(handler)) return
  const router = file.routers.of(call.receiver)
  for (const round of roundsOf(call))
    file.route(call, { router, methods, path: pathIn(round(path)), handler: round(handler) })
}
