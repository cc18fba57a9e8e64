// The aliases of Vite, webpack and the frameworks on top of them. Their configs are programs, which are never run: an
// alias counts if its value is made of strings, the config's own folder and constants, as in
// `"@": path.resolve(__dirname, "src")`.
import { wordSet } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"

/** `name`, and unless it `isExact` what lies under it, stands for a path of the project or for another specifier. */
export interface Alias {
  name: string
  isExact: boolean
  target: Target
}

interface Target {
  text: string
  isPath: boolean
}

const TOOLS = ["svelte", "nuxt", "astro", "vue", "vite", "webpack", "rspack", "craco", "vitest"]
const STEMS = [...TOOLS.map((tool) => `${tool}.config`), "webpack.common", "webpack.base"]
const EXTENSIONS = ["js", "ts", "mjs", "mts", "cjs"]
export const BUNDLER_CONFIG = `(${STEMS.map(RegExp.escape).join("|")})\\.(${EXTENSIONS.join("|")})`

const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|(["'`])(?:\\.|(?!\1).)*\1|\/\^(?:\\.|[^/\n])*\/|[\w$]+(?:\.[\w$]+)*|\S/g
const OWN_FOLDER = wordSet("__dirname import.meta.dirname import.meta.dir import.meta.url process.cwd")
const MAX_CONSTANT_DEPTH = 4

/** Those of the nearest folder that has a config. */
export function aliasesFor(folder: string, workspace: Workspace): Alias[] {
  const configs = workspace.memo("bundler configs", () => {
    const paths = STEMS.flatMap((stem) => EXTENSIONS.flatMap((extension) => workspace.named(`${stem}.${extension}`)))
    return Map.groupBy(paths, folderOf)
  })
  const home = foldersUp(folder).find((each) => configs.has(each))
  if (home === undefined) return []
  return workspace.memo(`aliases in ${home}`, () => {
    const paths = STEMS.flatMap((stem) => EXTENSIONS.map((extension) => joinPath(home, `${stem}.${extension}`)))
    return paths.flatMap((path) => {
      const text = workspace.manifest(path)
      return text === undefined ? [] : new ConfigReader(path, text).aliases(workspace)
    })
  })
}

export const pathAlias = (name: string, text: string): Alias => ({
  name,
  isExact: false,
  target: { text, isPath: true },
})

class ConfigReader {
  private readonly tokens: string[]
  private readonly folder: string
  private readonly tool: string

  constructor(path: string, text: string) {
    this.tokens = (text.match(TOKEN) ?? []).filter((token) => !/^\/[/*]/.test(token))
    this.folder = folderOf(path)
    this.tool = baseName(path).replace(/\..*/, "")
  }

  aliases(workspace: Workspace): Alias[] {
    const written = this.valuesOf("alias").flatMap((value) => this.entriesOf(value))
    return [...written, ...this.defaults(workspace)]
  }

  private defaults(workspace: Workspace): Alias[] {
    const { folder } = this
    const setting = (key: string): string | undefined => {
      const [value] = this.valuesOf(key)
      return value && this.targetOf(value)?.text
    }
    if (this.tool === "svelte") return [pathAlias("$lib", setting("lib") ?? joinPath(folder, "src/lib"))]
    if (this.tool === "vue") return [pathAlias("@", joinPath(folder, "src"))]
    if (this.tool !== "nuxt") return []
    const hasAppFolder = workspace.exists(joinPath(folder, "app/app.vue"))
    const source = setting("srcDir") ?? joinPath(folder, hasAppFolder ? "app" : "")
    return [pathAlias("~", source), pathAlias("@", source), pathAlias("~~", folder), pathAlias("@@", folder)]
  }

  /** The tokens of each value that is given to this key or variable. */
  private valuesOf(key: string): string[][] {
    const { tokens } = this
    return tokens.flatMap((token, at) => {
      const isKey = unquoted(token) === key || token.endsWith(`.${key}`)
      return isKey && /^[:=]$/.test(tokens[at + 1] ?? "") ? [expressionAt(tokens, at + 2)] : []
    })
  }

  /** `{ name: target }`, or `[{ find: name, replacement: target }]`. */
  private entriesOf(value: string[]): Alias[] {
    if (value[0] === "{") return itemsOf(value).flatMap(([key = "", , ...target]) => this.aliasOf(key, target))
    if (value[0] !== "[") return []
    return itemsOf(value).flatMap((item) => {
      const fields = new Map(itemsOf(item).map(([key = "", , ...rest]) => [unquoted(key), rest]))
      return this.aliasOf(fields.get("find")?.[0] ?? "", fields.get("replacement") ?? [])
    })
  }

  private aliasOf(key: string, value: string[]): Alias[] {
    const target = this.targetOf(value)
    const written = key.startsWith("/^") ? key.slice(2, -1).replaceAll("\\", "") : unquoted(key)
    const name = written.replace(/\$$|\/\*?$/, "")
    if (!target || !name) return []
    return [{ name, isExact: written.endsWith("$"), target: { ...target, text: target.text.replace(/\/\*?$/, "") } }]
  }

  private targetOf(value: string[]): Target | undefined {
    const parts = this.partsOf(value, 0)
    if (!parts?.length) return undefined
    const text = joinPath(...parts)
    const isPlain = value.length === 1 && isString(value[0]) && !value[0]?.includes("${")
    // SvelteKit and Nuxt take any string for a path. Vite takes only one that starts at its root.
    const isPath = !isPlain || text.startsWith("/") || this.tool === "svelte" || this.tool === "nuxt"
    return isPath ? { text: joinPath(this.folder, `./${text}`), isPath } : { text: parts.join(""), isPath }
  }

  /** The pieces of a path below the config's folder. Nothing, if any is computed. */
  private partsOf(value: string[], depth: number): string[] | undefined {
    const parts: string[] = []
    for (const [at, token] of value.entries()) {
      const isCallee = value[at + 1] === "(" || token === "new" || value[at - 1] === "."
      if (isString(token)) {
        const text = unquoted(token).replace(/^\$\{(?:__dirname|import\.meta\.dirname|process\.cwd\(\))\}/, ".")
        if (text.includes("${")) return undefined
        parts.push(text)
      } else if (OWN_FOLDER.has(token)) parts.push(".")
      else if (token === "require.resolve") return undefined
      else if (!isCallee && !"(),+.".includes(token)) {
        const [definition] = depth < MAX_CONSTANT_DEPTH ? this.valuesOf(token) : []
        const inner = definition && this.partsOf(definition, depth + 1)
        if (!inner) return undefined
        parts.push(...inner)
      }
    }
    return parts
  }
}

const isString = (token: string | undefined): boolean => /^["'`]./.test(token ?? "")
const unquoted = (token: string): string => (isString(token) ? token.slice(1, -1) : token)

/** Up to a comma or a closing bracket, or to where another statement starts without a semicolon. */
function expressionAt(tokens: string[], start: number): string[] {
  let depth = 0
  let end = start
  for (let token = tokens[end]; token !== undefined; token = tokens[++end]) {
    const startsStatement = end > start && /^[\w$]/.test(token) && !/^(new|[.+?:|&])$/.test(tokens[end - 1] ?? "")
    if (depth === 0 && (",;)]}".includes(token) || startsStatement)) break
    if ("([{".includes(token)) depth++
    if (")]}".includes(token)) depth--
  }
  return tokens.slice(start, end)
}

/** What stands between the commas of a list or an object. */
function itemsOf(bracketed: string[]): string[][] {
  const items: string[][] = []
  for (let at = 1; at < bracketed.length - 1; ) {
    const item = expressionAt(bracketed, at)
    items.push(item)
    at += item.length + 1
  }
  return items
}
