import { parse } from "jsonc-parser"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"

/** Manifests are the user's to get wrong, so nothing is assumed of their shape. */
export type Json = { [key: string]: unknown }

/** What a tsconfig or jsconfig says about module names, with every path relative to the project. */
export interface CompilerOptions {
  baseUrl?: string
  paths?: Json
  /** The folder of the file that gave `paths`. */
  pathsBase?: string
  outDir?: string
  rootDir?: string
}

const MAX_EXTENDS = 8

export const asObject = (value: unknown): Json =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Json) : {}
export const asStrings = (value: unknown): string[] => [value].flat().filter((item) => typeof item === "string")

export function packageIn(folder: string, workspace: Workspace): Json | undefined {
  return readJson(joinPath(folder, "package.json"), workspace)
}

/** The options of the nearest config, then those of the configs that it refers to. */
export function compilerOptionsFor(folder: string, workspace: Workspace): CompilerOptions[] {
  return workspace.memo(`tsconfig for ${folder}`, () => {
    for (const name of ["tsconfig.json", "jsconfig.json"]) {
      const path = joinPath(folder, name)
      const config = readJson(path, workspace)
      if (!config) continue
      const references = [config.references].flat().flatMap((reference) => asStrings(asObject(reference).path))
      const siblings = references.filter((other) => other.endsWith(".json")).map((other) => joinPath(folder, other))
      return [path, ...siblings].map((each) => readOptions(each, workspace, 0))
    }
    return folder === "" ? [] : compilerOptionsFor(folderOf(folder), workspace)
  })
}

/** The folder of the project's own package of this name, as seen from `from`. A registry's package has none. */
export function localPackage(name: string, from: string, workspace: Workspace): string | undefined {
  for (const folder of foldersUp(from)) {
    const manifest = packageIn(folder, workspace) ?? {}
    if (manifest.name === name) return folder
    const range = asObject(manifest.dependencies)[name] ?? asObject(manifest.devDependencies)[name]
    const linked = asStrings(range)[0]?.match(/^(?:file|link|portal):(.+)/)?.[1]
    const found = linked ? joinPath(folder, linked) : workspacesOf(folder, workspace).get(name)
    if (found !== undefined) return found
  }
  return undefined
}

/** `@scope/name/sub/path` as the package's name and `./sub/path`. */
export function splitPackage(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split("/")
  const length = specifier.startsWith("@") ? 2 : 1
  return [parts.slice(0, length).join("/"), [".", ...parts.slice(length)].join("/")]
}

function workspacesOf(root: string, workspace: Workspace): Map<string, string> {
  return workspace.memo(`workspaces of ${root}`, () => {
    const globs = workspacePatterns(root, workspace).map(
      (pattern) => new Bun.Glob(joinPath(root, pattern, "package.json")),
    )
    const paths = globs.length > 0 ? workspace.named("package.json") : []
    const folders = paths.filter((path) => globs.some((glob) => glob.match(path))).map(folderOf)
    return new Map(
      folders.flatMap((folder) => asStrings(packageIn(folder, workspace)?.name).map((name) => [name, folder] as const)),
    )
  })
}

function workspacePatterns(root: string, workspace: Workspace): string[] {
  const declared = packageIn(root, workspace)?.workspaces
  const pnpm = workspace.manifest(joinPath(root, "pnpm-workspace.yaml")) ?? ""
  return [
    ...asStrings(declared),
    ...asStrings(asObject(declared).packages),
    ...asStrings(readJson(joinPath(root, "lerna.json"), workspace)?.packages),
    ...asStrings(asObject(parseYaml(pnpm)).packages),
  ].filter((pattern) => !pattern.startsWith("!"))
}

function parseYaml(text: string): unknown {
  try {
    return Bun.YAML.parse(text)
  } catch {
    return undefined // a manifest in the middle of an edit names no packages
  }
}

function readOptions(path: string, workspace: Workspace, depth: number): CompilerOptions {
  const config = readJson(path, workspace)
  if (!config || depth > MAX_EXTENDS) return {}
  const folder = folderOf(path)
  const options: CompilerOptions = {}
  for (const base of asStrings(config.extends)) {
    const found = extendedConfig(base, folder, workspace)
    if (found) Object.assign(options, readOptions(found, workspace, depth + 1))
  }
  const own = asObject(config.compilerOptions)
  for (const key of ["baseUrl", "outDir", "rootDir"] as const)
    for (const value of asStrings(own[key])) options[key] = joinPath(folder, value)
  return own.paths ? { ...options, paths: asObject(own.paths), pathsBase: folder } : options
}

function extendedConfig(specifier: string, folder: string, workspace: Workspace): string | undefined {
  const [name, subpath] = splitPackage(specifier)
  const root = specifier.startsWith(".") ? folder : localPackage(name, folder, workspace)
  if (root === undefined) return undefined
  const path = joinPath(root, specifier.startsWith(".") ? specifier : subpath)
  const candidates = [path, `${path}.json`, joinPath(path, "tsconfig.json")]
  return candidates.find((candidate) => candidate.endsWith(".json") && workspace.exists(candidate))
}

function readJson(path: string, workspace: Workspace): Json | undefined {
  return workspace.memo(`json ${path}`, () => {
    const text = workspace.manifest(path)
    return text === undefined ? undefined : asObject(parse(text))
  })
}
