// Evaluates a project file as MSBuild does before it builds: all properties and imports in their order, and then the
// items. `Directory.Build.props` comes before the project, and `Directory.Build.targets` after it. Paths are absolute,
// with the repository at `/`.
import { posix } from "node:path"
import { wordSet } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { both, not, type Truth, truthOf, UNKNOWN_PART } from "./conditions"
import { sdkUsings } from "./sdks"

export const MANIFESTS = /\.(csproj|props|targets)$/i

/** What the command line, the SDK or a package sets. Any other property is empty until a file sets it. */
const BUILD_PREFIXES = wordSet(`
  configuration platform os$ targetframework targetplatform runtimeidentifier defineconstants outputtype istestproject
  solution msbuild using vs visualstudio nuget pkg _
`)
const SET_BY_THE_BUILD = new RegExp(`^(${[...BUILD_PREFIXES].join("|")})`)
/** A reference that has no other inside it. */
const PROPERTY = /\$\(((?:[^()$]|\([^()$]*\))*)\)/g
const MAX_FILES = 64
const MAX_NESTING = 3
const MAX_VALUE_LENGTH = 4096

type Element = Bun.XML.Node

export interface Item {
  include: string
  /** By their names in lower case. */
  metadata: Map<string, string>
  /** False if a condition that depends on the build adds or removes it. */
  isSure: boolean
}

/** An element with the file that has it, and whether the conditions around it hold. */
interface Placed {
  element: Element
  file: string
  holds: Truth
}

export function checkManifest(text: string, name: string): void {
  if (name.endsWith(".csproj") || text.includes("<Project")) Bun.XML.parse(text)
}

export class Evaluation {
  /** False if a file that may add items could not be read. */
  isWhole = true
  private readonly properties = new Map<string, string>()
  private readonly itemGroups: Placed[] = []
  private readonly files = new Set<string>()

  constructor(
    private readonly project: string,
    private readonly workspace: Workspace,
  ) {
    const [folder, name] = [folderOf(project), baseName(project).replace(/\.\w+$/, "")]
    this.properties
      .set("msbuildprojectname", name)
      .set("msbuildprojectfile", baseName(project))
      .set("msbuildprojectextension", ".csproj")
      .set("msbuildprojectdirectory", `/${folder}`)
      .set("language", "C#")
    const props = this.above(folder, "Directory.Build.props")
    if (props !== undefined) this.import(props, true)
    if (!this.properties.has("rootnamespace")) this.properties.set("rootnamespace", name.replaceAll(" ", "_"))
    if (!this.properties.has("assemblyname")) this.properties.set("assemblyname", name)
    this.import(project, true)
    const targets = this.above(folder, "Directory.Build.targets")
    if (targets !== undefined) this.import(targets, true)
  }

  property(name: string): string {
    const key = name.toLowerCase()
    return this.properties.get(key) ?? (SET_BY_THE_BUILD.test(key) || !this.isWhole ? UNKNOWN_PART : "")
  }

  items(type: string): Item[] {
    const byName = new Map<string, Item[]>()
    for (const { element, file, holds } of this.itemElements(type)) {
      const listed = (key: string): string[] =>
        this.expand(element.attributes[key] ?? "", file)
          .split(";")
          .flatMap((each) => each.trim() || [])
      for (const removed of listed("Remove").map((each) => each.toLowerCase()))
        byName.set(removed, holds ? [] : (byName.get(removed)?.map(doubted) ?? []))
      const metadata = this.metadataOf(element, file)
      for (const include of listed("Include"))
        byName.getOrInsert(include.toLowerCase(), []).push({ include, metadata, isSure: holds === true })
    }
    return [...byName.values()].flat()
  }

  /** Those whose conditions may hold. */
  private itemElements(type: string): Placed[] {
    return this.itemGroups.flatMap(({ element: group, file, holds: outer }) =>
      childrenOf(group)
        .filter(({ name }) => name.toLowerCase() === type.toLowerCase())
        .map((element) => ({
          element,
          file,
          holds: both(outer, both(this.holds(group, file), this.holds(element, file))),
        }))
        .filter(({ holds }) => holds !== false),
    )
  }

  /** A path of the repository. Unlike an import, an item is relative to the project, whichever file has it. */
  pathOf(written: string, from = this.project): string {
    return posix.resolve("/", folderOf(from), written.replaceAll("\\", "/")).slice(1)
  }

  private import(file: string, holds: Truth): void {
    if (this.files.has(file)) return
    const root = this.files.size < MAX_FILES && MANIFESTS.test(file) ? parse(file, this.workspace) : undefined
    if (!root) {
      this.isWhole = false
      return
    }
    this.files.add(file)
    const named = childrenOf(root).flatMap(
      ({ name, attributes }) => (name === "Sdk" ? attributes.Name : attributes.Sdk) ?? [],
    )
    const sdks = [root.attributes.Sdk ?? [], named].flat()
    if (file === this.project && sdks.length > 0) this.itemGroups.push({ element: sdkUsings(sdks), file, holds })
    this.walk({ element: root, file, holds })
  }

  private walk({ element: parent, file, holds: outer }: Placed): void {
    /** In a `Choose`, whether no branch has been taken yet. */
    let isOpen = outer
    for (const element of childrenOf(parent)) {
      if (element.name === "ItemGroup") {
        this.itemGroups.push({ element, file, holds: outer })
        continue
      }
      const own = this.holds(element, file)
      const holds = both(isOpen, own)
      if (element.name === "When") isOpen = both(isOpen, not(own))
      if (holds === false) continue
      if (parent.name === "PropertyGroup") this.assign({ element, file, holds })
      else if (element.name === "Import") this.follow({ element, file, holds })
      else if (/^(PropertyGroup|ImportGroup|Choose|When|Otherwise)$/.test(element.name))
        this.walk({ element, file, holds })
    }
  }

  private assign({ element, file, holds }: Placed): void {
    const value = this.expand(textOf(element), file)
    const isKnown = holds || value === this.property(element.name)
    this.properties.set(element.name.toLowerCase(), isKnown ? value : UNKNOWN_PART)
  }

  private follow({ element: { attributes }, file, holds }: Placed): void {
    const written = attributes.Sdk ? "" : this.expand(attributes.Project ?? "", file)
    if (written) this.import(this.pathOf(written, file), holds)
  }

  private metadataOf(element: Element, file: string): Map<string, string> {
    const children = childrenOf(element).map((child) => [child.name, textOf(child)] as const)
    const written = [...Object.entries(element.attributes), ...children]
    return new Map(written.map(([name, value]) => [name.toLowerCase(), this.expand(value, file)]))
  }

  private holds({ attributes }: Element, file: string): Truth {
    return truthOf(this.expand(attributes.Condition ?? "", file), (written) => {
      // A folder, or a file that git ignores, may well exist.
      return (
        this.workspace.exists(this.pathOf(written, file)) || (MANIFESTS.test(written) || !written ? false : undefined)
      )
    })
  }

  /** From the innermost references outwards. */
  private expand(written: string, file: string): string {
    let text = written
    for (let depth = 0; depth < MAX_NESTING && text.length <= MAX_VALUE_LENGTH; depth++)
      text = text.replace(PROPERTY, (_, reference: string) => this.valueOf(reference, file))
    return text.length > MAX_VALUE_LENGTH ? UNKNOWN_PART : text.replace(/\$\(.*/s, UNKNOWN_PART)
  }

  /** `Name`, `Name.EndsWith('Tests')` or `[MSBuild]::GetPathOfFileAbove('a.props', '/src')`. */
  private valueOf(reference: string, file: string): string {
    const [, name = "", method, list = ""] = /^\s*([\w[\]-]+)(?:(?:\.|::)(\w+)\((.*)\))?\s*$/s.exec(reference) ?? []
    const [first = "", second = ""] = list.split(",").map((each) => each.trim().replace(/^['"`]|['"`]$/g, ""))
    const isOwnFolder = name.toLowerCase() === "msbuildthisfiledirectory"
    const value = isOwnFolder ? posix.join("/", folderOf(file), "/") : name && this.property(name)
    if (!name || list.includes(UNKNOWN_PART)) return UNKNOWN_PART
    if (method === "GetPathOfFileAbove" || method === "GetDirectoryNameOfFileAbove") {
      const wantsFile = method === "GetPathOfFileAbove"
      const found = this.above(this.pathOf(wantsFile ? second : first, file), wantsFile ? first : second)
      return found === undefined ? "" : `/${wantsFile ? found : folderOf(found)}`
    }
    if (method === undefined || value.includes(UNKNOWN_PART)) return value
    return second ? UNKNOWN_PART : String(TESTS.get(method)?.(value, first) ?? UNKNOWN_PART)
  }

  private above(folder: string, name: string): string | undefined {
    return foldersUp(folder)
      .map((each) => joinPath(each, name))
      .find((path) => this.workspace.exists(path))
  }
}

const TESTS = new Map<string, (value: string, part: string) => boolean>([
  ["StartsWith", (value, part) => value.startsWith(part)],
  ["EndsWith", (value, part) => value.endsWith(part)],
  ["Contains", (value, part) => value.includes(part)],
])

const doubted = (item: Item): Item => ({ ...item, isSure: false })

function parse(path: string, workspace: Workspace): Element | undefined {
  return workspace.memo(`xml ${path}`, () => {
    try {
      return Bun.XML.parse(workspace.manifest(path) ?? "", { compact: false })
    } catch {
      return undefined // it is missing, or the indexer reports it
    }
  })
}

function childrenOf({ children }: Element): Element[] {
  return children.filter((child) => typeof child === "object" && "name" in child)
}

function textOf({ children }: Element): string {
  return children
    .filter((child) => typeof child === "string")
    .join("")
    .trim()
}
