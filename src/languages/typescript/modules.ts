// Where an import leads. A bare name is tried against the tsconfig, then Deno's import map, the bundler's aliases, the
// package's `imports`, and the packages of the workspace.
import { firstOf, onlyItem } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import type { Site, Workspace } from "../../resolve/rules"
import type { Value } from "../../resolve/values"
import { asObject } from "../manifests"
import { pathAlias, type Target } from "./aliases"
import { type Bundler, bundlerFor } from "./bundlers"
import { denoPath } from "./deno"
import { FileFinder } from "./files"
import { isRelative, packageAround, packageIn, rangeOf, splitPackage } from "./manifests"
import { conditionalPaths, mappedPaths } from "./subpaths"
import { type Config, configsFor, pathIn } from "./tsconfig"
import { localPackage } from "./workspaces"

/** `.`, `..` and `./shop/` never mean a file. */
const FOLDER_ONLY = /(^|\/)\.{0,2}$/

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

function conditionsOf(config: Config | undefined, isRequired: boolean): Set<string> {
  const { module, moduleResolution = module === "preserve" ? "bundler" : "", customConditions = [] } = config ?? {}
  const platform = moduleResolution === "bundler" ? [] : ["node", "node-addons", "module-sync"]
  return new Set([isRequired ? "require" : "import", "default", ...platform, ...customConditions])
}

class Importer {
  private readonly conditions: Set<string>
  private readonly files: FileFinder

  constructor(
    private readonly folder: string,
    private readonly configs: Config[],
    isRequired: boolean,
    private readonly workspace: Workspace,
  ) {
    this.conditions = conditionsOf(configs[0], isRequired)
    this.files = new FileFinder(configs, this.conditions, workspace)
  }

  locate(specifier: string): string | undefined {
    if (isRelative(specifier)) return this.relative(specifier)
    if (/^(node|bun):/.test(specifier)) return undefined
    return (
      this.configured(specifier) ??
      this.mappedByDeno(specifier) ??
      this.bundled(specifier) ??
      (specifier.startsWith("#") ? this.subpathImport(specifier) : this.inPackage(specifier))
    )
  }

  /** The `rootDirs` are merged into one folder. */
  private relative(specifier: string): string | undefined {
    const path = joinPath(this.folder, specifier)
    const roots = this.configs[0]?.rootDirs ?? []
    const [own] = roots
      .filter((root) => root === "" || `${path}/`.startsWith(`${root}/`))
      .sort((one, other) => other.length - one.length)
    const merged = own === undefined ? [] : roots.map((root) => joinPath(root, `./${path.slice(own.length)}`))
    return firstOf([path, ...merged], (each) => this.at(each, specifier)) ?? this.files.unbuilt(path)
  }

  private at(path: string, specifier: string): string | undefined {
    return FOLDER_ONLY.test(specifier) ? this.files.folder(path) : this.files.fileOrFolder(path)
  }

  /** `baseUrl` is only for names that no key of `paths` fits. */
  private configured(specifier: string): string | undefined {
    const found = this.configs.flatMap((config) => {
      const { paths = {}, pathsBase = "", baseUrl } = config
      const written = mappedPaths(paths, specifier)
      if (!written) return baseUrl === undefined ? [] : (this.at(joinPath(baseUrl, specifier), specifier) ?? [])
      const pathOf = (target: string): string => pathIn(baseUrl ?? pathsBase, target, config)
      const existing = firstOf(written, (target) => this.at(pathOf(target), target))
      return existing ?? firstOf(written, (target) => this.files.unbuilt(pathOf(target))) ?? []
    })
    return onlyItem([...new Set(found)])
  }

  private mappedByDeno(specifier: string): string | undefined {
    const path = denoPath(specifier, this.folder, this.workspace)
    return path === undefined || this.workspace.exists(path) ? path : this.files.fileOrFolder(path)
  }

  private bundled(specifier: string): string | undefined {
    const { aliases, root, modules = [] } = bundlerFor(this.folder, this.workspace)
    const targets = firstOf([...aliases, ...this.aliasesWithoutConfig()], (alias) => alias(specifier))
    if (targets) return firstOf(targets, (target) => this.aliased(target, root))
    if (specifier.startsWith("/")) return this.aliased({ specifier }, root)
    return firstOf(modules, (folder) => this.at(joinPath(folder, specifier), specifier))
  }

  private aliased(target: Target, root: Bundler["root"]): string | undefined {
    if ("path" in target) return this.files.fileOrFolder(target.path)
    const { specifier } = target
    if (isRelative(specifier)) return this.relative(specifier)
    if (!specifier.startsWith("/")) return this.inPackage(specifier)
    return root === undefined ? undefined : this.at(joinPath(root, `.${specifier}`), specifier)
  }

  /** SvelteKit and Vue CLI need no config file. */
  private aliasesWithoutConfig(): Bundler["aliases"] {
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
    const targets = conditionalPaths(imports, specifier, this.conditions)
    const [first] = targets
    return first && !isRelative(first) ? this.inPackage(first) : this.files.targetOf(root, targets.filter(isRelative))
  }

  private inPackage(specifier: string): string | undefined {
    const [name, subpath] = splitPackage(specifier.replace(/\/$/, ""))
    const root = localPackage(name, this.folder, this.workspace)
    return root === undefined ? undefined : this.files.inPackage(root, subpath)
  }
}
