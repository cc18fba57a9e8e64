// Which tsconfig or jsconfig governs a file, and what it says about module names. As in an editor, that is the nearest
// one that includes the file, itself or through the projects that it refers to. A nearer one with aliases still wins: a
// package's tests are often left out of its config, and run with its aliases all the same.
import { firstOf } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asObjects, asStrings, type Json, readJson } from "../manifests"
import { isRelative, packageIn, splitPackage } from "./manifests"
import { exportedPaths } from "./subpaths"
import { localPackage } from "./workspaces"

/** With all that it extends, and every path relative to the project. */
export interface Config {
  path: string
  /** The paths of the configs that it refers to. They are not inherited. */
  references: string[]
  baseUrl?: string
  paths?: Json
  /** The folder of the file that gave `paths`. */
  pathsBase?: string
  outDir?: string
  declarationDir?: string
  rootDir?: string
  rootDirs?: string[]
  module?: string
  moduleResolution?: string
  moduleSuffixes?: string[]
  customConditions?: string[]
  allowJs?: boolean
  checkJs?: boolean
  composite?: boolean
  files?: string[]
  include?: string[]
  exclude?: string[]
}

const NAMES = ["tsconfig.json", "jsconfig.json"]
/** How many files one config may be made of. */
const MAX_EXTENDED = 64
const CONFIG_DIR = /^\$\{configDir\}/
const EXTENDS_CONDITIONS = new Set(["require", "types", "node", "default"])

/** The one that includes a file. If none does, the nearest and those that it refers to, which must then agree. */
export function configsFor(file: string, workspace: Workspace): Config[] {
  return workspace.memo(`tsconfig for ${file}`, () => {
    let nearest: Config[] | undefined
    for (const folder of foldersUp(folderOf(file))) {
      const tried: Config[] = []
      for (const config of projectsIn(folder, workspace)) {
        if (includes(config, file, workspace))
          return nearest?.some(hasAliases) ? nearest : [ownerFrom(config, file, workspace)]
        if (tried.length === 0 || folderOf(config.path) === folder) tried.push(config)
      }
      if (tried.length > 0) nearest ??= tried
    }
    return nearest ?? []
  })
}

const hasAliases = ({ paths, baseUrl }: Config): boolean => paths !== undefined || baseUrl !== undefined

/** A project leaves a file to one that it refers to. Only those above the file are asked, to spare its siblings. */
function ownerFrom(config: Config, file: string, workspace: Workspace): Config {
  const above = config.references.filter((path) => foldersUp(folderOf(file)).some((each) => each === folderOf(path)))
  const referred = above.flatMap((path) => configAt(path, workspace) ?? [])
  return referred.find((each) => includes(each, file, workspace)) ?? config
}

/** A path that is written in a config in `folder`. `${configDir}` is the folder of the one that is finally used. */
export function pathIn(folder: string, written: string, { path }: Config): string {
  const slashed = written.replaceAll("\\", "/")
  return CONFIG_DIR.test(slashed)
    ? joinPath(folderOf(path), slashed.replace(CONFIG_DIR, "."))
    : joinPath(folder, slashed)
}

function* projectsIn(folder: string, workspace: Workspace): Generator<Config> {
  const paths = new Set(NAMES.map((name) => joinPath(folder, name)))
  for (const path of paths) {
    const config = configAt(path, workspace)
    if (!config) continue
    yield config
    for (const reference of config.references) paths.add(reference)
  }
}

function includes(config: Config, file: string, workspace: Workspace): boolean {
  const { path, files, outDir, declarationDir, allowJs = config.checkJs } = config
  const { include = files ? [] : [folderOf(path)], exclude = asStrings([outDir, declarationDir]) } = config
  if (files?.includes(file)) return true
  if (!allowJs && /\.[cm]?jsx?$/.test(file)) return false
  const globs = workspace.memo("tsconfig globs", () => new Map<string, Bun.Glob>())
  const matches = (pattern: string): boolean => globs.getOrInsertComputed(pattern, globOf).match(file)
  const matchesFolder = (pattern: string): boolean => matches(joinPath(pattern, "**"))
  const isIncluded = include.some((each) => matches(each) || (!/[*?]/.test(baseName(each)) && matchesFolder(each)))
  return isIncluded && !exclude.some((each) => matches(each) || matchesFolder(each))
}

/** Only `*`, `**` and `?` are wildcards. */
const globOf = (pattern: string): Bun.Glob => new Bun.Glob(pattern.replace(/[[\]{}!]/g, "\\$&"))

export function configAt(path: string, workspace: Workspace): Config | undefined {
  return workspace.memo(`tsconfig ${path}`, () => {
    const json = readJson(path, workspace)
    if (!json) return undefined
    const config: Config = { path, references: [] }
    config.references = asStrings(asObjects(json.references).map(({ path }) => path)).map((written) =>
      joinPath(pathIn(folderOf(path), written, config), written.endsWith(".json") ? "" : "tsconfig.json"),
    )
    for (const file of layersOf(path, workspace)) applyFile(config, file, workspace)
    if (baseName(path) === "jsconfig.json") config.allowJs ??= true
    return config
  })
}

/** A config and all that it extends, each before those that override it. */
function layersOf(path: string, workspace: Workspace): string[] {
  const strongestFirst = new Set<string>()
  const add = (file: string | undefined): void => {
    if (file === undefined || strongestFirst.has(file) || strongestFirst.size === MAX_EXTENDED) return
    strongestFirst.add(file)
    for (const base of asStrings(readJson(file, workspace)?.extends).reverse())
      add(extendedConfig(base.replaceAll("\\", "/"), folderOf(file), workspace))
  }
  add(path)
  return [...strongestFirst].reverse()
}

/** An option that is `null` takes back what was inherited. */
function applyFile(config: Config, path: string, workspace: Workspace): void {
  const json = readJson(path, workspace) ?? {}
  const options = asObject(json.compilerOptions)
  const folder = folderOf(path)
  const pathsOf = (value: unknown): string[] => asStrings(value).map((written) => pathIn(folder, written, config))
  for (const key of ["files", "include", "exclude"] as const) if (json[key]) config[key] = pathsOf(json[key])
  for (const key of ["baseUrl", "outDir", "declarationDir", "rootDir"] as const)
    if (key in options) [config[key]] = pathsOf(options[key])
  for (const key of ["moduleSuffixes", "customConditions"] as const)
    if (key in options) config[key] = asStrings(options[key])
  for (const key of ["module", "moduleResolution"] as const)
    if (key in options) config[key] = asStrings(options[key])[0]?.toLowerCase()
  for (const key of ["allowJs", "checkJs", "composite"] as const)
    if (key in options) config[key] = options[key] === true
  if ("rootDirs" in options) config.rootDirs = pathsOf(options.rootDirs)
  if ("paths" in options) Object.assign(config, { paths: asObject(options.paths), pathsBase: folder })
}

function extendedConfig(specifier: string, folder: string, workspace: Workspace): string | undefined {
  const paths = isRelative(specifier) ? [joinPath(folder, specifier)] : inPackage(specifier, folder, workspace)
  return firstOf(paths, (path) =>
    [path, `${path}.json`, joinPath(path, "tsconfig.json")].find(
      (candidate) => /\.jsonc?$/.test(candidate) && workspace.exists(candidate),
    ),
  )
}

function inPackage(specifier: string, from: string, workspace: Workspace): string[] {
  const [name, subpath] = splitPackage(specifier)
  const root = localPackage(name, from, workspace)
  if (root === undefined) return []
  const { exports, tsconfig } = packageIn(root, workspace) ?? {}
  const named = subpath === "." ? asStrings(tsconfig) : []
  return [...exportedPaths(exports, subpath, EXTENDS_CONDITIONS), ...named, subpath].map((path) => joinPath(root, path))
}
