import { closeSync } from "node:fs"
import { constants } from "node:os"
import { errno, openLibc } from "./libc"

const IN = {
  MODIFY: 0x2,
  ATTRIB: 0x4,
  CLOSE_WRITE: 0x8,
  MOVED_FROM: 0x40,
  MOVED_TO: 0x80,
  CREATE: 0x100,
  DELETE: 0x200,
  UNMOUNT: 0x2000,
  OVERFLOW: 0x4000,
  IGNORED: 0x8000,
  ONLYDIR: 0x1000000,
  EXCL_UNLINK: 0x4000000,
  CLOEXEC: 0x80000,
}
// CLOSE_WRITE is the only sign of a write through mmap.
const CHANGES = IN.MODIFY | IN.CLOSE_WRITE | IN.ATTRIB | IN.MOVED_FROM | IN.MOVED_TO | IN.CREATE | IN.DELETE
const POLLIN = 1
const HEADER_BYTES = 16

const libc =
  process.platform === "linux"
    ? openLibc({
        inotify_init1: { args: ["i32"], returns: "i32" },
        inotify_add_watch: { args: ["i32", "buffer", "u32"], returns: "i32" },
        poll: { args: ["buffer", "u32", "i32"], returns: "i32" },
        read: { args: ["i32", "buffer", "u64"], returns: "i64" },
      })
    : undefined
const buffer = Buffer.alloc(64 * 1024)

export type WatchEvent =
  { type: "changed"; watch: number; name: string } | { type: "unwatched"; watch: number } | { type: "overflow" }

/** An inotify instance. Unlike `fs.watch`, it can be drained at once, so no finished edit is still on its way. */
export class Inotify {
  constructor(readonly descriptor: number) {}

  static open(): Inotify | undefined {
    const descriptor = libc?.inotify_init1(IN.CLOEXEC) ?? -1
    return descriptor < 0 ? undefined : new Inotify(descriptor)
  }

  /** The watch's number; "exhausted" if the user has no watches left; undefined if the folder is gone or closed to us. */
  watch(folder: string): number | "exhausted" | undefined {
    const mask = CHANGES | IN.ONLYDIR | IN.EXCL_UNLINK
    const watch = libc?.inotify_add_watch(this.descriptor, Buffer.from(`${folder}\0`), mask) ?? -1
    if (watch >= 0) return watch
    return [constants.errno.ENOSPC, constants.errno.ENOMEM].includes(errno()) ? "exhausted" : undefined
  }

  drain(): WatchEvent[] {
    const events: WatchEvent[] = []
    // Not O_NONBLOCK: Bun clears that on a descriptor that it hands to a child.
    while (libc && libc.poll(Int32Array.of(this.descriptor, POLLIN), 1, 0) > 0) {
      const length = Number(libc.read(this.descriptor, buffer, buffer.length))
      if (length <= 0) break
      for (let at = 0; at < length; at += HEADER_BYTES + buffer.readUInt32LE(at + 12)) {
        const watch = buffer.readInt32LE(at)
        const mask = buffer.readUInt32LE(at + 4)
        const start = at + HEADER_BYTES
        if (mask & (IN.OVERFLOW | IN.UNMOUNT)) events.push({ type: "overflow" })
        else if (mask & IN.IGNORED) events.push({ type: "unwatched", watch })
        else if (buffer.readUInt32LE(at + 12) > 0) {
          events.push({ type: "changed", watch, name: buffer.toString("utf8", start, buffer.indexOf(0, start)) })
        }
      }
    }
    return events
  }

  close(): void {
    closeSync(this.descriptor)
  }
}
