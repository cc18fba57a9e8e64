import { areKin } from "../../languages/families"
import { conventionsOf } from "../../languages/registry"
import { isInside } from "../../platform/files"
import { baseName, folderOf } from "../../platform/paths"
import { fileLines, fileText } from "../../store/chunks"
import { importsOfFile } from "../../store/edges"
import { filesUnder } from "../../store/files"
import { Confidence, FileRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { isManual } from "../files"
import { SiteFilter } from "../site-filter"
import { linesNaming, type NamingLine, subjectOf } from "../uses/standing"
import { isFile, topLevelOf, type Unit, type Units } from "./units"

export interface Mention {
  unit: Unit
  line: number
}

const MAX_MENTIONS = 2000

/** Finds dependents that the graph cannot hold, by their text. */
export class Mentions {
  constructor(
    private readonly snapshot: Snapshot,
    private readonly units: Units,
  ) {}

  /** The lines that have a symbol's name and that nothing explains, in files that could know of it. */
  ofName(unit: Unit, { isDeleted }: { isDeleted: boolean }): Mention[] {
    const folder = folderOf(unit.file)
    const clues = [moduleName(unit), baseName(folder), ...unit.container.split(".").slice(-1)].filter(Boolean)
    const related = new Map<number, boolean>()
    const hasClue = (fileId: number): boolean => {
      const text = fileText(this.snapshot, fileId)
      return clues.some((clue) => text.includes(clue))
    }
    return this.search(unit.name, ({ standing, language, file, fileId }) => {
      // A name that the project no longer declares is taken for a library's.
      const isOpen = standing === "unexplained" || (isDeleted && standing === "external")
      if (!isOpen || !areKin(language, unit.language)) return false
      return folderOf(file) === folder || related.getOrInsertComputed(fileId, hasClue)
    })
  }

  /** The imports that name a deleted file, and so lead nowhere now. */
  ofDeletedModule(unit: Unit): Mention[] {
    const importers = this.search(moduleName(unit), (hit) => {
      if (hit.standing === "comment" || !areKin(hit.language, unit.language)) return false
      const imports = importsOfFile(this.snapshot, hit.fileId).filter(({ line }) => line === hit.line)
      if (imports.length > 0)
        return imports.some(({ confidence }) => confidence !== Confidence.certain) || hit.standing === "unexplained"
      return hit.standing !== "elsewhere" && isFile(this.units.at(hit))
    })
    return [...importers, ...this.ofFile(unit)]
  }

  /** The code and the configuration that name a data file or a template. */
  ofFile({ file }: Unit): Mention[] {
    return this.search(
      baseName(file),
      (hit) => hit.file !== file && hit.standing !== "comment" && hit.language !== null && !isManual(hit.file),
    )
  }

  /** The tests to which a runner hands a fixture. */
  ofFixture({ file, fileId, name, role, language, startLine, line }: Unit): Mention[] {
    const { fixtures } = conventionsOf(language)
    if (role !== FileRole.test || !fixtures?.path.test(file)) return []
    const folder = folderOf(file)
    if (fixtures.isAmbient(name, fileLines(this.snapshot, fileId, startLine, line).join("\n"))) {
      const tests = filesUnder(this.snapshot, folder).filter(
        (other) => other.role === role && other.language === language,
      )
      return tests.map((test) => ({ unit: topLevelOf(test), line: 1 }))
    }
    const asks = (hit: NamingLine): boolean => hit.language === language && hit.standing !== "comment"
    return this.search(name, asks, (path) => isInside(path, folder))
  }

  private search(name: string, accept: (hit: NamingLine) => boolean, where?: (path: string) => boolean): Mention[] {
    return linesNaming(this.snapshot, subjectOf(name, []), new SiteFilter(this.snapshot, where))
      .filter(accept)
      .take(MAX_MENTIONS)
      .map((hit) => ({ unit: this.units.at(hit), line: hit.line }))
      .toArray()
  }
}

/** The word by which imports name a unit's file. */
function moduleName({ file, language }: Unit): string {
  const goesByFolder = conventionsOf(language).folderModule?.test(file) && folderOf(file) !== ""
  return goesByFolder ? baseName(folderOf(file)) : baseName(file).replace(/(?<=.)\.\w+$/, "")
}
