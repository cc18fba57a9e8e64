import { declared, UNKNOWN } from "../../ir/expr"
import { type Declared, isTypeKind } from "../../ir/facts"
import type { Invocation } from "../../ir/terms"
import type { Text } from "../../ir/wiring"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { anyOf } from "../hints"
import { joinPaths, pathIn, pathsIn, wholePath, wordsIn } from "../http/paths"
import { NO_ROUTER } from "../http/router-book"
import { readRouterFunctions } from "./spring-functions"

const MAPPING = /^(Get|Post|Put|Patch|Delete|Request)Mapping$/
const FUNCTIONAL = /springframework\.web\.(?:servlet\.function|reactive\.function\.server)\./
const ANNOTATION_TYPE = /@interface\b|\bannotation class\b/
const PATH_PREFIX = "spring path prefix"

export const spring: Framework = {
  name: "spring",
  languages: ["java", "kotlin"],
  hint: anyOf(/@(?:(?:Get|Post|Put|Patch|Delete|Request)Mapping\b|RestController)/, /PathPrefix(?:es)?\(/, FUNCTIONAL),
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
          router: routers.methodsOf(declared(decl.parent)),
          methods: methodsOf(call),
          handler: [declared(decl.index)],
        }
        for (const path of pathsOf(file, call)) file.route(call, { ...options, path })
      }
    }
    readControllers(file, prefixed)
    readComposed(file, mappings)
    if (FUNCTIONAL.test(file.source)) readRouterFunctions(file)
    // Which controllers it is for is a predicate's to say.
    if (!file.calls(/^(addPathPrefix|setPathPrefixes)$/).next().done)
      routers.tie("own", routers.shared(PATH_PREFIX), NO_ROUTER, [UNKNOWN])
  },
  settle: ({ path, prefixesOf }) => [wholePath(joinPaths(prefixesOf(PATH_PREFIX)[0] ?? "", path))],
}

/** A controller serves its bases' methods under its own prefix. One that states no prefix has its first base's. */
function readControllers(file: FrameworkFile, prefixed: Set<Declared>): void {
  const { routers } = file
  const controllers = new Set(file.annotations(/Controller$/).map(([, decl]) => decl))
  for (const type of file.decls.filter(({ kind }) => isTypeKind(kind))) {
    const { bases = [], index } = type
    const own = routers.named(declared(index))
    const methods = routers.methodsOf(declared(index))
    routers.tie(controllers.has(type) ? "under" : "otherwise", methods, own)
    if (bases[0] && !prefixed.has(type)) routers.tie("under", own, routers.named(bases[0]))
    const mapped = prefixed.has(type) ? bases : bases.slice(0, 1)
    for (const base of mapped) routers.tie("under", routers.methodsOf(base), methods)
  }
}

/**
 * An annotation of the project's own may carry a mapping, which a class that has none then takes. If it declares an
 * alias for the mapping's path, as in `@ApiController("/users")`, each use states the path.
 */
function readComposed(file: FrameworkFile, mappings: [Invocation, Declared][]): void {
  const { routers } = file
  const fixedBy = (annotation: string): number => routers.shared(`spring path of ${annotation}`)
  const aliasedBy = (annotation: string): number => routers.shared(`spring alias in ${annotation}`)
  const aliases = file.annotations(/^AliasFor$/).filter(isAliasOfPath)
  for (const [call, { index, name, signature }] of mappings) {
    if (!ANNOTATION_TYPE.test(signature)) continue
    if (aliases.some(([, { parent }]) => parent === index)) routers.tie("own", aliasedBy(name), NO_ROUTER)
    else for (const path of pathsOf(file, call)) routers.tie("own", fixedBy(name), NO_ROUTER, path)
  }
  const mapped = new Set(mappings.map(([, decl]) => decl))
  const holders = new Set(mappings.map(([, { parent }]) => parent))
  for (const [call, type] of file.annotations(/^(?!(Rest)?Controller$)/)) {
    if (!holders.has(type.index) || mapped.has(type)) continue
    const router = routers.named(declared(type.index))
    routers.tie("lent", router, fixedBy(call.name))
    for (const path of pathsOf(file, call)) routers.tie("lent", router, aliasedBy(call.name), path)
  }
}

function isAliasOfPath([{ options, mentions }, { name }]: [Invocation, Declared]): boolean {
  const attribute = (options.get("attribute") ?? options.get("value"))?.string ?? name
  return /^(path|value)$/.test(attribute) && mentions.some((mention) => MAPPING.test(mention.name))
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
