// Starts a project's index from the team's: that of the nearest commit that was pushed, brought up to this checkout.
import { createWriteStream } from "node:fs"
import { pipeline } from "node:stream/promises"
import { createZstdDecompress } from "node:zlib"
import { CairnError, systemCode } from "../../platform/errors"
import { removeDatabase } from "../../store/database"
import { flawOf } from "../../store/portable"
import { indexPath } from "../../store/registry"
import type { IndexContext } from "../pipeline"
import { recipeOf } from "../publish"
import { adopt } from "../seed"
import type { StoreAddress } from "./address"
import { git } from "./committed-tree"
import { commitOf } from "./push"
import { indexKey, type Manifest, type Pushed, pushedAmong, TeamStore } from "./team-store"

const MAX_ANCESTORS = 10_000

export interface Pulled {
  commit: string
  parsedFiles: number
}

/** On any failure the published index is as it was. */
export async function pull(context: IndexContext, build: string, address: StoreAddress): Promise<Pulled> {
  const { project, settings } = context
  const store = new TeamStore(address, settings)
  const manifest = await store.manifest(await nearestPushed(store, project.root))
  const path = indexPath(project, build)
  try {
    await download(context, store, manifest, path)
    const flaw = flawOf(path, { recipe: recipeOf(settings), commit: manifest.commit })
    if (flaw) throw store.damaged(manifest.commit, flaw)
    return { commit: manifest.commit, parsedFiles: await adopt(context, build) }
  } catch (error) {
    removeDatabase(path)
    throw error
  }
}

async function nearestPushed(store: TeamStore, root: string): Promise<Pushed> {
  const ancestors = git(root, ["rev-list", "--date-order", `--max-count=${MAX_ANCESTORS}`, commitOf(root)])
    .toString()
    .split("\n")
  const pushed = new Map(pushedAmong(await store.objects(store.recipe)).map((one) => [one.commit, one]))
  const nearest = pushed.get(ancestors.find((commit) => pushed.has(commit)) ?? "")
  if (nearest) return nearest
  const lacking = pushed.size > 0 ? "this commit or its ancestors" : "this build of cairn with these settings"
  throw new CairnError("not_found", `${store.url} has no index for ${lacking}`, { fix: "run `cairn share push`" })
}

async function download({ report }: IndexContext, store: TeamStore, manifest: Manifest, path: string): Promise<void> {
  const { commit, packedBytes, indexBytes, sha256 } = manifest
  const hasher = new Bun.CryptoHasher("sha256")
  const atMost = (limit: number, each?: (piece: Uint8Array, done: number) => void) =>
    async function* (pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
      let done = 0
      for await (const piece of pieces) {
        done += piece.length
        if (done > limit) throw store.damaged(commit, "it is larger than its manifest says")
        each?.(piece, done)
        yield piece
      }
    }
  const packed = atMost(packedBytes, (piece, done) => {
    hasher.update(piece)
    report({ phase: "downloading", done, total: packedBytes })
  })(store.read(indexKey(store.recipe, manifest)))
  try {
    await pipeline(
      packed,
      createZstdDecompress({ chunkSize: 1024 * 1024 }),
      atMost(indexBytes),
      createWriteStream(path),
    )
  } catch (error) {
    throw /^(ZSTD_|Z_)/.test(systemCode(error)) ? store.damaged(commit, "it cannot be unpacked") : error
  }
  if (hasher.digest("hex") !== sha256) throw store.damaged(commit, "its checksum is wrong")
}
