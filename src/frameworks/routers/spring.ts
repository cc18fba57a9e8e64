import { declared, UNKNOWN } from "../../ir/expr"
import { type Declared, isTypeKind } from "../../ir/facts"
import type { Invocation } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { pathIn, pathsIn, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import { inheritPrefixes } from "./controllers"

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/

export const spring: Framework = {
  name: "spring",
  languages: ["java", "kotlin"],
  hint: /@(?:Get|Post|Put|Patch|Delete|Request)Mapping\b/,
  read(file) {
    const { routers } = file
    const mappings = file.annotations(MAPPING)
    const clients = new Map(file.annotations(/^FeignClient$/).map(([call, { index }]) => [index, call]))
    const prefixed = new Set<Declared>()
    for (const [call, decl] of mappings) {
      const client = clients.get(decl.parent)
      if (isTypeKind(decl.kind)) {
        prefixed.add(decl)
        for (const path of pathsOf(file, call)) routers.tie("own", routers.named(declared(decl.index)), NO_ROUTER, path)
      } else if (client) readRequest(file, call, client)
      else {
        const options = {
          router: routers.named(declared(decl.parent)),
          methods: methodsOf(call),
          handler: [declared(decl.index)],
        }
        for (const path of pathsOf(file, call)) file.route(call, { ...options, path })
      }
    }
    inheritPrefixes(
      file,
      mappings.map(([, decl]) => decl),
      prefixed,
    )
  },
}

function pathsOf(file: FrameworkFile, { args, options, occurrence }: Invocation): Text[] {
  const named = options.get("value") ?? options.get("path")
  const paths = args.length > 0 ? args.flatMap(pathsIn) : pathsIn(named)
  return paths.map((path) =>
    path.flatMap((part) => (typeof part === "string" ? filledIn(file, part, occurrence.source) : part)),
  )
}

/** A placeholder is filled from the application's settings. Kotlin's grammar leaves `$BASE` in the text. */
function filledIn({ path }: FrameworkFile, text: string, scope: number): Text {
  return text.split(/(\\?\$\{[^}]*\}|\$\w+)/).map((piece, at) => {
    if (at % 2 === 0) return piece
    const name = path.endsWith(".kt") ? /^\$\{?(\w+)\}?$/.exec(piece)?.[1] : undefined
    return name ? { k: "name", name, scope } : UNKNOWN
  })
}

function methodsOf({ name, options }: Invocation): string[] {
  const listed = name === "RequestMapping" ? wordsIn(options.get("method")) : [name.replace("Mapping", "")]
  return listed.length > 0 ? listed : ["any"]
}

/** The methods of a Feign client send the requests that their mappings describe. */
function readRequest(file: FrameworkFile, mapping: Invocation, client: Invocation): void {
  const [method] = methodsOf(mapping)
  const [path = []] = pathsOf(file, mapping)
  const url = [...pathIn(client.options.get("path")), "/", ...path]
  file.request(mapping, { method: method === "any" ? "get" : method, url, isSure: true })
}
