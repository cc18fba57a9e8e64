// Where an import leads. A bare name is tried against the tsconfig, then Deno's import map, the bundler's aliases, the
// package's `imports`, and the packages of the workspace.
import { firstOf, onlyItem } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import type { Site, Workspace } from "../../resolve/rules"
import type { Value } from "../../resolve/values"
import { asObject, asStrings, type Json } from "../manifests"
import { type Alias, aliasesFor, pathAlias } from "./bundlers"
import { denoPath } from "./deno"
import { localPackage, packageAround, packageIn, rangeOf, splitPackage } from "./manifests"
import { type Config, configIn, configsFor, pathIn } from "./tsconfig"

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue"]
const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/
const OUTPUT_FOLDERS = /^(?:(?:dist|build|lib|out|es|esm|cjs|types)(?:\/|$))+/
const COMMON_CONDITIONS = ["node", "module-sync", "default"]

/** The binding by which a file says that it loads a specifier with `require`. */
export const requiring = (specifier: string): string => `#require ${specifier}`

/** The file that an import names. The empty specifier is the importing file itself. */
export function resolveModule(specifier: string, { from, resolver }: Site): Value | undefined {
  if (specifier === "") return resolver.moduleAt(from.path)
  const { workspace } = resolver
  const folder = folderOf(from.path)
  const configs = configsFor(from.path, workspace)
  const isRequired =
    !specifier.startsWith(".") &&
    (resolver.boundIn(from, -1, requiring(specifier)).length > 0 || compilesToRequire(from.path, configs, workspace))
  const key = ["import", folder, specifier, isRequired, ...configs.map(({ path }) => path)].join("\0")
  const path = workspace.memo(key, () => {
    // Asked again, so that the answer is dropped when a config changes.
    const importer = new Importer(folder, configsFor(from.path, workspace), isRequired, workspace)
    return importer.locate(specifier.replace(/\?.*/, ""))
  })
  // A file without declarations, such as a style sheet, is still the project's own.
  return path === undefined ? undefined : (resolver.moduleAt(path) ?? { k: "unknown" })
}

function compilesToRequire(path: string, [config]: Config[], workspace: Workspace): boolean {
  if (!/\.tsx?$/.test(path)) return path.endsWith(".cts")
  if (!config?.module?.startsWith("node")) return config?.module === "commonjs"
  const root = packageAround(folderOf(path), workspace)
  return root === undefined || packageIn(root, workspace)?.type !== "module"
}

class Importer {
  constructor(
    private readonly folder: string,
    private readonly configs: Config[],
    private readonly isRequired: boolean,
    private readonly workspace: Workspace,
  ) {}

  locate(specifier: string): string | undefined {
    if (specifier.startsWith(".")) return this.relative(specifier)
    if (/^(node|bun|https?):/.test(specifier)) return undefined
    return (
      this.configured(specifier) ??
      this.mappedByDeno(specifier) ??
      this.aliased(specifier) ??
      (specifier.startsWith("#") ? this.subpathImport(specifier) : this.inPackage(specifier))
    )
  }

  /** The `rootDirs` are merged into one folder. */
  private relative(specifier: string): string | undefined {
    const path = joinPath(this.folder, specifier)
    const roots = this.configs[0]?.rootDirs ?? []
    const [own] = roots
      .filter((root) => root === "" || path.startsWith(`${root}/`))
      .sort((one, other) => other.length - one.length)
    const merged = own === undefined ? [] : roots.map((root) => joinPath(root, `./${path.slice(own.length)}`))
    return firstOf([path, ...merged], (each) => this.fileOrFolder(each))
  }

  private configured(specifier: string): string | undefined {
    const found = this.configs.flatMap((config) => {
      const { paths = {}, pathsBase = "", baseUrl } = config
      const targets = targetsOf(paths, specifier, asStrings).map((path) => pathIn(baseUrl ?? pathsBase, path, config))
      if (baseUrl !== undefined) targets.push(joinPath(baseUrl, specifier))
      return firstOf(targets, (path) => this.fileOrFolder(path)) ?? []
    })
    return onlyItem([...new Set(found)])
  }

  private mappedByDeno(specifier: string): string | undefined {
    const path = denoPath(specifier, this.folder, this.workspace)
    return path === undefined ? undefined : this.file(path)
  }

  private aliased(specifier: string): string | undefined {
    const aliases = [...aliasesFor(this.folder, this.workspace), ...this.aliasesWithoutConfig()]
    const alias = aliases.find(
      ({ name, isExact }) => specifier === name || (!isExact && specifier.startsWith(`${name}/`)),
    )
    if (!alias) return undefined
    const { text, isPath } = alias.target
    const replaced = text + specifier.slice(alias.name.length)
    if (isPath) return this.fileOrFolder(joinPath(`./${replaced}`))
    return replaced.startsWith(".") ? this.relative(replaced) : this.inPackage(replaced)
  }

  /** SvelteKit and Vue CLI need no config file. */
  private aliasesWithoutConfig(): Alias[] {
    const root = packageAround(this.folder, this.workspace)
    if (root === undefined) return []
    const manifest = packageIn(root, this.workspace)
    if (rangeOf("@sveltejs/kit", manifest)) return [pathAlias("$lib", joinPath(root, "src/lib"))]
    return rangeOf("@vue/cli-service", manifest) ? [pathAlias("@", joinPath(root, "src"))] : []
  }

  private subpathImport(specifier: string): string | undefined {
    const root = packageAround(this.folder, this.workspace)
    if (root === undefined) return undefined
    const imports = asObject(packageIn(root, this.workspace)?.imports)
    const targets = targetsOf(imports, specifier, this.underConditions)
    const [first] = targets
    return first && !first.startsWith(".") ? this.inPackage(first) : this.sourceOf(root, targets)
  }

  private inPackage(specifier: string): string | undefined {
    const [name, subpath] = splitPackage(specifier)
    const root = localPackage(name, this.folder, this.workspace)
    return root === undefined ? undefined : this.packageEntry(root, subpath)
  }

  private packageEntry(root: string, subpath: string): string | undefined {
    const { exports, source, module, main, types } = packageIn(root, this.workspace) ?? {}
    const bySubpath = Object.keys(asObject(exports)).some((key) => key.startsWith("."))
    const exported = targetsOf(bySubpath ? asObject(exports) : { ".": exports }, subpath, this.underConditions)
    const entries = asStrings(this.isRequired ? [source, main, module, types] : [source, module, main, types])
    return this.sourceOf(root, [...exported, ...(subpath === "." ? [...entries, "index"] : [subpath])])
  }

  /** What the loader would take comes first. That may not be built yet, so the paths for other tools follow. */
  private readonly underConditions = (target: unknown): string[] => {
    const [own, opposite] = this.isRequired ? ["require", "import"] : ["import", "require"]
    const active = new Set([own, ...COMMON_CONDITIONS, ...(this.configs[0]?.customConditions ?? [])])
    return [...leavesOf(target, (name) => active.has(name)), ...leavesOf(target, (name) => name !== opposite)]
  }

  /** The first of a package's targets that exists, preferring the source of one that is built. */
  private sourceOf(root: string, targets: string[]): string | undefined {
    const { outDir, rootDir = joinPath(root, "src") } = configIn(root, this.workspace) ?? {}
    const candidates = targets.flatMap((target) => {
      const path = joinPath(root, target)
      const configured =
        outDir && path.startsWith(`${outDir}/`) ? [joinPath(rootDir, path.slice(outDir.length + 1))] : []
      const inner = joinPath(target).replace(OUTPUT_FOLDERS, "")
      const isBuilt = inner !== joinPath(target)
      const inSource = joinPath(root, "src", inner)
      return isBuilt ? [...configured, inSource, path, joinPath(root, inner)] : [...configured, path, inSource]
    })
    return firstOf(candidates, (path) => this.file(path) ?? this.file(joinPath(path, "index")))
  }

  private fileOrFolder(path: string): string | undefined {
    const found = this.file(path)
    if (found !== undefined) return found
    return packageIn(path, this.workspace) ? this.packageEntry(path, ".") : this.file(joinPath(path, "index"))
  }

  /** `./x.js` may mean `x.ts`, and a declaration file stands behind the code that it describes. */
  private file(path: string): string | undefined {
    const stem = path.replace(SCRIPT_EXTENSION, "")
    const written = path.slice(stem.length)
    const exact = written === "" || written.startsWith(".d.") ? [] : [written.replace("j", "t"), written]
    const suffixes = this.configs[0]?.moduleSuffixes ?? [""]
    const candidates = [...exact, ...EXTENSIONS].flatMap((extension) =>
      suffixes.map((suffix) => stem + suffix + extension),
    )
    // `./Cart.svelte` is the component, although `Cart.svelte.ts` may lie beside it.
    const ordered = /\.(vue|svelte|astro)$/.test(path) ? [path, ...candidates] : [...candidates, path]
    return ordered.find((each) => this.workspace.exists(each))
  }
}

/** What a `paths`, `exports` or `imports` map gives for a name: by an exact key, else the pattern with the longest prefix. */
function targetsOf(map: Json, name: string, pathsIn: (target: unknown) => string[]): string[] {
  if (Object.hasOwn(map, name)) return pathsIn(map[name])
  const [best] = Object.keys(map)
    .flatMap((key) => {
      const [prefix = "", suffix, more] = key.split("*")
      return suffix === undefined || more !== undefined ? [] : { key, prefix, suffix }
    })
    .filter(
      ({ key, prefix, suffix }) => name.length >= key.length - 1 && name.startsWith(prefix) && name.endsWith(suffix),
    )
    .sort((one, other) => other.prefix.length - one.prefix.length || other.key.length - one.key.length)
  if (!best) return []
  const matched = name.slice(best.prefix.length, name.length - best.suffix.length)
  return pathsIn(map[best.key]).map((target) => target.replaceAll("*", () => matched))
}

/** The paths under the conditions that hold, in the order in which they are written. */
function leavesOf(target: unknown, holds: (condition: string) => boolean): string[] {
  if (typeof target === "string") return [target]
  if (Array.isArray(target)) return target.flatMap((item) => leavesOf(item, holds))
  return Object.entries(asObject(target)).flatMap(([condition, inner]) =>
    holds(condition) ? leavesOf(inner, holds) : [],
  )
}
