// The project's own packages, as npm, Yarn, pnpm and Bun link them into `node_modules`. `"shop": "workspace:*"` is
// always the member of that name. `"shop": "^1.0.0"` may as well be an older release from the registry.
import { builtinModules } from "node:module"
import { posix } from "node:path"
import { firstOf, onlyItem } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asStrings, type Json, readJson, readYaml, valueAt } from "../manifests"
import { dependencyIn, packageAround, packageIn, rangeOf } from "./manifests"

/** Bun lists as its own two packages that Node takes from the registry. */
const NODE_MODULES = new Set(builtinModules).difference(new Set(["ws", "undici"]))
const LINKED_FOLDER = /^(?:(?:file|link|portal):|(?:workspace:)?(?=\.))(.+)/
const ALIASED_MEMBER = /^workspace:(@?[^@]+)@/
/** Not a tag, a URL or a repository. */
const VERSION_RANGE = /^(?:[\^~<>=\s]*v?[\d*x][^/:]*)?$/

/** A package.json that asks for a package. */
interface Dependent {
  folder: string
  range: string
}

/** The folder of the project's own package of this name, as seen from `from`. A registry's package has none. */
export function localPackage(name: string, from: string, workspace: Workspace): string | undefined {
  const scope = packageAround(from, workspace) ?? from
  return workspace.memo(`package ${name} from ${scope}`, () => packageFrom(scope, name, workspace))
}

function packageFrom(scope: string, name: string, workspace: Workspace): string | undefined {
  for (const folder of foldersUp(scope)) {
    const manifest = packageIn(folder, workspace)
    const range = rangeOf(name, manifest)
    const refersToItself = manifest?.name === name && folder === scope && manifest.exports != null
    if (range !== undefined && !refersToItself) return dependency(name, { folder, range }, workspace)
    // What no manifest asks for may still be linked at the root, or be mapped by a test runner.
    const found = manifest?.name === name ? folder : membersByName(folder, workspace).get(name)
    if (found !== undefined) return NODE_MODULES.has(name) ? undefined : found
  }
  return undefined
}

function dependency(name: string, { folder, range: written }: Dependent, workspace: Workspace): string | undefined {
  const root = foldersUp(folder).find((each) => membersByName(each, workspace).size > 0)
  const isMember = root !== undefined && isMemberOf(root, folder, workspace)
  const override = isMember ? overrideOf(name, root, workspace) : undefined
  const range =
    override ?? (isMember && written.startsWith("catalog:") ? listed(name, written, root, workspace) : written)
  const linked = range?.match(LINKED_FOLDER)?.[1]
  if (linked) return joinPath(override && root !== undefined ? root : folder, linked)
  if (range?.startsWith("workspace:")) return requiredMember(name, range, root, workspace)
  if (range === undefined || !isMember) return undefined
  const member = membersByName(root, workspace).get(name)
  if (member === undefined) return undefined
  const versions = range.replace(`npm:${name}@`, "").replace(/^npm:/, "")
  const fits = member !== root && satisfies(packageIn(member, workspace), versions)
  const isLinked = isLinkedInLock(name, folder, root, workspace) ?? fits
  return isLinked ? member : undefined
}

function requiredMember(
  name: string,
  range: string,
  root: string | undefined,
  workspace: Workspace,
): string | undefined {
  const wanted = range.match(ALIASED_MEMBER)?.[1] ?? name
  // Rush, for one, lists its members elsewhere.
  if (root === undefined) return onlyItem(packagesByName(workspace).get(wanted) ?? [])
  const byYarnPath = joinPath(root, range.slice("workspace:".length))
  return membersByName(root, workspace).get(wanted) ?? (packageIn(byYarnPath, workspace) && byYarnPath)
}

function isMemberOf(root: string, folder: string, workspace: Workspace): boolean {
  return folder === root || memberFolders(root, workspace).has(folder)
}

/** What the root puts in the place of every dependency of a name. */
function overrideOf(name: string, root: string, workspace: Workspace): string | undefined {
  const manifest = packageIn(root, workspace)
  const tables = [
    pnpmWorkspace(root, workspace)?.overrides,
    valueAt(manifest, "pnpm.overrides"),
    manifest?.resolutions,
    manifest?.overrides,
  ]
  const [override] = tables.flatMap((table) => asStrings(asObject(table)[name]))
  return override && /^(\$|catalog:)/.test(override) ? undefined : override
}

/** The range that `catalog:` or `catalog:NAME` stands for. */
function listed(name: string, written: string, root: string, workspace: Workspace): string | undefined {
  const catalog = written.slice("catalog:".length).trim() || "default"
  const manifest = packageIn(root, workspace)
  const yarn = readYaml(joinPath(root, ".yarnrc.yml"), workspace)
  const holders = [pnpmWorkspace(root, workspace), yarn, manifest?.workspaces, manifest].map(asObject)
  return firstOf(holders, (holder) => {
    const table = asObject(holder.catalogs)[catalog] ?? (catalog === "default" ? holder.catalog : undefined)
    return asStrings(asObject(table)[name])[0]
  })
}

/** Whether pnpm links a plain range depends on its version and on `.npmrc`, which is not read. Its lock knows. */
function isLinkedInLock(name: string, folder: string, root: string, workspace: Workspace): boolean | undefined {
  const importers = lockedImporters(joinPath(root, "pnpm-lock.yaml"), workspace)
  const entry = dependencyIn(importers[posix.relative(`/${root}`, `/${folder}`) || "."], name)
  const [version] = asStrings(asObject(entry).version ?? entry)
  if (version !== undefined) return /^(link|file):/.test(version)
  return pnpmWorkspace(root, workspace)?.linkWorkspacePackages === false ? false : undefined
}

/** Only this part of the file is parsed, which is a small one. Another before it may lock pnpm's own plugins. */
function lockedImporters(path: string, workspace: Workspace): Json {
  return workspace.memo(`importers in ${path}`, () => {
    const parts = workspace.manifest(path)?.split(/^(?=[\w-])/m) ?? []
    try {
      return asObject(
        valueAt(Bun.YAML.parse(parts.findLast((part) => part.startsWith("importers:")) ?? ""), "importers"),
      )
    } catch {
      return {} // it is in the middle of a merge
    }
  })
}

function satisfies(member: Json | undefined, range: string): boolean {
  if (!VERSION_RANGE.test(range)) return false
  const [version] = asStrings(member?.version)
  if (version === undefined || range === "" || range === "*") return true
  return Bun.semver.satisfies(version, range)
}

/** Those of the workspace whose root is this folder, with the root's own package. */
function membersByName(root: string, workspace: Workspace): Map<string, string> {
  return workspace.memo(`workspaces of ${root}`, () => {
    const members = memberFolders(root, workspace)
    const folders = members.size > 0 ? [root, ...members] : []
    return new Map(folders.flatMap((folder) => namesOf(folder, workspace).map((name) => [name, folder] as const)))
  })
}

function packagesByName(workspace: Workspace): Map<string | undefined, string[]> {
  return workspace.memo("packages by name", () =>
    Map.groupBy(workspace.named("package.json").map(folderOf), (folder) => namesOf(folder, workspace)[0]),
  )
}

const namesOf = (folder: string, workspace: Workspace): string[] => asStrings(packageIn(folder, workspace)?.name)

function memberFolders(root: string, workspace: Workspace): Set<string> {
  return workspace.memo(`members of ${root}`, () => {
    const declared = packageIn(root, workspace)?.workspaces
    const patterns = [
      ...asStrings(declared),
      ...asStrings(valueAt(declared, "packages")),
      ...asStrings(readJson(joinPath(root, "lerna.json"), workspace)?.packages),
      ...asStrings(pnpmWorkspace(root, workspace)?.packages),
    ]
    return new Set(foldersMatching(root, patterns, "package.json", workspace))
  })
}

/** The folders that hold a `manifest` and match the patterns, of which those after a `!` exclude. */
export function foldersMatching(root: string, patterns: string[], manifest: string, workspace: Workspace): string[] {
  if (patterns.length === 0) return []
  const globOf = (pattern: string): Bun.Glob => new Bun.Glob(joinPath(root, pattern.replace(/^!/, ""), manifest))
  const included = patterns.filter((pattern) => !pattern.startsWith("!")).map(globOf)
  const excluded = patterns.filter((pattern) => pattern.startsWith("!")).map(globOf)
  return workspace
    .named(manifest)
    .filter((path) => included.some((glob) => glob.match(path)) && !excluded.some((glob) => glob.match(path)))
    .map(folderOf)
}

const pnpmWorkspace = (root: string, workspace: Workspace): Json | undefined =>
  readYaml(joinPath(root, "pnpm-workspace.yaml"), workspace)
