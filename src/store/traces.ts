import { statSync } from "node:fs"
import { join } from "node:path"
import { readRecord, writeRecord } from "../platform/files"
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

const tracesPath = (project: Project): string => join(project.folder, "traces.json")

export function readTraces<Result>(project: Project): Traces<Result> {
  return readRecord<Traces<Result>>(tracesPath(project), 1) ?? { version: 1, calls: [], replays: [] }
}

export function writeTraces(project: Project, traces: Traces): void {
  writeRecord(tracesPath(project), traces)
}

let lastRead: { stamp: string; calls: ObservedCalls } | undefined

/** Costs one `stat` while the file stays as it is. */
export function observedCalls(project: Project): ObservedCalls | undefined {
  const stats = statSync(tracesPath(project), { throwIfNoEntry: false })
  if (!stats) return undefined
  const stamp = [project.folder, stats.ino, stats.size, stats.mtimeMs].join()
  if (lastRead?.stamp !== stamp) {
    const { calls } = readTraces(project)
    const [byCaller, byCallee] = [Map.groupBy(calls, (call) => call[0]), Map.groupBy(calls, (call) => call[1])]
    lastRead = { stamp, calls: { byCaller, byCallee } }
  }
  return lastRead.calls
}
