import { referencesTo, untargetedCalls } from "./edges"
import { Confidence, EdgeKind, FileState, UseRole } from "./model"
import { PACKAGE_IMPORTS } from "./package-imports"
import { perGeneration } from "./per-generation"
import { live } from "./schema"
import { selectAll, selectOne } from "./select"
import type { Snapshot } from "./snapshot"

export interface Counts {
  files: number
  lines: number
  symbols: number
  /** Those that have a target. */
  edges: number
  calls: Record<keyof typeof Confidence, number>
}

/** Counting reads every edge, and status is polled. */
export const countIndex = perGeneration(count)

function count(snapshot: Snapshot): Counts {
  const sizes = selectOne<Pick<Counts, "files" | "lines" | "symbols">>(
    snapshot,
    `SELECT count(*) AS files, total(lines) AS lines, total((SELECT count(*) FROM symbols WHERE file_id = f.id)) AS symbols
     FROM files f WHERE ${live("f")} AND state != ${FileState.skipped}`,
  )
  const { linked, certain, guess } = selectOne<Record<"linked" | "certain" | "guess", number>>(
    snapshot,
    `SELECT total(confidence <= ${Confidence.guess}) AS linked,
       total(${IS_CALL} AND confidence = ${Confidence.certain}) AS certain,
       total(${IS_CALL} AND confidence = ${Confidence.guess}) AS guess
     FROM edges e NOT INDEXED WHERE ${live("e")}`,
  )
  const { mentions, unresolved, external } = selectOne<Record<"mentions" | "unresolved" | "external", number>>(
    snapshot,
    `SELECT total(reference_count) AS mentions, total(unresolved_calls) AS unresolved, total(external_calls) AS external
     FROM uses u WHERE ${live("u")}`,
  )
  const { imports } = selectOne<{ imports: number }>(snapshot, `SELECT count(*) AS imports FROM ${PACKAGE_IMPORTS}`)
  return { ...sizes, edges: linked + imports + mentions, calls: { certain, guess, unresolved, external } }
}

export interface CallCount {
  /** 1 if the callee is one of the symbols that were asked about. */
  isHere: number
  name: string
  container: string
  file: string
  calls: number
}

const IS_CALL = `e.kind = ${EdgeKind.call}`

/** How often the symbols with these `keys` are called, most first. Those of one container count as one. */
export function countCalls(snapshot: Snapshot, keys: number[], here: number[]): CallCount[] {
  return selectAll(
    snapshot,
    `SELECT s.key IN (SELECT value FROM json_each($here)) AS isHere, s.name, s.container, f.path AS file, count(*) AS calls
     FROM symbols s CROSS JOIN files f ON f.id = s.file_id CROSS JOIN edges e ON e.target = s.key
     WHERE s.key IN (SELECT value FROM json_each($keys)) AND ${live("f")} AND ${live("e")} AND ${IS_CALL}
     GROUP BY isHere, file, s.container ORDER BY calls DESC, file`,
    { keys, here },
  )
}

/** The calls of a name that have no target in the project. */
export function countUntargetedCalls(snapshot: Snapshot, name: string): { external: number; unresolved: number } {
  const calls = untargetedCalls(snapshot, name)
  const external = calls.filter(({ confidence }) => confidence === Confidence.external).length
  return { external, unresolved: calls.length - external }
}

/** How often symbols are named without being called: a function that is passed on may run with no caller in sight. */
export function countMentions(snapshot: Snapshot, keys: number[]): number {
  return keys.flatMap((key) => referencesTo(snapshot, key)).filter(({ use }) => use !== UseRole.import).length
}
