// Which files say where imports lead, and what a package.json says of itself.
import { firstOf } from "../../platform/lists"
import { foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asStrings, checkJson, type Json, readJson } from "../manifests"
import { BUNDLER_CONFIG } from "./bundlers"

/** A tsconfig may extend a JSON file of any name. */
export const MANIFESTS = new RegExp(`\\.jsonc?$|(^|/)(pnpm-(workspace|lock)\\.yaml|\\.yarnrc\\.yml|${BUNDLER_CONFIG})$`)

const JSON_MANIFEST = /^(package|lerna|deno|import_map|[jt]sconfig.*|.*\.[jt]sconfig)\.jsonc?$/
const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"]

export function checkManifest(text: string, name: string): void {
  const isBaseConfig = name.endsWith(".json") && text.includes('"compilerOptions"')
  if (isBaseConfig || JSON_MANIFEST.test(name)) checkJson(text)
  else if (name === "pnpm-workspace.yaml" || name === ".yarnrc.yml") Bun.YAML.parse(text)
}

export function packageIn(folder: string, workspace: Workspace): Json | undefined {
  return readJson(joinPath(folder, "package.json"), workspace)
}

/** The folder of the nearest package.json. */
export function packageAround(folder: string, workspace: Workspace): string | undefined {
  return workspace.memo(`package around ${folder}`, () => foldersUp(folder).find((each) => packageIn(each, workspace)))
}

/** What a manifest, or its entry in a lock file, has for a dependency. */
export function dependencyIn(manifest: unknown, name: string): unknown {
  return firstOf(DEPENDENCY_FIELDS, (field) => asObject(asObject(manifest)[field])[name])
}

/** The version, folder or other package that a manifest asks for under this name. */
export function rangeOf(name: string, manifest: Json | undefined): string | undefined {
  return asStrings(dependencyIn(manifest, name))[0]
}

/** `@scope/name/sub/path` as the package's name and `./sub/path`. */
export function splitPackage(specifier: string): [name: string, subpath: string] {
  const parts = specifier.split("/")
  const length = specifier.startsWith("@") ? 2 : 1
  return [parts.slice(0, length).join("/"), [".", ...parts.slice(length)].join("/")]
}

/** `.prisma/client` is a package. */
export const isRelative = (specifier: string): boolean => /^\.\.?(\/|$)/.test(specifier)
