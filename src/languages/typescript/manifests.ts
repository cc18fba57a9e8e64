// The project's own packages, as npm, Yarn, pnpm and Bun link them into `node_modules`.
import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asStrings, checkJson, type Json, readJson, readYaml, valueAt } from "../manifests"
import { BUNDLER_CONFIG } from "./bundlers"

/** A tsconfig may extend a JSON file of any name. */
export const MANIFESTS = new RegExp(`\\.jsonc?$|(^|/)(pnpm-workspace\\.yaml|${BUNDLER_CONFIG})$`)

const JSON_MANIFEST = /^(package|lerna|deno|import_map|[jt]sconfig.*|.*\.[jt]sconfig)\.jsonc?$/
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"]
const LINKED_FOLDER = /^(?:(?:file|link|portal):|workspace:(?=\.))(.+)/
const ALIASED_PACKAGE = /^(?:workspace|npm):(@?[^@]+)@/

export function checkManifest(text: string, name: string): void {
  const isBaseConfig = name.endsWith(".json") && text.includes('"compilerOptions"')
  if (isBaseConfig || JSON_MANIFEST.test(name)) checkJson(text)
  else if (name.endsWith(".yaml")) Bun.YAML.parse(text)
}

export function packageIn(folder: string, workspace: Workspace): Json | undefined {
  return readJson(joinPath(folder, "package.json"), workspace)
}

/** The folder of the nearest package.json. */
export function packageAround(folder: string, workspace: Workspace): string | undefined {
  return foldersUp(folder).find((each) => packageIn(each, workspace))
}

/** The version, folder or other package that a manifest asks for under this name. */
export function rangeOf(name: string, manifest: Json | undefined): string | undefined {
  return firstOf(DEPENDENCY_FIELDS, (field) => asStrings(asObject(manifest?.[field])[name])[0])
}

/** The folder of the project's own package of this name, as seen from `from`. A registry's package has none. */
export function localPackage(name: string, from: string, workspace: Workspace): string | undefined {
  let range: string | undefined
  for (const folder of foldersUp(from)) {
    const manifest = packageIn(folder, workspace)
    if (range === undefined && manifest?.name === name) return folder
    range ??= rangeOf(name, manifest)
    const linked = range?.match(LINKED_FOLDER)?.[1]
    if (linked) return joinPath(folder, linked)
    const member = workspacesOf(folder, workspace).get(range?.match(ALIASED_PACKAGE)?.[1] ?? name)
    if (member !== undefined) return isLinked(range, packageIn(member, workspace)) ? member : undefined
  }
  return undefined
}

/** A member of the workspace whose version is out of the range is fetched from the registry instead. */
function isLinked(range: string | undefined, member: Json | undefined): boolean {
  if (range?.startsWith("npm:")) return false
  const [version] = asStrings(member?.version)
  const isComparable = version !== undefined && /^[1-9]|^0\.[1-9]/.test(version) && /^[\^~]?\d/.test(range ?? "")
  return !isComparable || range === undefined || Bun.semver.satisfies(version.replace(/-.*/, ""), range)
}

/** `@scope/name/sub/path` as the package's name and `./sub/path`. */
export function splitPackage(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split("/")
  const length = specifier.startsWith("@") ? 2 : 1
  return [parts.slice(0, length).join("/"), [".", ...parts.slice(length)].join("/")]
}

function workspacesOf(root: string, workspace: Workspace): Map<string, string> {
  return workspace.memo(`workspaces of ${root}`, () => {
    const folders = membersOf(root, workspacePatterns(root, workspace), "package.json", workspace)
    return new Map(
      folders.flatMap((folder) => asStrings(packageIn(folder, workspace)?.name).map((name) => [name, folder] as const)),
    )
  })
}

/** The folders that hold a `manifest` and match the patterns, of which those after a `!` exclude. */
export function membersOf(root: string, patterns: string[], manifest: string, workspace: Workspace): string[] {
  if (patterns.length === 0) return []
  const globOf = (pattern: string): Bun.Glob => new Bun.Glob(joinPath(root, pattern.replace(/^!/, ""), manifest))
  const included = patterns.filter((pattern) => !pattern.startsWith("!")).map(globOf)
  const excluded = patterns.filter((pattern) => pattern.startsWith("!")).map(globOf)
  return workspace
    .named(manifest)
    .filter((path) => included.some((glob) => glob.match(path)) && !excluded.some((glob) => glob.match(path)))
    .map(folderOf)
}

function workspacePatterns(root: string, workspace: Workspace): string[] {
  const declared = packageIn(root, workspace)?.workspaces
  return [
    ...asStrings(declared),
    ...asStrings(valueAt(declared, "packages")),
    ...asStrings(readJson(joinPath(root, "lerna.json"), workspace)?.packages),
    ...asStrings(readYaml(joinPath(root, "pnpm-workspace.yaml"), workspace)?.packages),
  ]
}
