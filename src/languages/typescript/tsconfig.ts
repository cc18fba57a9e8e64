// Which tsconfig or jsconfig governs a file, and what it says about module names. As in an editor, that is the nearest
// one that includes the file, itself or through the projects that it refers to. A nearer one with aliases still wins: a
// package's tests are often left out of its config, and run with its aliases all the same.
import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asObjects, asStrings, type Json, readJson } from "../manifests"
import { localPackage, splitPackage } from "./manifests"

/** With all that it extends, and every path relative to the project. */
export interface Config {
  path: string
  baseUrl?: string
  paths?: Json
  /** The folder of the file that gave `paths`. */
  pathsBase?: string
  outDir?: string
  rootDir?: string
  rootDirs?: string[]
  module?: string
  moduleSuffixes?: string[]
  customConditions?: string[]
  files?: string[]
  include?: string[]
  exclude?: string[]
}

const MAX_EXTENDS = 8
const CONFIG_DIR = /^\$\{configDir\}/

/** The one that includes a file. If none does, the nearest and those that it refers to, which must then agree. */
export function configsFor(file: string, workspace: Workspace): Config[] {
  return workspace.memo(`tsconfig for ${file}`, () => {
    let nearest: Config[] | undefined
    for (const folder of foldersUp(folderOf(file))) {
      const tried: Config[] = []
      for (const config of projectsFrom(configIn(folder, workspace), workspace)) {
        if (includes(config, file, workspace)) return nearest?.some(({ paths }) => paths) ? nearest : [config]
        if (tried.length === 0 || folderOf(config.path) === folder) tried.push(config)
      }
      if (tried.length > 0) nearest ??= tried
    }
    return nearest ?? []
  })
}

export function configIn(folder: string, workspace: Workspace): Config | undefined {
  return firstOf(["tsconfig.json", "jsconfig.json"], (name) => configAt(joinPath(folder, name), workspace))
}

/** A path that is written in a config in `folder`. `${configDir}` is the folder of the one that is finally used. */
export function pathIn(folder: string, written: string, { path }: Config): string {
  return CONFIG_DIR.test(written)
    ? joinPath(folderOf(path), written.replace(CONFIG_DIR, "."))
    : joinPath(folder, written)
}

function* projectsFrom(first: Config | undefined, workspace: Workspace): Generator<Config> {
  const paths = new Set(first && [first.path])
  for (const path of paths) {
    const config = configAt(path, workspace)
    if (config) yield config
    for (const reference of asObjects(readJson(path, workspace)?.references).flatMap(({ path }) => asStrings(path))) {
      paths.add(joinPath(folderOf(path), reference, reference.endsWith(".json") ? "" : "tsconfig.json"))
    }
  }
}

function includes(config: Config, file: string, workspace: Workspace): boolean {
  const { path, files, include = files ? [] : [folderOf(path)], exclude = [] } = config
  const globs = workspace.memo("tsconfig globs", () => new Map<string, Bun.Glob>())
  const matches = (pattern: string): boolean =>
    [pattern, joinPath(pattern, "**")].some((each) => globs.getOrInsertComputed(each, globOf).match(file))
  return files?.includes(file) || (include.some(matches) && !exclude.some(matches))
}

/** Only `*`, `**` and `?` are wildcards. */
const globOf = (pattern: string): Bun.Glob => new Bun.Glob(pattern.replace(/[[\]{}!]/g, "\\$&"))

function configAt(path: string, workspace: Workspace): Config | undefined {
  return workspace.memo(`tsconfig ${path}`, () => {
    if (!readJson(path, workspace)) return undefined
    const config: Config = { path }
    applyFile(config, path, workspace, [])
    return config
  })
}

function applyFile(config: Config, path: string, workspace: Workspace, extending: string[]): void {
  const json = readJson(path, workspace)
  if (!json || extending.includes(path) || extending.length > MAX_EXTENDS) return
  const folder = folderOf(path)
  for (const base of asStrings(json.extends)) {
    const found = extendedConfig(base, folder, workspace)
    if (found) applyFile(config, found, workspace, [...extending, path])
  }
  const options = asObject(json.compilerOptions)
  const pathsOf = (value: unknown): string[] => asStrings(value).map((written) => pathIn(folder, written, config))
  for (const key of ["files", "include", "exclude"] as const) if (key in json) config[key] = pathsOf(json[key])
  for (const key of ["baseUrl", "outDir", "rootDir"] as const) if (key in options) [config[key]] = pathsOf(options[key])
  for (const key of ["moduleSuffixes", "customConditions"] as const)
    if (key in options) config[key] = asStrings(options[key])
  if ("rootDirs" in options) config.rootDirs = pathsOf(options.rootDirs)
  if ("module" in options) config.module = asStrings(options.module)[0]?.toLowerCase()
  if ("paths" in options) Object.assign(config, { paths: asObject(options.paths), pathsBase: folder })
}

function extendedConfig(specifier: string, folder: string, workspace: Workspace): string | undefined {
  const [name, subpath] = splitPackage(specifier)
  const root = specifier.startsWith(".") ? folder : localPackage(name, folder, workspace)
  if (root === undefined) return undefined
  const path = joinPath(root, specifier.startsWith(".") ? specifier : subpath)
  const candidates = [path, `${path}.json`, joinPath(path, "tsconfig.json")]
  return candidates.find((candidate) => candidate.endsWith(".json") && workspace.exists(candidate))
}
