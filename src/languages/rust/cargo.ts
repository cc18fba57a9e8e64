// What Cargo.toml says: which files are the roots of crates, and which crate a dependency's name stands for.
import { firstOf, isNonEmpty, onlyItem } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asObjects, asStrings, type Json, readToml, valueAt } from "../manifests"

const TARGET_TABLES = ["lib", "bin", "example", "test", "bench"]
/** Of two dependencies with one name, the later counts. The spellings with an underscore are older. */
const DEPENDENCY_TABLES = ["build_", "build-", "dev_", "dev-", ""].map((kind) => `${kind}dependencies`)
const STANDARD_CRATES = new Set(["std", "core", "alloc", "proc_macro"])

interface Manifest {
  folder: string
  table: Json
}

type Dependencies = Map<string, string | undefined>

interface Library {
  name: string
  root: string
}

/** The roots that the package around a folder gives by path. */
export function declaredRoots(folder: string, workspace: Workspace): string[] {
  return workspace.memo(`cargo roots ${folder}`, () => {
    const [own] = manifestsAround(folder, workspace)
    if (!own) return []
    const targets = TARGET_TABLES.flatMap((kind) => asObjects(own.table[kind]))
    const paths = [...targets.map(({ path }) => path), valueAt(own.table, "package.build") ?? "build.rs"]
    return asStrings(paths).map((path) => joinPath(own.folder, path))
  })
}

/** The root of the project's library that code in a folder knows by this name. */
export function libraryNamed(name: string, folder: string, workspace: Workspace): string | undefined {
  const dependencies = dependenciesOf(folder, workspace)
  if (dependencies || STANDARD_CRATES.has(name)) return dependencies?.get(name)
  // Where no manifest says, the nearest of that name.
  const namesakes = librariesOf(workspace).get(name) ?? []
  const under = (each: string): Library[] => namesakes.filter(({ root }) => each === "" || root.startsWith(`${each}/`))
  return onlyItem(foldersUp(folder).map(under).find(isNonEmpty) ?? [])?.root
}

export function isDependency(name: string, folder: string, workspace: Workspace): boolean {
  return dependenciesOf(folder, workspace)?.has(name) === true
}

/** The root of each by its name in code, or nothing for one from a registry. Undefined outside a package. */
function dependenciesOf(folder: string, workspace: Workspace): Dependencies | undefined {
  return workspace.memo(`cargo dependencies ${folder}`, () => {
    const manifests = manifestsAround(folder, workspace)
    const [own] = manifests
    if (!own?.table.package) return undefined
    const [named] = asStrings(valueAt(own.table, "package.workspace"))
    const above = named === undefined ? manifests : manifestsAround(joinPath(own.folder, named), workspace)
    return readDependencies(own, above.find(({ table }) => table.workspace) ?? own, workspace)
  })
}

/** `top` is the root of the workspace. */
function readDependencies(own: Manifest, top: Manifest, workspace: Workspace): Dependencies {
  const roots: Dependencies = new Map()
  const platforms = [own.table, ...Object.values(asObject(own.table.target))]
  const tables = platforms.flatMap((platform) => DEPENDENCY_TABLES.map((kind) => asObject(asObject(platform)[kind])))
  for (const [key, written] of tables.flatMap(Object.entries)) {
    const isInherited = asObject(written).workspace === true
    const value = isInherited ? asObject(valueAt(top.table, "workspace.dependencies"))[key] : written
    const entry = typeof value === "string" ? { version: value } : asObject(value)
    const [renamed] = asStrings(entry.package)
    const home = folderIn(isInherited ? top : own, entry) ?? patchedFolder(renamed ?? key, entry, top, workspace)
    const library = home === undefined ? undefined : libraryIn(home, workspace)
    roots.set(renamed || !library ? inCode(key) : library.name, library?.root)
  }
  const library = libraryIn(own.folder, workspace)
  return library && !roots.has(library.name) ? roots.set(library.name, library.root) : roots
}

function folderIn({ folder }: Manifest, entry: unknown): string | undefined {
  return asStrings(asObject(entry).path).map((path) => joinPath(folder, path))[0]
}

/** A patch stands in for a package of its own source, if its version is one that the dependency allows. */
function patchedFolder(name: string, dependency: Json, top: Manifest, workspace: Workspace): string | undefined {
  const [source = "crates-io"] = asStrings([dependency.git, dependency.registry])
  const tables = Object.entries(asObject(top.table.patch)).filter(([key]) => canonical(key) === canonical(source))
  const patches = tables.flatMap(([, table]) => Object.entries(asObject(table)))
  return firstOf(patches, ([key, patch]) => {
    const folder = (asObject(patch).package ?? key) === name ? folderIn(top, patch) : undefined
    if (folder === undefined) return undefined
    const version = valueAt(readToml(joinPath(folder, "Cargo.toml"), workspace), "package.version")
    return allows(dependency.version, version) ? folder : undefined
  })
}

const canonical = (source: string): string => source.replace(/(\.git)?\/?$/, "").toLowerCase()

/** Cargo's `1.2, <1.5` is npm's `^1.2 <1.5`. */
function allows(requirement: unknown, version: unknown): boolean {
  if (typeof requirement !== "string" || typeof version !== "string") return true
  const comparisons = requirement.split(",").map((each) => each.trim().replace(/^(?=\d[^*]*$)/, "^"))
  return Bun.semver.satisfies(version, comparisons.join(" "))
}

function librariesOf(workspace: Workspace): Map<string, Library[]> {
  return workspace.memo("cargo libraries", () => {
    const libraries = workspace.named("Cargo.toml").flatMap((path) => libraryIn(folderOf(path), workspace) ?? [])
    return Map.groupBy(libraries, ({ name }) => name)
  })
}

function libraryIn(folder: string, workspace: Workspace): Library | undefined {
  const table = readToml(joinPath(folder, "Cargo.toml"), workspace)
  const [name] = asStrings(valueAt(table, "lib.name") ?? valueAt(table, "package.name"))
  const [path = "src/lib.rs"] = asStrings(valueAt(table, "lib.path"))
  return name === undefined ? undefined : { name: inCode(name), root: joinPath(folder, path) }
}

function manifestsAround(from: string, workspace: Workspace): Manifest[] {
  return [...foldersUp(from)].flatMap((folder) => {
    const table = readToml(joinPath(folder, "Cargo.toml"), workspace)
    return table ? { folder, table } : []
  })
}

const inCode = (name: string): string => name.replaceAll("-", "_")
