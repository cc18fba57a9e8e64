import type { Framework } from "../framework"
import { pathIn } from "../http/paths"
import { readDecoratedRoutes, readPythonMounts } from "./python-routes"

export const flask: Framework = {
  name: "flask",
  languages: ["python"],
  hint: /(?:from|import) flask/,
  read(file) {
    for (const call of file.calls(/^Flask$|Blueprint$/)) {
      file.routers.make(call, "flask", {
        prefix: pathIn(call.options.get("url_prefix")),
        isPart: call.name !== "Flask",
      })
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
