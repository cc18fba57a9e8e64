import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { joinPaths, pathIn, VERBS, wordsIn } from "../http/paths"
import { goMethods, goRoute } from "./go-routes"

const UPPER_CASE_VERBS = new RegExp(`^(${VERBS.toUpperCase()}|CONNECT|TRACE|Any)$`)

export const gin: Framework = {
  name: "gin",
  languages: ["go"],
  hint: /"github\.com\/gin-gonic\/gin"/,
  join: joinPaths,
  read(file) {
    for (const call of file.calls(/^(Default|New)$/)) if (call.receiver?.name === "gin") file.routers.make(call, "gin")
    readGinStyle(file, -1)
  },
}

/** `handlerAt` is the handler's place among the arguments after the path: last in Gin, and first in Echo. */
export function readGinStyle(file: FrameworkFile, handlerAt: number): void {
  for (const call of file.calls(/^Group$/)) {
    const [prefix] = call.args
    const isGroup = file.routers.isKnown(call.receiver) || /^(\/|$)/.test(prefix?.string ?? "-")
    if (isGroup && !prefix?.function) file.routers.group(call, pathIn(prefix))
  }
  for (const call of file.calls(UPPER_CASE_VERBS)) {
    const [path, ...rest] = call.args
    const isRoute = call.name !== "Any" || file.routers.isKnown(call.receiver) || path?.string?.startsWith("/")
    if (isRoute) goRoute(file, call, [call.name], path, rest.at(handlerAt))
  }
  for (const call of file.calls(/^(Handle|Add|Match)$/)) {
    const [methods, path, ...rest] = call.args
    const listed = goMethods(wordsIn(methods))
    if (listed.length > 0) goRoute(file, call, listed, path, rest.at(handlerAt))
  }
}
