import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, wordsIn } from "../http/paths"
import { isRouter } from "../http/verb-routes"
import { goMethods, goRoute } from "./go-routes"

export const chi: Framework = {
  name: "chi",
  languages: ["go"],
  hint: /"github\.com\/go-chi\/chi(?:\/v\d+)?"/,
  read(file) {
    for (const call of file.calls(/^New(Router|Mux)$/))
      if (call.receiver?.name === "chi") file.routers.make(call, "chi")
    readChiStyle(file)
    for (const call of file.calls(/^Handle(Func)?$/)) {
      if (file.routers.isKnown(call.receiver)) goRoute(file, call, ["any"], call.args[0], call.args[1])
    }
  },
}

export function readChiStyle(file: FrameworkFile): void {
  const { routers } = file
  // Outer calls first, so that the parameters of their functions are known to be routers.
  for (const call of [...file.calls(/^(Route|Group|Mount)$/)].reverse()) {
    const { name, receiver, args } = call
    const inner = args.at(-1)
    const isOurs = name === "Group" ? args.length === 1 && !inner?.text : args.length === 2
    if (!inner || !isOurs || !isRouter(file, receiver)) continue
    const group = routers.group(call, name === "Group" ? [] : pathIn(args[0]))
    routers.tie("under", name === "Mount" ? routers.of(inner) : routers.givenTo(inner), group)
  }
  for (const call of file.calls(/^(Get|Post|Put|Patch|Delete|Options|Head|Method(Func)?)$/)) {
    const isGeneral = call.name.startsWith("Method")
    const [path, ...handlers] = isGeneral ? call.args.slice(1) : call.args
    const methods = goMethods(isGeneral ? wordsIn(call.args[0]) : [call.name])
    const isPath = path?.text
      ? /^(\/|$)/.test(String(path.text[0] ?? "")) || typeof path.text[0] !== "string"
      : routers.isKnown(call.receiver)
    if (isPath && isRouter(file, call.receiver)) goRoute(file, call, methods, path, handlers.at(-1))
  }
}
