// What Cargo.toml says: which files are the roots of crates, and which crate a dependency's name stands for.
import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asObjects, asStrings, type Json, readToml, valueAt } from "../manifests"

const TARGET_TABLES = ["lib", "bin", "example", "test", "bench"]
const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"]

interface Manifest {
  folder: string
  table: Json
}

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
  const dependencies = workspace.memo(`cargo dependencies ${folder}`, () => dependenciesOf(folder, workspace))
  if (dependencies.has(name)) return dependencies.get(name)
  // Where no manifest says, the nearest of that name.
  const namesakes = librariesOf(workspace).get(name) ?? []
  return firstOf(foldersUp(folder), (each) => namesakes.find(({ root }) => each === "" || root.startsWith(`${each}/`)))
    ?.root
}

/** The root of each by its name in code, or nothing for one from a registry. */
function dependenciesOf(folder: string, workspace: Workspace): Map<string, string | undefined> {
  const manifests = manifestsAround(folder, workspace)
  const [own] = manifests
  const roots = new Map<string, string | undefined>()
  if (!own) return roots
  const top = manifests.find(({ table }) => table.workspace) ?? own
  const platforms = [own.table, ...Object.values(asObject(own.table.target))]
  const tables = platforms.flatMap((platform) => DEPENDENCY_TABLES.map((kind) => asObject(asObject(platform)[kind])))
  for (const [key, written] of tables.flatMap(Object.entries)) {
    const isInherited = asObject(written).workspace === true
    const entry = asObject(isInherited ? asObject(valueAt(top.table, "workspace.dependencies"))[key] : written)
    const [renamed] = asStrings(entry.package)
    const home = folderIn(isInherited ? top : own, entry) ?? patchedFolder(renamed ?? key, top)
    const library = home === undefined ? undefined : libraryIn(home, workspace)
    roots.set(renamed || !library ? inCode(key) : library.name, library?.root)
  }
  const library = libraryIn(own.folder, workspace)
  return library && !roots.has(library.name) ? roots.set(library.name, library.root) : roots
}

function folderIn({ folder }: Manifest, entry: unknown): string | undefined {
  return asStrings(asObject(entry).path).map((path) => joinPath(folder, path))[0]
}

function patchedFolder(name: string, top: Manifest): string | undefined {
  return firstOf(Object.values(asObject(top.table.patch)), (patches) => folderIn(top, asObject(patches)[name]))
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
