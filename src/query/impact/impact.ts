import { FileRole } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { byPlace, isCodeSymbol, type PublicSymbol, qualifiedName, toPublic } from "../symbols"
import { type Change, changesNamed, changesOf } from "./changes"
import { type Dependent, findDependents, MAX_DEPENDENTS } from "./dependents"
import { mayRunChange } from "./dispatch"
import type { Edit } from "./edits"
import { Links, type Tie } from "./links"
import { TestFiles } from "./test-files"
import { isFile, Units } from "./units"

type Certainty = "certain" | "guess"

export interface Impact {
  changed: (PublicSymbol & { change: Change["change"] })[]
  /** Production code, nearest first. `via` is what it depends on, and the line of its own file that says so. */
  affected: (PublicSymbol & {
    distance: number
    via: { name: string; tie: Tie; line: number }
    confidence: Certainty
  })[]
  /** Those that reach the change for certain, then the rest; each nearest first. A chain leads from the test to the change. */
  tests: {
    file: string
    line: number
    distance: number
    chain: string[]
    confidence: Certainty
    project?: string
    root?: string
  }[]
  /** Changed files that are no code and that no code names, so their effect is unknown. */
  untraced: string[]
  /** How many dependents were too doubtful to list. */
  unfollowed: number
  /** The search stopped early, so there may be more. */
  incomplete?: boolean
}

export function findImpact(snapshot: Snapshot, edits: Edit[], targets: string[]): Impact {
  const units = new Units(snapshot)
  const tests = new TestFiles(snapshot, units)
  const all = [
    ...edits.flatMap((edit) => changesOf(snapshot, units, edit)),
    ...targets.flatMap((target) => changesNamed(snapshot, units, target)),
  ]
  const changes = [...new Map(all.map((change) => [change.unit.key, change])).values()]
  const graph = new Links(snapshot, units, tests)
  const { reached, surest, unfollowed } = findDependents((unit, change) => graph.dependingOn(unit, change), changes)
  reached.sort(nearestFirst)
  const deletedFiles = new Set(edits.flatMap(({ path, status }) => (status === "deleted" ? path : [])))
  const inTests = surest.sort(surestFirst).filter(({ unit }) => tests.holds(unit) && !deletedFiles.has(unit.file))
  const mayRun = inTests.some(({ doubts }) => doubts > 0) ? mayRunChange(graph, units, changes) : () => true
  const depended = new Set(reached.map(({ via }) => via?.on.unit))
  return {
    changed: changes.map(({ unit, change }) => ({ ...toPublic(unit), change })).sort(byPlace),
    affected: reached.flatMap(({ unit, via, distance, doubts }) =>
      via && unit.role !== FileRole.test && !tests.holds(unit)
        ? {
            ...toPublic(unit),
            distance,
            via: { name: qualifiedName(via.on.unit), tie: via.tie, line: via.line },
            confidence: certainty(doubts),
          }
        : [],
    ),
    tests: firstOfEachFile(inTests)
      .filter(({ unit }) => mayRun(unit.file))
      .map(testOf),
    untraced: changes
      .filter(
        ({ unit }) =>
          isFile(unit) && !depended.has(unit) && !tests.holds(unit) && !units.inFile(unit.fileId).some(isCodeSymbol),
      )
      .flatMap(({ unit, change }) => (change === "deleted" ? [] : unit.file)),
    unfollowed,
    incomplete: reached.length >= MAX_DEPENDENTS || undefined,
  }
}

function firstOfEachFile(dependents: Dependent[]): Dependent[] {
  const first = new Map<string, Dependent>()
  for (const dependent of dependents) first.getOrInsert(dependent.unit.file, dependent)
  return [...first.values()]
}

function testOf(dependent: Dependent): Impact["tests"][number] {
  const { unit, via, distance, doubts } = dependent
  return {
    file: unit.file,
    line: via?.line ?? unit.line,
    distance,
    chain: chainOf(dependent),
    confidence: certainty(doubts),
  }
}

function nearestFirst(one: Dependent, other: Dependent): number {
  return one.distance - other.distance || one.doubts - other.doubts || byPlace(one.unit, other.unit)
}

function surestFirst(one: Dependent, other: Dependent): number {
  return one.doubts - other.doubts || nearestFirst(one, other)
}

function certainty(doubts: number): Certainty {
  return doubts === 0 ? "certain" : "guess"
}

function chainOf(start: Dependent): string[] {
  const chain: string[] = []
  for (let at: Dependent | undefined = start; at; at = at.via?.on) chain.push(qualifiedName(at.unit))
  return chain
}
