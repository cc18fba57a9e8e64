import { extname } from "node:path"
import { isInside } from "../../platform/files"
import { baseName, folderOf } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { edgesTo } from "../../store/edges"
import { fileAt } from "../../store/files"
import { Confidence, FileRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { symbolsNamed } from "../../store/symbols"
import { isCommentLine } from "../comments"
import { matchingLines } from "../search/matching-lines"
import { isFile, type Unit, type Units } from "./units"

export interface Mention {
  unit: Unit
  line: number
}

const MAX_MENTIONS = 2000
const PROSE = /\.(md|markdown|rst|txt)$/
/** Files that go by the name of their folder. */
const INDEX = /^(index|__init__|mod|lib)$/

/** Finds dependents that the graph cannot hold, by their text. */
export class Mentions {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly units: Units,
  ) {}

  /** What names a symbol, or imports a file, without meaning a namesake. */
  ofName(unit: Unit): Mention[] {
    const [stem, folder] = [baseName(unit.file).replace(/\.\w+$/, ""), folderOf(unit.file)]
    const module = INDEX.test(stem) ? baseName(folder) : stem
    if (isFile(unit)) {
      const imports = `\\b(import|from|require\\w*|include|use|mod)\\b.*\\b${RegExp.escape(module)}\\b`
      return [...this.search(new RegExp(imports), (path) => isKin(path, unit.file)), ...this.ofFile(unit)]
    }
    const namesakes = symbolsNamed(this.snapshot, unit.name)
    // The keys of overloads shift when one goes, so their calls prove nothing.
    const uses = namesakes
      .filter(({ file, container }) => file !== unit.file || container !== unit.container)
      .flatMap(({ key }) => edgesTo(this.snapshot, key).filter(({ confidence }) => confidence === Confidence.certain))
    const taken = new Set([...namesakes, ...uses].map(({ file, line }) => `${file}:${line}`))
    const clues = [module, baseName(folder), unit.container.split(".").at(-1)].filter((clue) => !!clue)
    const related = new Map<number, boolean>()
    return this.search({ word: unit.name }, (path) => isKin(path, unit.file)).filter(
      ({ unit: { file, fileId }, line }) => {
        if (!related.has(fileId)) {
          const text = fileText(this.snapshot, fileId)
          related.set(fileId, folderOf(file) === folder || clues.some((clue) => text.includes(clue!)))
        }
        return related.get(fileId) && !taken.has(`${file}:${line}`)
      },
    )
  }

  /** The code that names a data file or a template. */
  ofFile({ file }: Unit): Mention[] {
    return this.search({ word: baseName(file) }, (path) => path !== file && !PROSE.test(path))
  }

  /** pytest passes a fixture to whatever has a parameter of its name, or to everything if it is `autouse`. */
  ofFixture({ file, fileId, name, role, startLine, line }: Unit): Mention[] {
    if (role !== FileRole.test || baseName(file) !== "conftest.py") return []
    const decorators = fileText(this.snapshot, fileId)
      .split("\n")
      .slice(startLine - 1, line)
      .join()
    const everywhere = decorators.includes("autouse") || name.startsWith("pytest_")
    return this.search(
      everywhere ? /def test/ : { word: name },
      (path) => path.endsWith(".py") && isInside(path, folderOf(file)),
    )
  }

  private search(wanted: RegExp | { word: string }, accept: (path: string) => boolean): Mention[] {
    return matchingLines(this.snapshot, wanted, accept, MAX_MENTIONS).flatMap(({ file, line, text }) => {
      const stored = fileAt(this.snapshot, file)!
      return stored.language && !isCommentLine(text) ? { unit: this.units.at(stored, line), line } : []
    })
  }
}

const FAMILIES = [/^\.([cm]?[jt]sx?|vue|svelte)$/, /^\.(c|h|cc|hh|[ch]pp|[ch]xx)$/, /^\.(java|kts?|scala)$/, /^\.pyi?$/]

/** Whether code in one file could name code in the other. */
export function isKin(one: string, other: string): boolean {
  const extensions = [extname(one), extname(other)]
  return extensions[0] === extensions[1] || FAMILIES.some((family) => extensions.every((ending) => family.test(ending)))
}
