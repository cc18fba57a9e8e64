import type { Framework } from "../framework"
import { pathIn } from "../http/paths"
import { readDecoratedRoutes, readPythonMounts } from "./python-routes"

export const fastapi: Framework = {
  name: "fastapi",
  languages: ["python"],
  hint: /(?:from|import) fastapi/,
  read(file) {
    for (const call of file.calls(/^FastAPI$|APIRouter$/)) {
      file.routers.make(call, "fastapi", {
        prefix: pathIn(call.options.get("prefix")),
        isPart: call.name !== "FastAPI",
      })
    }
    readPythonMounts(file)
    readDecoratedRoutes(file)
    for (const call of file.calls(/^(Depends|Security)$/))
      file.runs((call.args[0] ?? call.options.get("dependency"))?.occurrence)
  },
}
