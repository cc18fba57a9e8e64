import { declared } from "../../ir/expr"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { pathIn, pathsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

export const nestjs: Framework = {
  name: "nestjs",
  languages: SCRIPTS,
  hint: importOf("@nestjs"),
  read(file) {
    const { routers } = file
    for (const { args } of file.calls(/^setGlobalPrefix$/))
      routers.tie("own", routers.shared("nestjs"), NO_ROUTER, pathIn(args[0]))
    for (const [{ args }, { index }] of file.annotations(/^Controller$/)) {
      const options = args[0]?.entries
      const controller = routers.named(declared(index))
      for (const path of pathsIn(options ? options.get("path") : args[0]))
        routers.tie("under", controller, routers.shared("nestjs"), path)
    }
    for (const [call, { index, parent }] of file.annotations(/^(Get|Post|Put|Patch|Delete|Options|Head|All|Sse)$/)) {
      const methods = [call.name === "Sse" ? "get" : call.name]
      const router = routers.named(declared(parent))
      for (const path of pathsIn(call.args[0])) file.route(call, { router, methods, path, handler: [declared(index)] })
    }
  },
}
