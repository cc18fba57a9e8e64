import { firstOf } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Site, Workspace } from "../../resolve/rules"
import type { Value } from "../../resolve/values"
import { asObject, asStrings, compilerOptionsFor, type Json, localPackage, packageIn, splitPackage } from "./manifests"

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue"]
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/
const OUTPUT_FOLDERS = /^(?:(?:dist|build|lib|out|es|esm|cjs|types)(?:\/|$))+/

/** The file that an import names. The empty specifier is the importing file itself. */
export function resolveModule(specifier: string, { from, resolver }: Site): Value | undefined {
  if (specifier === "") return resolver.moduleAt(from.path)
  const { workspace } = resolver
  const folder = folderOf(from.path)
  const path = workspace.memo(`import ${folder}\0${specifier}`, () =>
    locate(specifier.replace(/\?.*/, ""), folder, workspace),
  )
  // A file without declarations, such as a style sheet, is still the project's own.
  return path === undefined ? undefined : (resolver.moduleAt(path) ?? { k: "unknown" })
}

function locate(specifier: string, folder: string, workspace: Workspace): string | undefined {
  if (specifier.startsWith(".")) return fileOrFolder(joinPath(folder, specifier), workspace)
  if (/^(node|bun|https?):/.test(specifier)) return undefined
  const mapped = firstOf(configuredPaths(specifier, folder, workspace), (path) => fileOrFolder(path, workspace))
  if (mapped !== undefined) return mapped
  if (specifier.startsWith("#")) return subpathImport(specifier, folder, workspace)
  const [name, subpath] = splitPackage(specifier)
  const root = localPackage(name, folder, workspace)
  return root === undefined ? undefined : packageEntry(root, subpath, workspace)
}

function configuredPaths(specifier: string, folder: string, workspace: Workspace): string[] {
  return compilerOptionsFor(folder, workspace).flatMap(({ paths, pathsBase, baseUrl }) => [
    ...targetsOf(paths ?? {}, specifier).map((target) => joinPath(baseUrl ?? pathsBase ?? "", target)),
    ...(baseUrl === undefined ? [] : [joinPath(baseUrl, specifier)]),
  ])
}

function subpathImport(specifier: string, folder: string, workspace: Workspace): string | undefined {
  const root = [...foldersUp(folder)].find((each) => packageIn(each, workspace))
  if (root === undefined) return undefined
  return sourceOf(root, targetsOf(asObject(packageIn(root, workspace)?.imports), specifier), workspace)
}

function packageEntry(root: string, subpath: string, workspace: Workspace): string | undefined {
  const manifest = packageIn(root, workspace) ?? {}
  const bySubpath = Object.keys(asObject(manifest.exports)).some((key) => key.startsWith("."))
  const exported = targetsOf(bySubpath ? asObject(manifest.exports) : { ".": manifest.exports }, subpath)
  const legacy = subpath === "." ? [...entryFields(manifest), "index"] : [subpath]
  return sourceOf(root, [...exported, ...legacy], workspace)
}

const entryFields = ({ source, module, main, types }: Json): string[] => asStrings([source, module, main, types])

/** The first of a package's targets that exists, preferring the source of one that is built. */
function sourceOf(root: string, targets: string[], workspace: Workspace): string | undefined {
  const { outDir, rootDir = joinPath(root, "src") } = compilerOptionsFor(root, workspace)[0] ?? {}
  const candidates = targets.flatMap((target) => {
    const path = joinPath(root, target)
    const configured = outDir && path.startsWith(`${outDir}/`) ? [joinPath(rootDir, path.slice(outDir.length + 1))] : []
    const inner = joinPath(target).replace(OUTPUT_FOLDERS, "")
    const isBuilt = inner !== joinPath(target)
    const inSource = joinPath(root, "src", inner)
    return isBuilt ? [...configured, inSource, path, joinPath(root, inner)] : [...configured, path, inSource]
  })
  return firstOf(candidates, (path) => file(path, workspace) ?? file(joinPath(path, "index"), workspace))
}

/** What a `paths`, `exports` or `imports` map gives for a name: by an exact key, else the pattern with the longest prefix. */
function targetsOf(map: Json, name: string): string[] {
  if (Object.hasOwn(map, name)) return leavesOf(map[name])
  const [best] = Object.keys(map)
    .flatMap((key) => {
      const [prefix = "", suffix, more] = key.split("*")
      return suffix === undefined || more !== undefined ? [] : { key, prefix, suffix }
    })
    .filter(
      ({ key, prefix, suffix }) => name.length >= key.length - 1 && name.startsWith(prefix) && name.endsWith(suffix),
    )
    .sort((one, other) => other.prefix.length - one.prefix.length)
  if (!best) return []
  const matched = name.slice(best.prefix.length, name.length - best.suffix.length)
  return leavesOf(map[best.key]).map((target) => target.replaceAll("*", () => matched))
}

/** The paths under any conditions. */
function leavesOf(target: unknown): string[] {
  if (typeof target === "string") return [target]
  return typeof target === "object" && target !== null ? Object.values(target).flatMap(leavesOf) : []
}

function fileOrFolder(path: string, workspace: Workspace): string | undefined {
  const found = file(path, workspace)
  if (found !== undefined) return found
  return packageIn(path, workspace) ? packageEntry(path, ".", workspace) : file(joinPath(path, "index"), workspace)
}

/** `./x.js` may mean `x.ts`, and a declaration file stands behind the code that it describes. */
function file(path: string, workspace: Workspace): string | undefined {
  const stem = path.replace(SCRIPT_EXTENSION, "")
  const exact =
    stem === path ? [] : [path.replace(/(?<=\.[cm]?)j(sx?)$/, "t$1"), path].filter((each) => !/\.d\.\w+$/.test(each))
  return [...exact, ...EXTENSIONS.map((extension) => stem + extension), path].find((each) => workspace.exists(each))
}
