// Every call is asynchronous, since the folder may be on a network drive that is away.
import { createReadStream } from "node:fs"
import { access, mkdir, open, readdir, rename, rm, stat } from "node:fs/promises"
import { dirname, join, relative } from "node:path"
import { isMissing } from "../../platform/errors"
import type { Bucket, StoredObject } from "./bucket"

export class FolderBucket implements Bucket {
  constructor(private readonly root: string) {}

  async *list(prefix: string): AsyncIterable<StoredObject[]> {
    await access(dirname(this.root)) // a drive that is not mounted is no empty store
    const entries = await readdir(join(this.root, prefix), { recursive: true, withFileTypes: true }).catch(
      ifMissing([]),
    )
    const describe = async (path: string): Promise<StoredObject[]> => {
      const { size, mtimeMs } = await stat(path)
      return [{ key: relative(this.root, path), bytes: size, modifiedAt: mtimeMs }]
    }
    for (const entry of entries)
      if (entry.isFile()) yield await describe(join(entry.parentPath, entry.name)).catch(ifMissing([]))
  }

  read(key: string): AsyncIterable<Uint8Array> {
    return createReadStream(join(this.root, key), { highWaterMark: 1024 * 1024 })
  }

  async write(key: string, content: Blob, onProgress: (bytes: number) => void): Promise<void> {
    const path = join(this.root, key)
    const unfinished = `${path}.${crypto.randomUUID()}.tmp`
    await mkdir(dirname(path), { recursive: true })
    try {
      await using file = await open(unfinished, "wx")
      let written = 0
      for await (const piece of content.stream()) {
        await file.writeFile(piece)
        written += piece.length
        onProgress(written)
      }
      await file.sync()
      await rename(unfinished, path)
    } finally {
      await rm(unfinished, { force: true })
    }
  }

  remove(key: string): Promise<void> {
    return rm(join(this.root, key), { force: true })
  }
}

/** Another user may prune at any moment. */
const ifMissing =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (isMissing(error)) return fallback
    throw error
  }
