import { UNKNOWN } from "../../ir/expr"
import type { Framework } from "../framework"
import { namespaceKey } from "../http/names"
import { pathIn } from "../http/paths"
import { readDecoratedRoutes, readPythonMounts, readPythonRouters } from "./python-routes"

export const flask: Framework = {
  name: "flask",
  languages: ["python"],
  hint: /(?:from|import) flask|Blueprint\(/,
  read(file) {
    for (const { args } of file.calls(/Blueprint$/)) {
      if (args[0]?.string) file.offer(namespaceKey(args[0].string), UNKNOWN)
    }
    readPythonRouters(file, "Flask", "Blueprint", "url_prefix")
    // Flask-RESTful and Flask-RESTX.
    for (const call of file.calls(/^(Api|[Nn]amespace)$/)) {
      const { name, args, options } = call
      if (name === "Api") file.routers.group(call, pathIn(options.get("prefix")), file.routers.of(args[0]))
      else if (name === "namespace") file.routers.group(call, pathIn(options.get("path") ?? args[0]))
      else if (args[0]?.text) file.routers.make(call, "flask", { prefix: pathIn(options.get("path") ?? args[0]) })
    }
    readPythonMounts(file)
    readDecoratedRoutes(file)
    for (const call of file.calls(/^add_resource$/)) {
      const [handler, ...paths] = call.args
      const router = file.routers.of(call.receiver)
      for (const path of paths) file.route(call, { router, methods: ["any"], path: pathIn(path), handler })
    }
  },
}
