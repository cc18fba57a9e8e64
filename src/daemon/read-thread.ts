import { serveThread } from "../platform/thread"
import { SnapshotReader } from "../store/snapshot"
import type { Reading, ReadRequest } from "../tools/host"
import { readSnapshot } from "../tools/read"

/** A thread is given the large cache when the one that had it has ended. */
let opened: { reader: SnapshotReader; cacheBytes: number } | undefined

const service = {
  read({
    request,
    snapshotTtlMs,
    cacheBytes,
  }: {
    request: ReadRequest
    snapshotTtlMs: number
    cacheBytes: number
  }): Reading {
    if (opened?.cacheBytes !== cacheBytes) {
      opened?.reader.close()
      opened = { cacheBytes, reader: new SnapshotReader(snapshotTtlMs, cacheBytes) }
    }
    return readSnapshot(opened.reader, request)
  },
}

export type ReadService = typeof service

export function runReadThread(): void {
  serveThread(service)
}
