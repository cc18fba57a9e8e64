import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, wordsIn } from "../http/paths"
import { isRouter } from "../http/verb-routes"
import { goMethods, goRoute } from "./go-routes"
import { readHandle, unlessMount } from "./net-http"

export const chi: Framework = {
  name: "chi",
  languages: ["go"],
  hint: /"github\.com\/go-chi\/chi(?:\/v\d+)?"/,
  read(file) {
    for (const call of file.calls(/^New(Router|Mux)$/))
      if (call.receiver?.name === "chi") file.routers.make(call, "chi", { isPart: true })
    readChiStyle(file)
    for (const call of file.calls(/^Handle(Func)?$/)) {
      if (file.routers.isKnown(call.receiver) && call.args.length === 2) readHandle(file, call)
    }
  },
  settle: unlessMount,
}

export function readChiStyle(file: FrameworkFile): void {
  const { routers } = file
  // Outer calls first, so that the parameters of their functions are known to be routers.
  for (const call of [...file.calls(/^(Route|Group|Mount)$/)].reverse()) {
    const { name, receiver, args } = call
    const inner = args.at(-1)
    const isOurs = name === "Group" ? args.length === 1 && !inner?.text : args.length === 2
    if (!inner || !isOurs || !isRouter(file, receiver)) continue
    const prefix = name === "Group" ? [] : pathIn(args[0])
    if (name === "Mount") {
      routers.claim(call)
      const layers = [...routers.layersOf(inner)].filter((layer) => layer === inner || layer.call)
      for (const layer of layers) routers.tie("under", routers.of(layer), routers.of(receiver), prefix)
    } else routers.tie("under", routers.givenTo(inner), routers.group(call, prefix))
  }
  for (const call of file.calls(/^(Get|Post|Put|Patch|Delete|Options|Head|Connect|Trace|Method(Func)?)$/)) {
    const isGeneral = call.name.startsWith("Method")
    const [path, ...handlers] = isGeneral ? call.args.slice(1) : call.args
    const methods = goMethods(isGeneral ? wordsIn(call.args[0]) : [call.name])
    const isPath = path?.text
      ? /^(\/|$)/.test(String(path.text[0] ?? "")) || typeof path.text[0] !== "string"
      : routers.isKnown(call.receiver)
    if (isPath && isRouter(file, call.receiver)) goRoute(file, call, methods, path, handlers.at(-1))
  }
}
