// What project files say about names: `<Using Include="Dairy.Soft" />` is a using directive in every file, and a file
// sees the types of the projects that its own refers to.
import { baseName, extensionOf, folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { UNKNOWN_PART } from "./conditions"
import { Evaluation } from "./msbuild"

const RAZOR_FILE = /\.(razor|cshtml)$/i

/** The project files of one folder. */
interface Project {
  rootNamespace: string
  usings: ProjectUsing[]
  /** Those of its assembly and its package, in lower case. */
  names: string[]
  /** The folders of the projects that it refers to. */
  references: string[]
  /** The names of the assemblies and packages that it refers to, in lower case. */
  libraries: string[]
  /** How the paths start of the files that it compiles besides its own. */
  linked: string[]
  /** False if it may refer to more than is known. */
  isWhole: boolean
}

export interface ProjectUsing {
  /** A namespace, or for a static one or an alias, a type. */
  path: string
  alias: string | undefined
  isStatic: boolean
  /** False if only some builds have it. */
  isSure: boolean
}

/** The folder of the nearest project file. */
export function homeOf(path: string, workspace: Workspace): string | undefined {
  return workspace.memo(`cs home:${folderOf(path)}`, () =>
    foldersUp(folderOf(path)).find((folder) => workspace.filesIn(folder, ".csproj").length > 0),
  )
}

/** Whether the compiler of one file is given the declarations of another. Undefined if the projects do not tell. */
export function sees(from: string, path: string, workspace: Workspace): boolean | undefined {
  if (folderOf(from) === folderOf(path)) return true
  const [own, other] = [homeOf(from, workspace), homeOf(path, workspace)]
  if (own === other) return true
  if (own === undefined || other === undefined) return undefined
  const { folders, libraries, linked, isWhole } = reachOf(own, workspace)
  if (folders.has(other) || linked.some((start) => path.startsWith(start))) return true
  return isWhole && !projectIn(other, workspace).names.some((name) => libraries.has(name)) ? false : undefined
}

/** The test for the files that are compiled together with one, which may lie elsewhere, as a shared `Usings.cs`. */
export function compiledWith(from: string, workspace: Workspace): (path: string) => boolean {
  const home = homeOf(from, workspace)
  const linked = home === undefined ? [] : projectIn(home, workspace).linked
  const isInside = (path: string): boolean => (!home || path.startsWith(`${home}/`)) && homeOf(path, workspace) === home
  return (path) => isInside(path) || linked.some((start) => path.startsWith(start))
}

interface Reach extends Pick<Project, "linked" | "isWhole"> {
  folders: Set<string>
  libraries: Set<string>
}

/** A project with all that it refers to, directly or not. */
function reachOf(home: string, workspace: Workspace): Reach {
  return workspace.memo(`cs reach:${home}`, () => {
    const folders = new Set([home])
    for (const folder of folders) for (const each of projectIn(folder, workspace).references) folders.add(each)
    const projects = [...folders].map((folder) => projectIn(folder, workspace))
    return {
      folders,
      libraries: new Set(projects.flatMap(({ libraries }) => libraries)),
      linked: projects.flatMap(({ linked }) => linked),
      isWhole: projects.every(({ isWhole }) => isWhole),
    }
  })
}

/** The project's. A Razor file is also inside the namespace that its folder stands for. */
export function impliedUsings(path: string, workspace: Workspace): ProjectUsing[] {
  const home = homeOf(path, workspace)
  if (home === undefined) return []
  const { rootNamespace, usings } = projectIn(home, workspace)
  if (!RAZOR_FILE.test(path)) return usings
  const folders = folderOf(path).slice(home.length).split("/").filter(Boolean)
  const parts = [...rootNamespace.split("."), ...folders]
  const namespaces = parts.map((_, at) => parts.slice(0, parts.length - at).join("."))
  return [
    ...namespaces.map((namespace) => ({ path: namespace, alias: undefined, isStatic: false, isSure: true })),
    ...usings,
  ]
}

/** The files whose directives hold in a Razor file too, if they exist. */
export function razorImportsOf(path: string): string[] {
  const name = /\.razor$/i.test(path) ? "_Imports.razor" : "_ViewImports.cshtml"
  return RAZOR_FILE.test(path) ? [...foldersUp(folderOf(path))].map((folder) => joinPath(folder, name)) : []
}

/** Of several in one folder, any may compile a file. */
function projectIn(folder: string, workspace: Workspace): Project {
  return workspace.memo(`cs project:${folder}`, () => {
    const projects = workspace.filesIn(folder, ".csproj").map((file) => readProject(file, workspace))
    const isInAll = (using: ProjectUsing): boolean =>
      projects.every(({ usings }) => usings.some((each) => Bun.deepEquals(each, using)))
    const usings = projects.flatMap(({ usings }) => usings)
    return {
      rootNamespace: projects[0]?.rootNamespace ?? "",
      usings: projects.length > 1 ? usings.map((each) => ({ ...each, isSure: each.isSure && isInAll(each) })) : usings,
      names: projects.flatMap(({ names }) => names),
      references: projects.flatMap(({ references }) => references),
      libraries: projects.flatMap(({ libraries }) => libraries),
      linked: projects.flatMap(({ linked }) => linked),
      isWhole: projects.length > 0 && projects.every(({ isWhole }) => isWhole),
    }
  })
}

function readProject(file: string, workspace: Workspace): Project {
  const project = new Evaluation(file, workspace)
  const references = project
    .items("ProjectReference")
    .filter(({ metadata }) => metadata.get("referenceoutputassembly")?.toLowerCase() !== "false")
    .map(({ include }) => project.pathOf(include))
  const libraries = [...project.items("Reference"), ...project.items("PackageReference")]
  const compiled = project.items("Compile").map(({ include }) => include)
  const isRead = (path: string): boolean => extensionOf(path) === ".csproj" && workspace.exists(path)
  const names = [baseName(file).replace(/\.\w+$/, ""), project.property("AssemblyName"), project.property("PackageId")]
  return {
    rootNamespace: project.property("RootNamespace").replace(/[ -]/g, "_"),
    usings: project.items("Using").map(({ include, metadata, isSure }) => ({
      path: include.replace(/^global::|<.*/g, ""),
      alias: metadata.get("alias") || undefined,
      isStatic: metadata.get("static")?.toLowerCase() === "true",
      isSure,
    })),
    names: names.map((name) => name.toLowerCase()),
    references: references.filter(isRead).map(folderOf),
    libraries: libraries.map(({ include }) => include.replace(/^.*[\\/]|(\.dll|,.*)$/gi, "").toLowerCase()),
    linked: compiled
      .filter((path) => /^(\.\.|\/)/.test(path))
      .map((path) => project.pathOf(path).replace(/[*?].*/, "")),
    isWhole: project.isWhole && references.every(isRead) && !compiled.some((path) => path.includes(UNKNOWN_PART)),
  }
}
