// Deno's import maps and workspaces. In a map, a key that ends in a slash stands for every name under it.
import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asStrings, type Json, readJson, valueAt } from "../manifests"
import { membersOf, splitPackage } from "./manifests"

const CONFIGS = ["deno.json", "deno.jsonc"]

/** The path that a bare specifier stands for. A member of a workspace falls back on the map of its root. */
export function denoPath(specifier: string, from: string, workspace: Workspace): string | undefined {
  if (CONFIGS.every((name) => workspace.named(name).length === 0)) return undefined
  let name = specifier
  for (const folder of foldersUp(from)) {
    const config = configIn(folder, workspace)
    if (!config) continue
    const [mapFile] = asStrings(config.importMap).map((path) => joinPath(folder, path))
    const map = mapFile?.endsWith(".json") ? readJson(mapFile, workspace) : config
    const base = mapFile ? folderOf(mapFile) : folder
    const target = firstOf(tablesFor(from, map ?? {}, base), (table) => mapped(name, table))
    if (target !== undefined && /^\.{0,2}\//.test(target)) return joinPath(base, `./${target}`)
    if (target !== undefined && !target.startsWith("jsr:")) return undefined
    name = target?.replace(/^jsr:\/?(@[^@]+)(?:@[^/]*)?/, "$1") ?? name
    const exported = memberExport(name, folder, config, workspace)
    if (exported !== undefined) return exported
  }
  return undefined
}

function configIn(folder: string, workspace: Workspace): Json | undefined {
  return firstOf(CONFIGS, (name) => readJson(joinPath(folder, name), workspace))
}

/** The scopes that hold the importer, narrowest first, and then the imports of the whole. */
function tablesFor(from: string, map: Json, base: string): Json[] {
  const holds = (scope: string): boolean => `/${from}/`.startsWith(`${joinPath("/", base, scope)}/`)
  const scopes = Object.entries(asObject(map.scopes)).filter(([scope]) => holds(scope))
  scopes.sort(([one], [other]) => other.length - one.length)
  return [...scopes.map(([, table]) => asObject(table)), asObject(map.imports)]
}

function mapped(specifier: string, table: Json): string | undefined {
  const [key] = Object.keys(table)
    .filter((key) => key === specifier || (key.endsWith("/") && specifier.startsWith(key)))
    .sort((one, other) => other.length - one.length)
  const [target] = key === undefined ? [] : asStrings(table[key])
  return target && target + specifier.slice(key?.length)
}

function memberExport(specifier: string, root: string, config: Json, workspace: Workspace): string | undefined {
  const [name, subpath] = splitPackage(specifier)
  const patterns = asStrings(valueAt(config, "workspace.members") ?? config.workspace)
  const members = CONFIGS.flatMap((manifest) => membersOf(root, patterns, manifest, workspace))
  const folder = [root, ...members].find((member) => configIn(member, workspace)?.name === name)
  if (folder === undefined) return undefined
  const exports = configIn(folder, workspace)?.exports
  const [path] = asStrings(asObject(typeof exports === "string" ? { ".": exports } : exports)[subpath])
  return path && joinPath(folder, path)
}
