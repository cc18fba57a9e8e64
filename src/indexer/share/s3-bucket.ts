import { S3Client } from "bun"
import { systemCode } from "../../platform/errors"
import type { StoreAddress } from "./address"
import type { Bucket, StoredObject } from "./bucket"

/** S3 takes parts of 5 MiB and more, and at most 10,000 of them. */
const PART_BYTES = 8 * 1024 * 1024
const RANGE_BYTES = 4 * 1024 * 1024
const ATTEMPTS = 3
const FIRST_PAUSE_MS = 100
/** The errors that S3 asks clients to retry, and a connection that broke. */
const PASSING = /^(InternalError|ServiceUnavailable|SlowDown|RequestTimeout|UnknownError|ConnectionClosed|ECONNRESET)$/

export class S3Bucket implements Bucket {
  private readonly client: S3Client
  private readonly prefix: string

  constructor({ options, prefix }: StoreAddress & { kind: "s3" }) {
    this.client = new S3Client(options)
    this.prefix = prefix
  }

  async *list(prefix: string): AsyncIterable<StoredObject[]> {
    let continuationToken: string | undefined
    do {
      const page = await retrying(() => this.client.list({ prefix: this.prefix + prefix, continuationToken }))
      yield (page.contents ?? []).map(({ key, size = 0, lastModified }) => ({
        key: key.slice(this.prefix.length),
        bytes: size,
        modifiedAt: lastModified ? Date.parse(lastModified) : Date.now(),
      }))
      continuationToken = page.isTruncated ? page.nextContinuationToken : undefined
    } while (continuationToken)
  }

  /** In ranges, so that memory stays bounded however slow the reader, and a failure repeats only one. */
  async *read(key: string): AsyncIterable<Uint8Array> {
    const file = this.client.file(this.prefix + key)
    const { size } = await retrying(() => file.stat())
    for (let start = 0; start < size; start += RANGE_BYTES) {
      yield await retrying(() => file.slice(start, Math.min(size, start + RANGE_BYTES)).bytes())
    }
  }

  /** A multipart upload is seen only once it is complete. */
  async write(key: string, content: Blob, onProgress: (bytes: number) => void): Promise<void> {
    const writer = this.client.file(this.prefix + key).writer({ partSize: PART_BYTES, queueSize: 2, retry: ATTEMPTS })
    for (let start = 0; start < content.size; start += PART_BYTES) {
      const end = Math.min(content.size, start + PART_BYTES)
      await writer.write(await content.slice(start, end).bytes())
      if (end < content.size) await writer.flush()
      onProgress(end)
    }
    await writer.end()
  }

  remove(key: string): Promise<void> {
    return retrying(() => this.client.delete(this.prefix + key))
  }
}

async function retrying<T>(request: () => Promise<T>): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    try {
      return await request()
    } catch (error) {
      if (attempt === ATTEMPTS || !PASSING.test(systemCode(error))) throw error
      await Bun.sleep(Math.random() * FIRST_PAUSE_MS * 2 ** attempt)
    }
  }
}
