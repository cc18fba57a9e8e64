import { conventionsOf, languageNamed } from "../../languages/registry"
import { isNamedAsTest, isTestData } from "../../languages/test-conventions"
import { importsOfFile } from "../../store/edges"
import { Confidence, FileRole, SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { usesInFile } from "../../store/uses"
import type { Unit, Units } from "./units"

/** Tells what a test runner would run from the helpers and data that lie beside it. */
export class TestFiles {
  private readonly running = new Map<number, boolean>()

  constructor(
    private readonly snapshot: Snapshot,
    private readonly units: Units,
  ) {}

  holds(unit: Unit): boolean {
    if (unit.role !== FileRole.test) return isTest(unit)
    return this.running.getOrInsertComputed(unit.fileId, () => this.isRun(unit))
  }

  private isRun({ file, fileId, language }: Unit): boolean {
    const definition = languageNamed(language)
    if (!definition || definition.isProse || isTestData(file)) return false
    if (isNamedAsTest(file, definition)) return true
    if (conventionsOf(language).testsByNameOnly) return false
    return this.units.inFile(fileId).some(isTest) || this.isProgram(fileId)
  }

  /** A test that needs no runner has a `main`, loads a library of assertions, or asserts as it is loaded. */
  private isProgram(fileId: number): boolean {
    if (this.units.inFile(fileId).some(({ name, kind }) => name === "main" && kind === "function")) return true
    if (
      importsOfFile(this.snapshot, fileId).some(
        ({ name, confidence }) => confidence === Confidence.external && name.includes("assert"),
      )
    )
      return true
    const uses = usesInFile(this.snapshot, fileId)?.list.all() ?? []
    return uses.some(({ source, name }) => source < 0 && name?.includes("assert"))
  }
}

const isTest = ({ flags }: Unit): boolean => (flags & SymbolFlag.test) !== 0
