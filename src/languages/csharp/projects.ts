// What MSBuild's project files say about names: `<Using Include="Dairy.Soft" />` is a using directive in every file.
import { firstOf } from "../../platform/lists"
import { baseName, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"

export const MANIFESTS = /\.(csproj|props|targets)$/i

const RAZOR_FILE = /\.(razor|cshtml)$/i
const MAX_IMPORT_DEPTH = 8

export interface Project {
  folder: string
  rootNamespace: string
  usings: ProjectUsing[]
}

export interface ProjectUsing {
  /** A namespace, or for a static one or an alias, a type. */
  path: string
  alias: string | undefined
}

/** That of the nearest project file. */
export function projectOf(path: string, workspace: Workspace): Project | undefined {
  return workspace.memo(`cs project:${folderOf(path)}`, () => {
    const file = firstOf(foldersUp(folderOf(path)), (folder) => workspace.filesIn(folder, ".csproj")[0])
    return file === undefined
      ? undefined
      : workspace.memo(`cs project file:${file}`, () => readProject(file, workspace))
  })
}

/** The project's. A Razor file is also inside the namespace that its folder stands for. */
export function impliedUsings(path: string, workspace: Workspace): ProjectUsing[] {
  const project = projectOf(path, workspace)
  if (!project || !RAZOR_FILE.test(path)) return project?.usings ?? []
  const folders = folderOf(path).slice(project.folder.length).split("/").filter(Boolean)
  const parts = [...project.rootNamespace.split("."), ...folders]
  const namespaces = parts.map((_, at) => parts.slice(0, parts.length - at).join("."))
  return [...namespaces.map((namespace) => ({ path: namespace, alias: undefined })), ...project.usings]
}

/** The files whose directives hold in a Razor file too, if they exist. */
export function razorImportsOf(path: string): string[] {
  const name = /\.razor$/i.test(path) ? "_Imports.razor" : "_ViewImports.cshtml"
  return RAZOR_FILE.test(path) ? [...foldersUp(folderOf(path))].map((folder) => joinPath(folder, name)) : []
}

function readProject(file: string, workspace: Workspace): Project {
  const folder = folderOf(file)
  const files = [
    above(folder, "Directory.Build.props", workspace),
    file,
    above(folder, "Directory.Build.targets", workspace),
  ]
  const xml = files.map((each) => expanded(each, workspace, new Set())).join("")
  const name = baseName(file).replace(/\.\w+$/, "")
  const written = [...xml.matchAll(/<RootNamespace>([^<]*)/g)].at(-1)?.[1] ?? name
  const rootNamespace = written.replaceAll("$(MSBuildProjectName)", name).trim().replace(/[ -]/g, "_")
  let usings: ProjectUsing[] = []
  for (const [item] of xml.matchAll(/<Using\s[^<>]*>(?:\s*<Alias>[^<]*)?/g)) {
    const listed = (key: string): string[] =>
      (attribute(item, key)?.split(";") ?? []).map((path) => path.trim().replace("$(RootNamespace)", rootNamespace))
    const removed = listed("Remove")
    const alias = attribute(item, "Alias") ?? item.match(/<Alias>\s*(\w+)/)?.[1]
    usings = usings.filter(({ path }) => !removed.includes(path))
    usings.push(...listed("Include").map((path) => ({ path, alias })))
  }
  return { folder, rootNamespace, usings }
}

/** A file's text without comments, and with that of the files that it imports in their place. */
function expanded(path: string | undefined, workspace: Workspace, seen: Set<string>): string {
  if (path === undefined || !MANIFESTS.test(path) || seen.has(path) || seen.size > MAX_IMPORT_DEPTH) return ""
  seen.add(path)
  const folder = folderOf(path)
  const xml = (workspace.manifest(path) ?? "").replace(/<!--[\s\S]*?(?:-->|$)/g, "")
  return xml.replace(/<Import\s[^<>]*>/g, (item) => {
    const written = (attribute(item, "Project") ?? "")
      .replace("$(MSBuildThisFileDirectory)", "./")
      .replaceAll("\\", "/")
    const isParent = written.includes("GetPathOfFileAbove") && folder !== ""
    const imported = isParent ? above(folderOf(folder), baseName(path), workspace) : joinPath(folder, written)
    return expanded(imported, workspace, seen)
  })
}

function above(folder: string, name: string, workspace: Workspace): string | undefined {
  return foldersUp(folder)
    .map((each) => joinPath(each, name))
    .find((path) => workspace.exists(path))
}

function attribute(element: string, name: string): string | undefined {
  return element.match(new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`))?.[2]
}
