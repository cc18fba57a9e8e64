import type { DependencyPlace, DependencyRequest } from "../conventions"

const SOURCES = [/(?<!_test)\.go$/]
const REQUIREMENT = /^\s*(?:require\s+)?([\w.~/-]+)\s+(v\S+)\s*(?:\/\/.*)?$/gm

/** The package's folder in `vendor`, or in the module cache at the version that `go.mod` requires. */
export function findDependency({ specifier, folders, home, environment, read }: DependencyRequest): DependencyPlace[] {
  const workspace = environment.GOPATH?.split(":")[0] || `${home}/go`
  const cache = environment.GOMODCACHE || `${workspace}/pkg/mod`
  const paths = folders.flatMap((folder) => {
    const required = [...(read(`${folder}/go.mod`) ?? "").matchAll(REQUIREMENT)]
    const cached = required
      .map(([, module = "", version = ""]) => ({ module, version }))
      .filter(({ module }) => `${specifier}/`.startsWith(`${module}/`))
      .sort((one, other) => other.module.length - one.module.length)
      .map(({ module, version }) => `${cache}/${escaped(`${module}@${version}`)}${specifier.slice(module.length)}`)
    return [`${folder}/vendor/${specifier}`, ...cached]
  })
  return paths.map((path) => ({ path, files: SOURCES, isDeep: false }))
}

/** The cache writes `!a` for `A`, to suit file systems that ignore case. */
function escaped(path: string): string {
  return path.replace(/[A-Z]/g, (letter) => `!${letter.toLowerCase()}`)
}
