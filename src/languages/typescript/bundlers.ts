// The aliases of Vite, webpack and the frameworks on top of them, from the configs of the nearest folder that has any.
import { posix } from "node:path"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { type Alias, agreed, namedAlias, pathAlias, pathOf, regexAlias } from "./aliases"
import { ConfigScript, type Constant, PROJECT } from "./config-script"

export interface Bundler {
  /** The first that fits a specifier decides. */
  aliases: Alias[]
  /** The folder in which Vite looks for `/src/main.js`. */
  root?: string
  /** Folders in which webpack looks for bare names. */
  modules?: string[]
}

const ALL = "js ts mjs mts cjs"
/** In the order in which they count. Every file with a bare import depends on each name, so rare ones are left out. */
const CONFIG_FILES = Object.entries({
  "svelte.config": "js ts mjs",
  "nuxt.config": "js ts",
  "astro.config": "js ts mjs",
  "vue.config": "js ts cjs",
  "vite.config": ALL,
  "webpack.config": ALL,
  "webpack.common": "js ts mjs cjs",
  "webpack.base": "js ts",
  "webpack.base.conf": "js",
  "webpack.base.config": "js ts",
  "webpack.config.base": "js ts",
  "webpack.config.common": "js",
  "rspack.config": "js ts mjs",
  "rsbuild.config": "ts mjs",
  "craco.config": "js ts",
  "vitest.config": "js ts mjs mts",
}).flatMap(([stem, extensions]) => extensions.split(" ").map((extension) => `${stem}.${extension}`))
export const BUNDLER_CONFIG = CONFIG_FILES.map(RegExp.escape).join("|")

/** webpack's configs are often kept in a folder of their own. */
const CONFIG_FOLDER = /(^|\/)(build|configs?|\.?webpack)$/
const NO_BUNDLER: Bundler = { aliases: [] }

export function bundlerFor(folder: string, workspace: Workspace): Bundler {
  const homes = configsByHome(workspace)
  const home = foldersUp(folder).find((each) => homes.has(each))
  if (home === undefined) return NO_BUNDLER
  return workspace.memo(`bundler in ${home}`, () => {
    const paths = configsByHome(workspace).get(home) ?? []
    const configs = paths.map((path) => new BundlerConfig(path, home, workspace))
    return {
      aliases: [...configs.flatMap((each) => each.aliases()), ...configs.flatMap((each) => each.defaults())],
      root: configs.find(({ tool }) => /^(vite|vitest|astro)$/.test(tool))?.root(),
      modules: configs.flatMap((each) => each.modules()),
    }
  })
}

function configsByHome(workspace: Workspace): Map<string, string[]> {
  const homeOf = (path: string): string => {
    const folder = folderOf(path)
    const isApart = baseName(path).startsWith("webpack") && CONFIG_FOLDER.test(folder)
    return isApart && !workspace.exists(joinPath(folder, "package.json")) ? folderOf(folder) : folder
  }
  return workspace.memo("bundler configs", () =>
    Map.groupBy(
      CONFIG_FILES.flatMap((name) => workspace.named(name)),
      homeOf,
    ),
  )
}

class BundlerConfig {
  readonly tool: string
  private readonly script: ConfigScript

  constructor(
    path: string,
    private readonly home: string,
    private readonly workspace: Workspace,
  ) {
    this.tool = baseName(path).replace(/\..*/, "")
    this.script = new ConfigScript(path, home, workspace.manifest(path) ?? "")
  }

  /** A file may configure several builds, which must then agree. Those of its tests come last. */
  aliases(): Alias[] {
    const written = this.script.valuesOf("alias").filter(({ owners }) => !owners[0]?.endsWith("resolveLoader"))
    const tables = Object.groupBy(written, ({ owners }) => (owners.includes("test") ? "test" : "build"))
    const read = (group: typeof written = []): Alias =>
      agreed(group.map(({ value, owners }) => this.table(value, owners)))
    return [...this.table(this.script.entriesAddedTo("alias"), []), read(tables.build), read(tables.test)]
  }

  defaults(): Alias[] {
    const { home, tool } = this
    if (tool === "vue") return [pathAlias("@", joinPath(home, "src"))]
    if (tool === "nuxt") {
      const hasAppFolder = this.workspace.hasFilesUnder(joinPath(home, "app"), ".vue")
      const source = this.folderAt("srcDir") ?? joinPath(home, hasAppFolder ? "app" : "")
      return [pathAlias("~", source), pathAlias("@", source), pathAlias("~~", home), pathAlias("@@", home)]
    }
    const source = this.folderAt("src", "files")
    const lib = this.folderAt("lib", "files") ?? (source && joinPath(source, "lib"))
    return lib || tool === "svelte" ? [pathAlias("$lib", lib || joinPath(home, "src/lib"))] : []
  }

  root(): string {
    return this.folderAt("root") ?? this.home
  }

  modules(): string[] {
    const lists = this.script.valuesOf("modules").filter(({ owners }) => /^\.?resolve$/.test(owners[0] ?? ""))
    return lists.flatMap(({ value }) => stringsIn(value)).flatMap((folder) => pathOf(this.absolute(folder)) ?? [])
  }

  /** The folder that a key of the config's own, or of an object under `owner`, names. */
  private folderAt(key: string, owner?: string): string | undefined {
    const isOwn = (owners: string[]): boolean =>
      owner ? owners[0] === owner : owners.every((each) => /^(define|merge)\w*Config$/.test(each))
    const settings = this.script.valuesOf(key).filter(({ owners }) => isOwn(owners))
    const [folder] = settings.flatMap(({ value }) => stringsIn(value))
    return folder === undefined ? undefined : pathOf(this.absolute(folder))
  }

  private absolute(path: string): string {
    return posix.resolve(PROJECT, this.home, path)
  }

  /** `{ name: target }`, Vite's `[{ find, replacement }]` or webpack's `[{ name, alias }]`. */
  private table(value: Constant, owners: string[]): Alias[] {
    if (Array.isArray(value)) return value.flatMap((item) => (item instanceof Map ? listedAlias(item) : []))
    if (!(value instanceof Map)) return []
    // SvelteKit and Nuxt take any string for a path.
    const isKit = this.tool === "svelte" || owners[0] === "sveltekit"
    const takesPaths = isKit || (this.tool === "nuxt" && !owners.includes("vite"))
    return [...value].map(([name, written]) => {
      const targets = stringsIn(written).map((target) => (takesPaths ? this.absolute(target) : target))
      const isExact = isKit && value.has(`${name}/*`)
      return namedAlias(isExact ? `${name}$` : name, isKit && name.endsWith("/*") ? targets.map(underIt) : targets)
    })
  }
}

const underIt = (folder: string): string => folder.replace(/(\/\*)?$/, "/*")

const stringsIn = (value: Constant): string[] => [value].flat().filter((item) => typeof item === "string")

function listedAlias(fields: Map<string, Constant>): Alias[] {
  const name = fields.get("find") ?? fields.get("name")
  const targets = stringsIn(fields.get("replacement") ?? fields.get("alias"))
  if (typeof name === "string") return [namedAlias(name, targets)]
  return name && "regex" in name ? regexAlias(name.regex, targets) : []
}
