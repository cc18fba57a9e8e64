// Resolves one file: every name that it writes, what its declarations inherit, and which files it imports.
import type { Body, Import } from "../ir/facts"
import type { Context } from "./context"
import { Evaluator } from "./evaluator"
import { heritageOf, type Relation } from "./heritage"
import { addUses, type Use } from "./occurrences"
import { isPrelude } from "./prelude"
import type { ProjectView } from "./project-view"
import type { Value } from "./values"

export interface Links {
  /** In the order of the text. */
  uses: Use[]
  heritage: Heritage[]
  imports: ImportedFile[]
}

export interface Heritage extends Relation {
  line: number
  /** The index of the declaration that inherits. */
  source: number
}

export interface ImportedFile {
  line: number
  source: number
  of: "file" | "package" | "external"
  /** A file's path, a package's folder, or the specifier of what is external. */
  path: string
}

export function linkFile(view: ProjectView, path: string, body: Body): Links {
  const file = view.file(path)
  const links: Links = { uses: [], heritage: [], imports: [] }
  if (!file) return links
  const context = new Evaluator(view, file)
  for (const [source, line] of body.lines.entries()) {
    for (const relation of heritageOf(context, file.symbol(source))) links.heritage.push({ ...relation, line, source })
  }
  for (const occurrence of body.occurrences) addUses(context, occurrence, links.uses)
  for (const statement of body.imports) links.imports.push(...importedBy(context, statement))
  return links
}

function importedBy(context: Context, { target, line, source }: Import): ImportedFile[] {
  const found = context.find(context.file, target, "type")
  if (found.k === "external" && target.k === "module") return [{ line, source, of: "external", path: target.name }]
  if (found.k === "space" && found.folder !== undefined) return [{ line, source, of: "package", path: found.folder }]
  const paths = filesOf(found).filter((path) => path !== context.file.path)
  return paths.map((path) => ({ line, source, of: "file", path }))
}

function filesOf(imported: Value): string[] {
  switch (imported.k) {
    case "module":
      return [imported.file.path]
    case "symbols":
      return imported.symbols.flatMap(({ file }) => (isPrelude(file) ? [] : file.path))
    case "space":
      return imported.files?.() ?? []
    default:
      return []
  }
}
