import { declared } from "../../ir/expr"
import type { Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import { type Framework, importOf, SCRIPTS } from "../framework"
import { joinTexts, pathIn, pathsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"

export const nestjs: Framework = {
  name: "nestjs",
  languages: SCRIPTS,
  hint: importOf("@nestjs"),
  read(file) {
    readApplication(file)
    const controllers = new Map(file.annotations(/^Controller$/).map(([{ args }, { index }]) => [index, args[0]]))
    const versions = new Map(file.annotations(/^Version$/).map(([{ args }, { index }]) => [index, args[0]]))
    for (const [call, { index, parent }] of file.annotations(/^(Get|Post|Put|Patch|Delete|Options|Head|All|Sse)$/)) {
      const controller = controllers.get(parent)
      const prefixes = pathsIn(controller?.entries ? controller.entries.get("path") : controller)
      const paths = prefixes.flatMap((prefix) => pathsIn(call.args[0]).map((own) => joinTexts(prefix, own)))
      const options = { methods: [call.name === "Sse" ? "get" : call.name], handler: [declared(index)] }
      for (const router of routersOf(file, versions.get(index) ?? controller?.entries?.get("version"))) {
        for (const path of paths) file.route(call, { ...options, router, path })
      }
    }
  },
}

/** A whole path is the global prefix, then the version, then the controller's path and the method's. */
function readApplication(file: FrameworkFile): void {
  const { routers } = file
  for (const { args } of file.calls(/^setGlobalPrefix$/))
    routers.tie("own", routers.shared("nestjs"), NO_ROUTER, pathIn(args[0]))
  for (const { args } of file.calls(/^enableVersioning$/)) {
    const options = args[0]?.entries
    const isInPath = (options?.get("type")?.name ?? "URI") === "URI"
    const version = options?.get("defaultVersion")
    const path = isInPath && version && !isNeutral(version) ? pathsIn(version) : []
    for (const each of path) routers.tie("own", routers.shared("nestjs version"), NO_ROUTER, ["v", ...each])
  }
}

const isNeutral = ({ name }: Term): boolean => name === "VERSION_NEUTRAL"

function routersOf({ routers }: FrameworkFile, version: Term | undefined): number[] {
  const application = routers.shared("nestjs")
  const under = (name: string, prefix: string[]): number => {
    routers.tie("under", routers.shared(name), application, prefix)
    return routers.shared(name)
  }
  if (!version) return [under("nestjs version", [])]
  return (version.items ?? [version]).map(({ string }) =>
    string ? under(`nestjs v${string}`, [`v${string}`]) : application,
  )
}
