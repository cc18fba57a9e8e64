// A team's store holds two objects for each index, in a folder that is named after all that decides its content:
//
//   RECIPE/COMMIT-SHA256.db.zst   the index
//   RECIPE/COMMIT.json            its manifest, which is written last and so publishes it
//
// Two pushes of one commit write different indexes, and whichever manifest comes last names a whole one.
import * as v from "valibot"
import { CairnError, messageOf, systemCode } from "../../platform/errors"
import { parseJson } from "../../platform/json"
import type { Settings } from "../../platform/settings"
import { settlesWithin } from "../../platform/wait"
import { FORMAT } from "../../store/schema"
import { recipeOf } from "../publish"
import type { StoreAddress } from "./address"
import type { Bucket, StoredObject } from "./bucket"
import { FolderBucket } from "./folder-bucket"
import { S3Bucket } from "./s3-bucket"

const MAX_MANIFEST_BYTES = 4096
/** Somebody waits for a download, and could build instead. An upload has this many times as long. */
const UPLOAD_PATIENCE = 12
const MANIFEST_KEY = /^(v\d+-[0-9a-f]{16})\/([0-9a-f]{40,64})\.json$/
/** All that a push writes, finished or not. Nothing else in a store is ever removed. */
const OWN_KEY = /^v\d+-[0-9a-f]{16}\/[0-9a-f]{40,64}(\.json|-[0-9a-f]{64}\.db\.zst)(\.[\w-]+\.tmp)?$/

const size = v.pipe(v.number(), v.safeInteger(), v.minValue(0))
const manifestSchema = v.object({
  version: v.literal(1),
  commit: v.pipe(v.string(), v.hexadecimal()),
  sha256: v.pipe(v.string(), v.hexadecimal(), v.length(64)),
  packedBytes: size,
  indexBytes: size,
})
export type Manifest = v.InferOutput<typeof manifestSchema>

export interface Pushed {
  recipe: string
  commit: string
  pushedAt: number
}

export class TeamStore {
  /** The folder of the indexes that this build, with these settings, can use. */
  readonly recipe: string
  private readonly bucket: Bucket

  constructor(
    private readonly address: StoreAddress,
    private readonly settings: Settings,
  ) {
    if (Object.keys(settings.encoding).some((glob) => glob.startsWith("/"))) {
      const problem = "the encoding setting names absolute paths, so an index made with it fits no other machine"
      throw new CairnError("invalid_argument", problem, { fix: "use paths from the project's root" })
    }
    this.recipe = `v${FORMAT}-${Bun.SHA256.hash(recipeOf(settings), "hex").slice(0, 16)}`
    this.bucket = address.kind === "s3" ? new S3Bucket(address) : new FolderBucket(address.folder)
  }

  get url(): string {
    return this.address.url
  }

  /** cairn's own objects: of one recipe, or of all. */
  async objects(recipe?: string): Promise<StoredObject[]> {
    const pages = await Array.fromAsync(this.patiently(this.bucket.list(recipe ? `${recipe}/` : "")))
    return pages.flat().filter(({ key }) => OWN_KEY.test(key))
  }

  async manifest({ recipe, commit }: Pushed): Promise<Manifest> {
    const key = manifestKey(recipe, commit)
    let text = ""
    for await (const piece of this.read(key)) {
      text += Buffer.from(piece).toString()
      if (text.length > MAX_MANIFEST_BYTES) break
    }
    const parsed = v.safeParse(manifestSchema, parseJson(text))
    if (parsed.success && parsed.output.commit === commit) return parsed.output
    throw this.damaged(commit, "its manifest is not one that this cairn wrote")
  }

  read(key: string): AsyncIterable<Uint8Array> {
    return this.patiently(this.bucket.read(key))
  }

  async publish(manifest: Manifest, packed: Blob, onProgress: (bytes: number) => void): Promise<void> {
    await this.write(indexKey(this.recipe, manifest), packed, onProgress)
    await this.write(manifestKey(this.recipe, manifest.commit), new Blob([JSON.stringify(manifest)]), () => {})
  }

  remove(key: string): Promise<void> {
    return this.inTime(this.bucket.remove(key))
  }

  damaged(commit: string, detail: string): CairnError {
    const problem = `the index of ${commit.slice(0, 12)} in ${this.url} is damaged or foreign: ${detail}`
    return new CairnError("invalid_argument", problem, { fix: "push that commit again" })
  }

  /** An upload may take any time, as long as each part of it arrives. */
  private async write(key: string, content: Blob, onProgress: (bytes: number) => void): Promise<void> {
    let hasMoved = false
    const writing = this.bucket.write(key, content, (bytes) => {
      hasMoved = true
      onProgress(bytes)
    })
    const explained = writing.catch((error) => Promise.reject(this.failure(error)))
    while (!(await settlesWithin(explained, UPLOAD_PATIENCE * this.settings.shareTimeoutMs))) {
      if (!hasMoved) throw this.silent()
      hasMoved = false
    }
  }

  private async *patiently<T>(items: AsyncIterable<T>): AsyncIterable<T> {
    const iterator = items[Symbol.asyncIterator]()
    try {
      for (let next = await this.inTime(iterator.next()); !next.done; next = await this.inTime(iterator.next()))
        yield next.value
    } finally {
      iterator.return?.().catch(() => undefined) // it has failed already, or is no longer wanted
    }
  }

  private async inTime<T>(request: Promise<T>): Promise<T> {
    const explained = request.catch((error) => Promise.reject(this.failure(error)))
    if (await settlesWithin(explained, this.settings.shareTimeoutMs)) return explained
    throw this.silent()
  }

  private silent(): CairnError {
    return new CairnError("timeout", `${this.url} is too slow: a request took over the shareTimeoutMs setting`)
  }

  /** A server's message may quote the request, so it is shown only for a folder. */
  private failure(error: unknown): CairnError {
    const code = /^\w{1,60}$/.test(systemCode(error)) ? systemCode(error) : "an unknown error"
    if (this.address.kind === "folder") return new CairnError("not_found", `${this.url} failed: ${messageOf(error)}`)
    const isDenied = /Access|Signature|Token|CREDENTIALS/.test(code)
    const fix = isDenied
      ? "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
      : "check the bucket, AWS_REGION and AWS_ENDPOINT_URL"
    return new CairnError(isDenied ? "forbidden" : "not_found", `${this.url} failed with ${code}`, { fix })
  }
}

export const manifestKey = (recipe: string, commit: string): string => `${recipe}/${commit}.json`
export const indexKey = (recipe: string, { commit, sha256 }: Manifest): string => `${recipe}/${commit}-${sha256}.db.zst`

/** The indexes that these objects publish, newest first. */
export function pushedAmong(objects: StoredObject[]): Pushed[] {
  const pushed = objects.flatMap(({ key, modifiedAt }) => {
    const [, recipe, commit] = MANIFEST_KEY.exec(key) ?? []
    return recipe && commit ? { recipe, commit, pushedAt: modifiedAt } : []
  })
  return pushed.sort((one, other) => other.pushedAt - one.pushedAt)
}
