import { baseName, folderOf, foldersUp } from "../../platform/paths"
import type { Conventions } from "../conventions"
import { findDependency } from "./dependencies"

export const conventions: Conventions = {
  folderModule: /(^|\/)__init__\.pyi?$/,
  loadsWith: (path, other) =>
    baseName(path) === "__init__.py" && `/${other}`.startsWith(`/${path}`.slice(0, -"__init__.py".length)),
  script: { name: "__main__", line: /^if __name__ == .__main__.:/, path: /(^|\/)__main__\.py$/ },
  testsByNameOnly: true,
  fixtures: {
    path: /(^|\/)conftest\.py$/,
    isAmbient: (name, header) => name.startsWith("pytest_") || header.includes("autouse"),
  },
  hooks: /(^|\/)__init__\.py$/,
  findDependency,
  publishedAs(path, read) {
    const packages = foldersUp(folderOf(path)).filter((folder) => folder && read(`${folder}/__init__.py`) !== undefined)
    return baseName(packages.toArray().at(-1) ?? path).replace(/\.pyi?$/, "")
  },
}
