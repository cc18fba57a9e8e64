// The folders that a project's manifests put on the import path: where its build backend finds packages, and pytest's
// `pythonpath`.
import { folderOf, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asObjects, asStrings, readToml, valueAt } from "../manifests"

export const MANIFESTS = /(^|\/)((pyproject|pytest)\.toml|setup\.(py|cfg)|(pytest|tox)\.ini)$/

const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg"]
const PYTEST_FILES = ["pytest.toml", "pytest.ini", "tox.ini"]
/** Keys under `tool` whose values are folders of packages. */
const ROOT_KEYS = [
  "setuptools.packages.find.where",
  "pdm.build.package-dir",
  "maturin.python-source",
  "uv.build-backend.module-root",
  "hatch.build.sources",
  "hatch.build.targets.wheel.sources",
]

export interface Project {
  roots: string[]
  /** Top-level packages whose folder has another name, as setuptools' `package_dir` allows. */
  renamed: Map<string, string>
  /** Roots only for the files under the project's own folder. */
  testRoots: string[]
  /** Whether it can be installed, so that other projects may import it. */
  isPackaged: boolean
}

export function checkManifest(text: string, name: string): void {
  if (name.endsWith(".toml")) Bun.TOML.parse(text)
}

/** By folder. */
export function projectsOf(workspace: Workspace): Map<string, Project> {
  return workspace.memo("python projects", () => {
    const foldersWith = (names: string[]): string[] => names.flatMap((name) => workspace.named(name)).map(folderOf)
    const packaged = new Set(foldersWith(PROJECT_FILES))
    const folders = [...packaged.union(new Set(foldersWith(PYTEST_FILES)))]
    return new Map(folders.map((folder) => [folder, readProject(folder, packaged.has(folder), workspace)]))
  })
}

function readProject(folder: string, isPackaged: boolean, workspace: Workspace): Project {
  const textOf = (name: string): string => workspace.manifest(joinPath(folder, name)) ?? ""
  const tool = readToml(joinPath(folder, "pyproject.toml"), workspace)?.tool
  const setupCfg = textOf("setup.cfg")
  const setupPy = textOf("setup.py").replace(/^[ \t]*#.*/gm, "")
  const packageDirs = new Map([
    ...pairsIn(
      setupPy.match(/\bpackage_dir\s*=\s*\{([^}]*)/)?.[1],
      /["']([\w.]*)["']\s*:\s*["']([^"']*)["']\s*(?:,|$)/g,
    ),
    ...pairsIn(iniValue(setupCfg, "options", "package_dir"), /^[ \t]*([\w.]*)[ \t]*=[ \t]*(\S+)/gm),
    ...Object.entries(asObject(valueAt(tool, "setuptools.package-dir"))).map(
      ([name, path]) => [name, `${path}`] as const,
    ),
  ])
  const roots = [
    packageDirs.get(""),
    setupPy.match(/\bfind_(?:namespace_)?packages\(\s*(?:where\s*=\s*)?["']([^"']+)/)?.[1],
    iniValue(setupCfg, "options.packages.find", "where")?.trim(),
    ...ROOT_KEYS.map((key) => valueAt(tool, key)),
    ...asObjects(valueAt(tool, "poetry.packages")).map(({ from }) => from),
    ...asStrings(valueAt(tool, "hatch.build.targets.wheel.packages")).map(folderOf),
  ]
  // pytest reads only the first of these that configures it.
  const pythonPath =
    valueAt(readToml(joinPath(folder, "pytest.toml"), workspace), "pytest.pythonpath") ??
    iniValue(textOf("pytest.ini"), "pytest", "pythonpath") ??
    valueAt(tool, "pytest.pythonpath") ??
    valueAt(tool, "pytest.ini_options.pythonpath") ??
    iniValue(textOf("tox.ini"), "pytest", "pythonpath") ??
    iniValue(setupCfg, "tool:pytest", "pythonpath")
  const inside = (path: string): string => joinPath(folder, path)
  return {
    roots: roots.flatMap(asStrings).map(inside),
    renamed: new Map([...packageDirs].map(([name, path]) => [name, inside(path)])),
    testRoots: (typeof pythonPath === "string" ? pythonPath.trim().split(/\s+/) : asStrings(pythonPath)).map(inside),
    isPackaged,
  }
}

function pairsIn(text: string | undefined, pair: RegExp): [string, string][] {
  return Array.from((text ?? "").matchAll(pair), ([, name = "", path = ""]) => [name, path])
}

/** With the indented lines that continue it. */
function iniValue(text: string, section: string, key: string): string | undefined {
  const sections = text.replace(/^[ \t]*[#;].*\n?/gm, "").split(/^\[/m)
  const body = sections.find((each) => each.startsWith(`${section}]`))
  return body?.match(new RegExp(`^${key}[ \\t]*[=:](.*(?:\\n[ \\t]+.*)*)`, "m"))?.[1]
}
