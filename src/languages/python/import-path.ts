// Where Python would look for a module that a file imports. `sys.path` depends on how the program is started, so this
// tries what the manifests say and what is customary, nearest first, and then the repository's other projects.
import { onlyItem } from "../../platform/lists"
import { folderOf, foldersUp, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { type Project, projectsOf } from "./roots"
import { STANDARD_MODULES } from "./standard"

/** Any project may have these, and setuptools leaves them out of what it installs. */
const UNSHIPPED = /^(tests?|unit_?tests?|docs?|examples?|scripts|bench(marks?)?)$/

/** A folder that may be on the path. */
interface Root {
  folder: string
  /**
   * `first`: it comes even before the standard library. `declared`: a project's folder or source root. `doubtful`: it
   * may just as well be part of a package, so that its `redis.py` is `app.redis`.
   */
  standing: "first" | "declared" | "doubtful"
}

export const filesOf = (stem: string): string[] => [
  joinPath(stem, "__init__.py"),
  `${stem}.py`,
  joinPath(stem, "__init__.pyi"),
  `${stem}.pyi`,
]

/** Finds modules for the files of one folder. A module is written as a path, `shop/till`. */
export class ImportPath {
  private readonly projects: Map<string, Project>
  private readonly around: string[]

  constructor(
    folder: string,
    private readonly isTest: boolean,
    private readonly workspace: Workspace,
  ) {
    this.projects = projectsOf(workspace)
    this.around = [...foldersUp(folder)]
  }

  /** Where a module may be, less its extension. Several are the parts of a namespace package. */
  stemsOf(path: string): string[] {
    const [top = "", ...below] = path.split("/")
    const stemsIn = (places: string[]): string[] => [...new Set(places.map((place) => joinPath(place, ...below)))]
    const isStandard = STANDARD_MODULES.has(top)
    const isRequired = this.around.some((each) => this.projects.get(each)?.dependencies.has(top))
    const roots = this.roots().filter(({ standing }) =>
      isStandard ? standing === "first" : !isRequired || standing !== "doubtful",
    )
    const renamed = isStandard ? undefined : this.renamed(path)
    if (renamed !== undefined) return [renamed]
    const nearby = roots.map(({ folder }) => joinPath(folder, top))
    const own = nearby.find(this.isModule)
    if (own !== undefined || isStandard) return stemsIn(own === undefined ? [] : [own])

    const installed = this.installedPlaces(top)
    const sibling = onlyItem(installed.filter((place) => this.isShipped(place, top)))
    if (sibling !== undefined) return stemsIn([sibling])
    const near = roots.flatMap(({ folder, standing }) => {
      const place = joinPath(folder, top)
      const isPart = !isRequired && this.hasModules(place, standing !== "doubtful")
      return isPart || (below.length > 0 && this.isModule(joinPath(place, ...below))) ? place : []
    })
    // Only a folder under a source root is offered, not one beside a manifest.
    const isOffered = (place: string): boolean =>
      !this.projects.has(folderOf(place)) && !this.isPackage(place) && this.hasModules(place, true)
    const far = installed.filter((place) => !near.includes(place) && isOffered(place))
    const hasRivals = stemsIn(far).filter(this.isModule).length > 1
    return stemsIn(hasRivals ? near : [...near, ...far])
  }

  /** Where each project that can be installed would keep a top-level package. */
  installedPlaces(top: string): string[] {
    const packaged = [...this.projects].filter(([, { isPackaged }]) => isPackaged)
    const roots = packaged.flatMap(([home, { roots }]) => [...roots, home, ...customaryRoots(home)])
    return [...new Set(roots)].map((root) => joinPath(root, top))
  }

  /** By the longest name that a project around the file maps, or else just one other project. */
  private renamed(path: string): string | undefined {
    const stemIn = (project: Project | undefined): string | undefined => {
      const name = project?.renamed.size ? foldersUp(path).find((each) => project.renamed.has(each)) : undefined
      return name && joinPath(project?.renamed.get(name) ?? "", `.${path.slice(name.length)}`)
    }
    const [own] = this.around.flatMap((each) => stemIn(this.projects.get(each)) ?? [])
    if (own !== undefined) return own
    const other = onlyItem([...this.projects.values()].flatMap((project) => stemIn(project) ?? []))
    const isHidden = (): boolean => this.roots().some(({ folder }) => this.isModule(joinPath(folder, path)))
    return other === undefined || isHidden() ? undefined : other
  }

  private roots(): Root[] {
    return this.workspace.memo(`python roots ${this.around[0]}\0${this.isTest}`, () => {
      // Asked again, so that the answer is dropped when a manifest changes.
      const projects = projectsOf(this.workspace)
      const bases = this.around.filter((each) => each === "" || !this.isPackage(each))
      const [base = ""] = bases
      const own = this.isInNamespace(base) ? [] : [base]
      const first = this.isTest ? [base, ...this.pytestRoots(bases)] : own
      const others = this.around.flatMap((home): Root[] => {
        const project = projects.get(home)
        const declared = [...(project?.pythonPath ?? []), ...(project?.roots ?? [])]
        const mayBeRoot = bases.includes(home) && !this.isUnderRoot(home, ({ roots }) => roots)
        const customary = mayBeRoot ? [home, ...customaryRoots(home)] : []
        const isSure = (root: string): boolean => (project !== undefined || home === "") && !this.isPackage(root)
        return [
          ...declared.map((folder): Root => ({ folder, standing: "declared" })),
          ...customary.map((folder): Root => ({ folder, standing: isSure(folder) ? "declared" : "doubtful" })),
        ]
      })
      return [...first.map((folder): Root => ({ folder, standing: "first" })), ...others]
    })
  }

  /** pytest adds its `pythonpath`, and before that the folder of each `conftest.py`, or the one around its package. */
  private pytestRoots(bases: string[]): string[] {
    const config = this.around.find((each) => this.projects.get(each)?.pythonPath)
    const inside = this.around.filter((each) => each.length >= (config?.length ?? 0))
    const withConftest = inside.filter((each) => this.workspace.exists(joinPath(each, "conftest.py")))
    const pythonPath = config === undefined ? [] : (this.projects.get(config)?.pythonPath ?? [])
    return [...withConftest.map((each) => bases.find(({ length }) => length <= each.length) ?? ""), ...pythonPath]
  }

  /** Whether a folder without `__init__.py` is a package, since it lies inside one or under a source root. */
  private isInNamespace(folder: string): boolean {
    const isInPackage = !this.projects.has(folder) && this.above(folder).some(this.isPackage)
    return isInPackage || this.isUnderRoot(folder, ({ roots }, home) => [...roots, joinPath(home, "src")])
  }

  /** A root that is the project's own folder does not count, since scripts and tests lie under it too. */
  private isUnderRoot(folder: string, rootsOf: (project: Project, home: string) => string[]): boolean {
    const above = this.above(folder)
    const home = [folder, ...above].find((each) => this.projects.get(each)?.isPackaged) ?? ""
    const project = this.projects.get(home)
    return project !== undefined && rootsOf(project, home).some((root) => root !== home && above.includes(root))
  }

  private above(folder: string): string[] {
    return this.around.slice(this.around.indexOf(folder) + 1)
  }

  /** Beside a manifest lie scripts too, so a single file counts only under a source root. */
  private isShipped(place: string, top: string): boolean {
    const root = folderOf(place)
    if (this.projects.has(root)) return !UNSHIPPED.test(top) && this.isPackage(place)
    return this.isPackage(place) || (this.workspace.exists(`${place}.py`) && !this.isPackage(root))
  }

  private hasModules(folder: string, atAnyDepth: boolean): boolean {
    return atAnyDepth ? this.workspace.hasFilesUnder(folder, ".py") : this.workspace.filesIn(folder, ".py").length > 0
  }

  private readonly isPackage = (folder: string): boolean => this.workspace.exists(joinPath(folder, "__init__.py"))
  private readonly isModule = (stem: string): boolean => filesOf(stem).some((file) => this.workspace.exists(file))
}

const customaryRoots = (home: string): string[] => [joinPath(home, "src"), joinPath(home, "lib")]
