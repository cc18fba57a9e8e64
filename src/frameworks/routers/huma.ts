// Huma puts its operations on an API, which wraps the router of another framework.
import type { Framework } from "../framework"
import { pathIn, wordsIn } from "../http/paths"
import { lastName } from "../http/router-book"
import { VERB_CALLS } from "../http/verb-routes"
import { goMethods } from "./go-routes"

export const huma: Framework = {
  name: "huma",
  languages: ["go"],
  hint: /"github\.com\/danielgtaylor\/huma/,
  read(file) {
    const { routers } = file
    for (const parameter of file.parameters) if (lastName(parameter.type) === "API") routers.adopt(parameter)
    for (const call of file.calls(/^New(Group|WithGroup|WithPrefix)?$/)) {
      const { name, receiver, args } = call
      const prefix = name === "NewGroup" || name === "NewWithPrefix" ? pathIn(args[1]) : []
      if (receiver?.name.startsWith("huma"))
        routers.group(call, prefix, routers.of(args[Number(name === "NewWithGroup")]))
    }
    // An application may have a `Register` of its own around Huma's.
    for (const call of file.calls(/Register/i)) {
      const [api, operation] = call.args
      const methods = goMethods(wordsIn(operation?.entries?.get("Method")))
      const path = pathIn(operation?.entries?.get("Path"))
      if (methods.length > 0) file.route(call, { router: routers.of(api), methods, path, handler: call.args.at(-1) })
    }
    for (const call of file.calls(VERB_CALLS)) {
      const [api, path, handler] = call.args
      if (call.receiver?.name === "huma")
        file.route(call, { router: routers.of(api), methods: [call.name], path: pathIn(path), handler })
    }
  },
}
