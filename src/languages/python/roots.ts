// The folders that a project's manifests put on the import path: where its build backend finds packages, and pytest's
// `pythonpath`.
import { firstOf } from "../../platform/lists"
import { baseName, folderOf, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import { asObject, asObjects, asStrings, readToml, shellWords, valueAt } from "../manifests"

export const MANIFESTS = /(^|\/)((pyproject|\.?pytest)\.toml|setup\.(py|cfg)|(\.?pytest|tox)\.ini)$/

const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg"]
/** pytest reads only the first of these that configures it. One that has its name does so even if it is empty. */
const PYTEST_FILES = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
]
/** Keys under `tool` whose values are folders of packages. */
const ROOT_KEYS = [
  "setuptools.packages.find.where",
  "pdm.build.package-dir",
  "maturin.python-source",
  "uv.build-backend.module-root",
  "hatch.build.sources",
  "hatch.build.targets.wheel.sources",
]
/** Keys under `tool` whose values are the folders of single packages. */
const PACKAGE_KEYS = ["hatch.build.packages", "hatch.build.targets.wheel.packages", "scikit-build.wheel.packages"]

export interface Project {
  roots: string[]
  /** Packages whose folder has another name, as setuptools' `package_dir` allows. `a.b` is written `a/b`. */
  renamed: Map<string, string>
  /** Undefined unless pytest is configured here. */
  pythonPath: string[] | undefined
  /** The names of the distributions that it requires, as they would be imported. */
  dependencies: Set<string>
  /** Whether it can be installed, so that other projects may import it. */
  isPackaged: boolean
}

export function checkManifest(text: string, name: string): void {
  if (name.endsWith(".toml")) Bun.TOML.parse(text)
}

/** By folder. */
export function projectsOf(workspace: Workspace): Map<string, Project> {
  return workspace.memo("python projects", () => {
    const paths = [...new Set([...PROJECT_FILES, ...PYTEST_FILES])].flatMap((name) => workspace.named(name))
    const byFolder = [...Map.groupBy(paths, folderOf)]
    return new Map(byFolder.map(([folder, files]) => [folder, readProject(folder, files.map(baseName), workspace)]))
  })
}

function readProject(folder: string, names: string[], workspace: Workspace): Project {
  const textOf = (name: string): string => (names.includes(name) && workspace.manifest(joinPath(folder, name))) || ""
  const pyproject = readToml(joinPath(folder, "pyproject.toml"), workspace)
  const tool = pyproject?.tool
  const setupCfg = textOf("setup.cfg")
  const setupPy = textOf("setup.py").replace(/(^|\s)#.*/g, "")
  const packageDirs = new Map([
    ...pairsIn(
      setupPy.match(/\bpackage_dir["']?\s*[=:]\s*\{([^}]*)/)?.[1],
      /["']([\w.]*)["']\s*:\s*["']([^"']*)["']\s*(?:,|$)/g,
    ),
    ...pairsIn(iniValue(setupCfg, "options", "package[_-]dir"), /(?:^|,)[ \t]*([\w.]*)[ \t]*=[ \t]*([^\s,]+)/gm),
    ...entriesOf(valueAt(tool, "setuptools.package-dir")),
    ...["hatch.build", "hatch.build.targets.wheel"].flatMap((key) =>
      entriesOf(valueAt(tool, `${key}.sources`)).map(([path, name]): Pair => [name, path]),
    ),
  ])
  const roots = [
    packageDirs.get(""),
    setupPy.match(/\bfind_(?:namespace_)?packages\((?:\s*|[^()]{0,400}?\bwhere\s*=\s*)["']([^"']+)/)?.[1],
    iniValue(setupCfg, "options.packages.find", "where")?.trim(),
    ...ROOT_KEYS.map((key) => valueAt(tool, key)),
    ...asObjects(valueAt(tool, "poetry.packages")).map(({ from }) => from),
    ...PACKAGE_KEYS.flatMap((key) => asStrings(valueAt(tool, key))).map((path) => folderOf(joinPath(path))),
  ]
  const required = [
    ...asStrings(valueAt(pyproject, "project.dependencies")),
    ...Object.keys(asObject(valueAt(tool, "poetry.dependencies"))),
  ]
  const inside = (path: string): string => joinPath(folder, path)
  const configs = PYTEST_FILES.filter((name) => names.includes(name))
  packageDirs.delete("")
  return {
    roots: roots.flatMap(asStrings).map(inside),
    renamed: new Map([...packageDirs].map(([name, path]) => [name.replaceAll(".", "/"), inside(path)])),
    pythonPath: firstOf(configs, (name) => pythonPathIn(inside(name), workspace))?.map(inside),
    dependencies: new Set(
      required.map((each) =>
        each
          .replace(/[^\w-].*/s, "")
          .replaceAll("-", "_")
          .toLowerCase(),
      ),
    ),
    isPackaged: PROJECT_FILES.some((name) => names.includes(name)),
  }
}

/** Undefined if the file does not configure pytest. */
function pythonPathIn(path: string, workspace: Workspace): string[] | undefined {
  const name = baseName(path)
  const isPytests = name.includes("pytest")
  if (name.endsWith(".toml")) {
    const table = valueAt(readToml(path, workspace), isPytests ? "pytest" : "tool.pytest")
    if (!isPytests && Object.keys(asObject(table)).length === 0) return undefined
    const written = valueAt(table, "pythonpath") ?? valueAt(table, "ini_options.pythonpath")
    return typeof written === "string" ? shellWords(written) : asStrings(written)
  }
  const text = workspace.manifest(path) ?? ""
  const section = name === "setup.cfg" ? "tool:pytest" : "pytest"
  if (!isPytests && iniSection(text, section) === undefined) return undefined
  return shellWords(iniValue(text, section, "pythonpath") ?? "")
}

type Pair = [name: string, path: string]

function entriesOf(table: unknown): Pair[] {
  return Object.entries(asObject(table)).flatMap(([key, value]) => asStrings(value).map((text): Pair => [key, text]))
}

function pairsIn(text: string | undefined, pair: RegExp): Pair[] {
  return Array.from((text ?? "").matchAll(pair), ([, name = "", path = ""]) => [name, path])
}

/** Without its comments and empty lines. */
function iniSection(text: string, section: string): string | undefined {
  const lines = text.split("\n").filter((line) => !/^\s*([#;]|$)/.test(line))
  return `\n${lines.join("\n")}`.split("\n[").find((each) => each.startsWith(`${section}]`))
}

/** With the indented lines that continue it. */
function iniValue(text: string, section: string, keyPattern: string): string | undefined {
  return iniSection(text, section)?.match(new RegExp(`^${keyPattern}[ \\t]*[=:](.*(?:\\n[ \\t].*)*)`, "m"))?.[1]
}
