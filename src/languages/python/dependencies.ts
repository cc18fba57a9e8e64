import type { DependencyPlace, DependencyRequest } from "../conventions"

const ENVIRONMENTS = [".venv", "venv", "env", ".env"]
const SOURCES = [/\.py$/, /\.pyi$/]

/** In a virtual environment that lies in the project: the module, and then the package around it. */
export function findDependency({ specifier, folders, list }: DependencyRequest): DependencyPlace[] {
  const parts = specifier.split(".")
  const libraries = folders.flatMap((folder) => ENVIRONMENTS.map((name) => `${folder}/${name}/lib`))
  const sites = libraries.flatMap((lib) => list(lib).map((version) => `${lib}/${version}/site-packages`))
  const paths = [`${parts.join("/")}.py`, parts.join("/"), ...parts.slice(0, 1)]
  return sites.flatMap((site) => paths.map((path) => ({ path: `${site}/${path}`, files: SOURCES, isDeep: true })))
}
