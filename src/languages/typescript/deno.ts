// Deno's import maps and workspaces. In a map, a key that ends in a slash stands for every name under it.
import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asStrings, type Json, readJson, valueAt } from "../manifests"
import { splitPackage } from "./manifests"
import { foldersMatching } from "./workspaces"

const CONFIGS = ["deno.json", "deno.jsonc"]
const FROM_JSR = /^jsr:\/?(@[^/]+\/[^/@]+)(?:@([^/]*))?(.*)/

interface Project {
  folder: string
  config: Json
}

/** The configs that hold in a folder: the nearest, and the root of the workspace if that is a member of one. */
function projectsFor(from: string, workspace: Workspace): Project[] {
  const [own, ...above] = [...foldersUp(from)].flatMap((folder) => projectIn(folder, workspace) ?? [])
  const root = above.find((each) => own && membersOf(each.folder, workspace).includes(own.folder))
  return [own ?? [], root ?? []].flat()
}

/** The path that a bare specifier stands for in a folder. */
export function denoPath(specifier: string, from: string, workspace: Workspace): string | undefined {
  if (CONFIGS.every((name) => workspace.named(name).length === 0)) return undefined
  const projects = projectsFor(from, workspace)
  const target = firstOf(projects, (project) => mappedIn(project, specifier, from, workspace))
  if (target && /^\.{0,2}\//.test(target.text)) return joinPath(target.base, `./${target.text}`)
  const [, name, range, rest = ""] = FROM_JSR.exec(target?.text ?? specifier) ?? []
  const root = projects.at(-1)
  if (!root || (target && name === undefined)) return undefined
  return memberExport(name === undefined ? specifier : name + rest, range, root, workspace)
}

function projectIn(folder: string, workspace: Workspace): Project | undefined {
  const config = firstOf(CONFIGS, (name) => readJson(joinPath(folder, name), workspace))
  return config && { folder, config }
}

/** `importMap` counts only in a config that has no map of its own. */
function mappedIn(
  { folder, config }: Project,
  specifier: string,
  from: string,
  workspace: Workspace,
): { text: string; base: string } | undefined {
  const [written] = config.imports || config.scopes ? [] : asStrings(config.importMap)
  const mapFile = written && /\.jsonc?$/.test(written) ? joinPath(folder, written) : undefined
  const map = mapFile ? (readJson(mapFile, workspace) ?? {}) : config
  const base = mapFile ? folderOf(mapFile) : folder
  const text = firstOf(tablesFor(from, map, base), (table) => mapped(specifier, table))
  return text === undefined ? undefined : { text, base }
}

/** The scopes that hold the importer, narrowest first, and then the imports of the whole. */
function tablesFor(from: string, map: Json, base: string): Json[] {
  const holds = (scope: string): boolean =>
    scope.endsWith("/") && `/${from}/`.startsWith(`${joinPath("/", base, scope)}/`)
  const scopes = Object.entries(asObject(map.scopes)).filter(([scope]) => holds(scope))
  scopes.sort(([one], [other]) => other.length - one.length)
  return [...scopes.map(([, table]) => asObject(table)), asObject(map.imports)]
}

function mapped(specifier: string, table: Json): string | undefined {
  const [best] = Object.entries(table)
    .flatMap(([key, value]) => asStrings(value).map((target) => ({ key, target })))
    .filter(({ key, target }) => key === specifier || isUnder(specifier, key, target))
    .sort((one, other) => other.key.length - one.key.length)
  return best && best.target + specifier.slice(best.key.length)
}

/** A key that stands for a package stands for its subpaths too. */
function isUnder(specifier: string, key: string, target: string): boolean {
  if (key.endsWith("/")) return specifier.startsWith(key)
  return /^(jsr|npm):/.test(target) && specifier.startsWith(`${key}/`)
}

function membersOf(folder: string, workspace: Workspace): string[] {
  return workspace.memo(`deno members of ${folder}`, () => {
    const written = projectIn(folder, workspace)?.config.workspace
    const patterns = asStrings(valueAt(written, "members") ?? written)
    return CONFIGS.flatMap((manifest) => foldersMatching(folder, patterns, manifest, workspace))
  })
}

/** A member, or a package that `links` puts in the place of the registry's, if its version is in the range. */
function memberExport(
  specifier: string,
  range: string | undefined,
  root: Project,
  workspace: Workspace,
): string | undefined {
  const [name, subpath] = splitPackage(specifier)
  const linked = asStrings(root.config.links ?? root.config.patch).map((path) => joinPath(root.folder, path))
  const member = firstOf([root.folder, ...membersOf(root.folder, workspace), ...linked], (folder) => {
    const project = projectIn(folder, workspace)
    return project?.config.name === name ? project : undefined
  })
  if (!member) return undefined
  const { exports, version } = member.config
  if (range && typeof version === "string" && !Bun.semver.satisfies(version, range)) return undefined
  const [path] = asStrings(asObject(typeof exports === "string" ? { ".": exports } : exports)[subpath])
  return path && joinPath(member.folder, path)
}
