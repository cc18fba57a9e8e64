import type { DependencyPlace, DependencyRequest } from "../conventions"

const SOURCES = [/\.rs$/]

/** The crate's sources in Cargo's cache, at each version that `Cargo.lock` names. */
export function findDependency(request: DependencyRequest): DependencyPlace[] {
  const { specifier, folders, home, environment, list, read } = request
  const [crate] = specifier.split("::")
  const registries = `${environment.CARGO_HOME || `${home}/.cargo`}/registry/src`
  const locked = folders.flatMap((folder) => packagesIn(read(`${folder}/Cargo.lock`) ?? ""))
  // Code names a crate with underscores, where its package may have hyphens.
  const wanted = locked.filter(({ name }) => String(name).replaceAll("-", "_") === crate)
  return wanted.flatMap(({ name, version }) =>
    list(registries).map((registry) => ({
      path: `${registries}/${registry}/${name}-${version}/src`,
      files: SOURCES,
      isDeep: true,
    })),
  )
}

function packagesIn(lock: string): { name: unknown; version: unknown }[] {
  try {
    const { package: packages }: { package?: unknown } = Bun.TOML.parse(lock)
    return Array.isArray(packages) ? packages : []
  } catch {
    return [] // Cargo would not read it either
  }
}
