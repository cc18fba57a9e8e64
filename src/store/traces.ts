import { copyFileSync } from "node:fs"
import { join } from "node:path"
import * as v from "valibot"
import { CairnError, hasCode } from "../platform/errors"
import { fileStamp, readRecord, writeRecord } from "../platform/files"
import type { Project } from "./registry"
import type { Replay } from "./replays"

/** Its ends are symbol keys, which outlast edits and rebuilds. */
export type ObservedCall = [caller: number, callee: number, samples: number]

export interface Traces<Result = unknown> {
  version: 1
  calls: ObservedCall[]
  /** In the same file as the calls, so that one rename records both. */
  replays: Replay<Result>[]
}

export interface ObservedCalls {
  byCaller: Map<number, ObservedCall[]>
  byCallee: Map<number, ObservedCall[]>
}

const SHAPE = v.object({
  calls: v.array(v.strictTuple([v.number(), v.number(), v.number()])),
  replays: v.array(v.object({ key: v.string(), request: v.number(), result: v.object({}) })),
})

const tracesPath = (project: Project): string => join(project.folder, "traces.json")

export const noTraces = <Result>(): Traces<Result> => ({ version: 1, calls: [], replays: [] })

/** The stored traces, or why they cannot be used: they are damaged, or from a newer release. */
export function readTraces<Result>(project: Project): Traces<Result> | CairnError {
  const path = tracesPath(project)
  const damaged = (): CairnError => {
    const fix = "restore it, or have `cairn ingest --replace` set it aside and start anew"
    return new CairnError("index_corrupt", `${path} is damaged, so its observed calls are left out`, { fix })
  }
  try {
    const traces = readRecord<Traces<Result>>(path, 1) ?? noTraces()
    return v.is(SHAPE, traces) ? traces : damaged()
  } catch (error) {
    if (hasCode(error, "index_corrupt")) return damaged()
    if (error instanceof CairnError) return error
    throw error
  }
}

export function writeTraces(project: Project, traces: Traces): void {
  writeRecord(tracesPath(project), traces)
}

/** Keeps a copy of a damaged file, which the next write replaces. */
export function setTracesAside(project: Project): void {
  copyFileSync(tracesPath(project), `${tracesPath(project)}.damaged-${Date.now()}`)
}

let lastRead: { stamp: string; outcome: ObservedCalls | CairnError } | undefined

/** Undefined if there are none that can be used. `tracesProblem` says if that is a fault. */
export function observedCalls(project: Project): ObservedCalls | undefined {
  const outcome = readCached(project)
  return outcome instanceof CairnError || outcome.byCaller.size === 0 ? undefined : outcome
}

export function tracesProblem(project: Project): CairnError | undefined {
  const outcome = readCached(project)
  return outcome instanceof CairnError ? outcome : undefined
}

/** Costs one `stat` while the file stays as it is. */
function readCached(project: Project): ObservedCalls | CairnError {
  const stamp = `${project.folder} ${fileStamp(tracesPath(project))}`
  if (lastRead?.stamp !== stamp) {
    const traces = readTraces(project)
    lastRead = { stamp, outcome: traces instanceof CairnError ? traces : byEnds(traces.calls) }
  }
  return lastRead.outcome
}

function byEnds(calls: ObservedCall[]): ObservedCalls {
  return { byCaller: Map.groupBy(calls, ([caller]) => caller), byCallee: Map.groupBy(calls, ([, callee]) => callee) }
}
