import { call as callOf, member, Op } from "../../ir/expr"
import { isCallableKind } from "../../ir/facts"
import { symbolIn } from "../../resolve/values"
import type { Framework } from "../framework"
import { appendPath } from "../http/paths"
import { readDecoratedRoutes, readPythonMounts, readPythonRouters } from "./python-routes"
import { readStarlette } from "./starlette"

const GAPS = ["=".length, " = ".length]

export const fastapi: Framework = {
  name: "fastapi",
  languages: ["python"],
  hint: /(?:from|import) (?:fastapi|starlette)|APIRouter\(/,
  givesParameters: true,
  join: appendPath,
  read(file) {
    const holders = [...file.calls(/^(FastAPI|APIRouter)$/)]
    readPythonRouters(file, "FastAPI", "APIRouter", "prefix")
    readStarlette(file, holders)
    readPythonMounts(file)
    readDecoratedRoutes(file)
    const types = new Map(file.parameters.map(({ end, type }) => [end, type]))
    for (const call of file.calls(/^(Depends|Security)$/)) {
      const dependency = call.args[0] ?? call.options.get("dependency")
      if (!dependency?.occurrence) continue
      const { value } = dependency
      const alias = file.enclosing(call)
      if (alias && !isCallableKind(alias.kind)) file.offer(keyOf(file.path, alias.name), value)
      // It is the default of the parameter that ends a few characters before it.
      const given = GAPS.map((gap) => types.get(call.start - gap)).find(Boolean)
      if (given?.k === "fallback") given.of = member(callOf(value, []), Op.await)
      file.runs(dependency.occurrence)
    }
  },
  /** After `Db = Annotated[Session, Depends(connect)]`, a parameter of the type `Db` calls `connect`. */
  link({ uses, offered, calls }) {
    for (const { occurrence, role, outcome } of uses) {
      const alias = role === "type" && "target" in outcome ? outcome.target : undefined
      if (!alias || alias.decl.kind === "class") continue
      for (const dependency of offered(keyOf(alias.file.path, alias.decl.name)).flatMap(
        (found) => symbolIn(found) ?? [],
      ))
        calls(occurrence, [dependency])
    }
  },
}

const keyOf = (path: string, alias: string): string => `depends ${path} ${alias}`
