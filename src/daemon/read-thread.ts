import { serveThread } from "../platform/thread"
import { SnapshotReader } from "../store/snapshot"
import type { Reading, ReadRequest } from "../tools/host"
import { readSnapshot } from "../tools/read"

let reader: SnapshotReader | undefined

const service = {
  read({ request, snapshotTtlMs }: { request: ReadRequest; snapshotTtlMs: number }): Reading {
    reader ??= new SnapshotReader(snapshotTtlMs)
    return readSnapshot(reader, request)
  },
}

export type ReadService = typeof service

export function runReadThread(): void {
  serveThread(service)
}
