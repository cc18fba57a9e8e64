// From what a build writes back to what it is built from. A manifest names `dist/cart.js`, which is seldom in the
// repository, and whoever asks about it means `src/cart.ts`.
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asStrings } from "../manifests"
import { DECLARATION_FILE } from "./subpaths"
import { type Config, configAt } from "./tsconfig"

const BUILD_CONFIGS = ["", ".build", ".lib", ".esm", ".cjs"].map((variant) => `tsconfig${variant}.json`)
const OUTPUT_FOLDER = /^(?:dist|build|lib|out|es|esm|cjs|umd)(?:[-.](?:es|esm|cjs))?\//
const DECLARATION_FOLDER = /^(?:dist-)?(?:types|typings|dts)\//

/** The sources of a path under the `outDir` or `declarationDir` of one of these configs, or of those they refer to. */
export function compiledFrom(path: string, configs: Config[], workspace: Workspace): string[] {
  const referred = configs.flatMap(({ references }) => references).flatMap((each) => configAt(each, workspace) ?? [])
  const outputs = [...configs, ...referred].flatMap((config) =>
    asStrings([config.outDir, config.declarationDir])
      .filter((folder) => `${path}/`.startsWith(`${folder}/`))
      .map((folder) => ({ config, inner: path.slice(folder.length + 1) })),
  )
  outputs.sort((one, other) => one.inner.length - other.inner.length)
  return outputs.flatMap(({ config, inner }) => sourceRoots(config).map((root) => joinPath(root, inner)))
}

/** The configs that may build the nearest folder that has any, at or above this one. */
export function buildConfigsAround(from: string, workspace: Workspace): Config[] {
  for (const folder of foldersUp(from)) {
    const configs = BUILD_CONFIGS.flatMap((name) => configAt(joinPath(folder, name), workspace) ?? [])
    if (configs.length > 0) return configs
  }
  return []
}

/** Without `rootDir`, it is what all the inputs have in common, or since TypeScript 6 the config's own folder. */
function sourceRoots({ path, rootDir, composite, include = [], files = [] }: Config): string[] {
  if (rootDir !== undefined) return [rootDir]
  const own = folderOf(path)
  if (composite) return [own]
  const [first, ...others] = [...include, ...files].filter((input) => !DECLARATION_FILE.test(input)).map(fixedFolderOf)
  const holdsAll = (folder: string): boolean => others.every((other) => `${other}/`.startsWith(`${folder}/`))
  const common = first === undefined ? own : (foldersUp(first).find(holdsAll) ?? own)
  return [...new Set([common, own, joinPath(own, "src")])]
}

/** The part of a pattern before its wildcards and its file name. */
function fixedFolderOf(pattern: string): string {
  const wildcard = pattern.search(/[*?]/)
  if (wildcard >= 0) return folderOf(pattern.slice(0, wildcard))
  return baseName(pattern).includes(".") ? folderOf(pattern) : pattern
}

/**
 * A bundler's settings are not read, so this goes by custom: what is left of a package's path without each of its
 * output folders, likeliest first. `dist/types/a.d.ts` is `a`, but `dist/types/a.js` is `types/a`.
 */
export function withoutOutputFolders(target: string): string[] {
  const isDeclaration = DECLARATION_FILE.test(target)
  const shorter = (path: string): string[] => {
    const folder = OUTPUT_FOLDER.exec(path) ?? (isDeclaration ? DECLARATION_FOLDER.exec(path) : null)
    const rest = folder && path.slice(folder[0].length)
    return rest === null ? [] : [rest, ...shorter(rest)]
  }
  const paths = shorter(/\.\w+$/.test(target) ? target : `${target}/`)
  return isDeclaration ? paths.reverse() : paths
}
