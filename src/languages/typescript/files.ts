// From a path to a file: extensions, folders with an index, and the entry points of packages.
import { firstOf } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asStrings } from "../manifests"
import { packageIn } from "./manifests"
import { buildConfigsAround, compiledFrom, withoutOutputFolders } from "./outputs"
import { DECLARATION_FILE, exportedPaths, mappedPaths } from "./subpaths"
import type { Config } from "./tsconfig"

const SCRIPT_EXTENSION = /(\.d)?\.[cm]?[jt]sx?$/
const TYPESCRIPT_FILE = /(?<!\.d)\.[cm]?tsx?$/
const ANY_EXTENSION = [".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs", ".d.ts", ".vue"]
const PLAIN = [".ts", ".tsx", ".js", ".jsx", ".d.ts"]
const MODULE = [".mts", ".mjs", ".d.mts"]
const COMMON = [".cts", ".cjs", ".d.cts"]
const MARKUP = [".tsx", ".ts", ".jsx", ".js", ".d.ts"]
/** By the one that is written: `./x.js` may mean `x.ts`. Code comes before the file that declares it. */
const EXTENSIONS = new Map([
  ...[".ts", ".js", ".d.ts"].map((written) => [written, PLAIN] as const),
  ...[".tsx", ".jsx"].map((written) => [written, MARKUP] as const),
  ...MODULE.map((written) => [written, MODULE] as const),
  ...COMMON.map((written) => [written, COMMON] as const),
])

/** Finds files for the importers that share a tsconfig and a way of loading. */
export class FileFinder {
  private readonly suffixes: string[]

  constructor(
    private readonly configs: Config[],
    private readonly conditions: Set<string>,
    private readonly workspace: Workspace,
  ) {
    const { moduleSuffixes = [] } = configs[0] ?? {}
    this.suffixes = moduleSuffixes.length > 0 ? moduleSuffixes : [""]
  }

  /** A script comes before a folder of its name. A file of any other kind may be imported too. */
  fileOrFolder(path: string): string | undefined {
    return this.script(path) ?? this.folder(path) ?? [path, `${path}.json`].find((each) => this.workspace.exists(each))
  }

  /** `exports` do not count for a folder that is reached by its path. */
  folder(path: string): string | undefined {
    return packageIn(path, this.workspace) ? this.mainOf(path) : this.script(joinPath(path, "index"))
  }

  /** The source of a file that `tsc` has yet to write. */
  unbuilt(path: string): string | undefined {
    const configs = [...buildConfigsAround(folderOf(path), this.workspace), ...this.configs]
    return firstOf(compiledFrom(path, configs, this.workspace), (source) => this.source(source))
  }

  inPackage(root: string, subpath: string): string | undefined {
    const { exports, typesVersions } = packageIn(root, this.workspace) ?? {}
    const exported = exportedPaths(exports, subpath, this.conditions)
    const ignoresExports = /^(node|node10|classic)$/.test(this.configs[0]?.moduleResolution ?? "")
    if (exports != null && exported.length === 0 && !ignoresExports) return undefined
    const found = this.targetOf(root, exported)
    if (found !== undefined || subpath === ".") return found ?? this.mainOf(root)
    const [versioned] = Object.values(asObject(typesVersions))
    const redirected = mappedPaths(asObject(versioned), subpath.slice("./".length)) ?? []
    const path = joinPath(root, subpath)
    const nested = packageIn(path, this.workspace) && this.fileOrFolder(path)
    return nested ?? this.targetOf(root, [subpath, ...redirected])
  }

  /** The first of a package's targets that leads to a file. */
  targetOf(root: string, targets: string[]): string | undefined {
    return firstOf(targets, (target) => this.sourceOf(root, joinPath(target)))
  }

  private mainOf(root: string): string | undefined {
    const { source, module, main, types, typings } = packageIn(root, this.workspace) ?? {}
    const written = asStrings([source, typings, types]).filter((path) => !DECLARATION_FILE.test(path))
    const [first] = asStrings(main)
    const isBuilt = first === undefined || withoutOutputFolders(joinPath(first)).length > 0
    const entries = isBuilt ? [...written, first] : [first, ...written]
    return this.targetOf(root, asStrings([...entries, module, typings, types, "index"]))
  }

  /** A target itself, unless it is built from a source that can be found. */
  private sourceOf(root: string, target: string): string | undefined {
    const path = joinPath(root, target)
    const itself = this.script(path) ?? this.script(joinPath(path, "index"))
    if (itself !== undefined && TYPESCRIPT_FILE.test(itself)) return itself
    const compiled = compiledFrom(path, buildConfigsAround(root, this.workspace), this.workspace)
    const inner = withoutOutputFolders(target)
    const twins = [...compiled, ...inner.map((each) => joinPath(root, "src", each))]
    const twin = firstOf(twins, (each) => this.source(each))
    // Many packages are written in `lib`.
    const isWritten = itself !== undefined && target.startsWith("lib") && !TYPESCRIPT_FILE.test(twin ?? "")
    const found = isWritten ? itself : (twin ?? itself)
    if (found !== undefined) return found
    if (this.workspace.exists(path)) return path
    const others = [joinPath("src", target), ...inner]
    return firstOf(others, (each) => this.source(joinPath(root, each)))
  }

  /** A build may change the extension to any other. */
  private source(path: string): string | undefined {
    const stem = path.replace(SCRIPT_EXTENSION, "")
    return this.script(path) ?? this.script(stem) ?? this.script(joinPath(stem, "index"))
  }

  private script(path: string): string | undefined {
    // `./Cart.svelte` is the component, although `Cart.svelte.ts` may lie beside it.
    if (/\.(vue|svelte|astro)$/.test(path) && this.workspace.exists(path)) return path
    const stem = path.replace(SCRIPT_EXTENSION, "")
    const extensions = EXTENSIONS.get(path.slice(stem.length)) ?? ANY_EXTENSION
    return firstOf(extensions, (extension) =>
      this.suffixes.map((suffix) => stem + suffix + extension).find((each) => this.workspace.exists(each)),
    )
  }
}
