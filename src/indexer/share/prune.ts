import { hasCode } from "../../platform/errors"
import { indexKey, manifestKey, pushedAmong, type TeamStore } from "./team-store"

/** An index without a manifest may be one that is being pushed, until it is this old. */
const ABANDONED_MS = 24 * 60 * 60 * 1000

export interface Pruned {
  /** The commits whose indexes are gone. */
  removed: string[]
  kept: number
  bytes: number
}

/** Keeps the indexes that were pushed last, and removes the rest with what failed pushes left. */
export async function prune(store: TeamStore, keep: number): Promise<Pruned> {
  const objects = await store.objects()
  const pushed = pushedAmong(objects)
  const [kept, dropped] = [pushed.slice(0, keep), pushed.slice(keep)]
  const needed = new Set<string>()
  for (const one of kept) {
    // A manifest that cannot be read may be a later release's.
    const manifest = await store
      .manifest(one)
      .catch((error) => (hasCode(error, "invalid_argument") ? undefined : Promise.reject(error)))
    needed
      .add(manifestKey(one.recipe, one.commit))
      .add(manifest ? indexKey(one.recipe, manifest) : stemOf(manifestKey(one.recipe, one.commit)))
  }
  const droppedAt = new Map(
    dropped.map(({ recipe, commit, pushedAt }) => [stemOf(manifestKey(recipe, commit)), pushedAt]),
  )
  const unwanted = objects.filter(({ key, modifiedAt }) => {
    if (needed.has(key) || needed.has(stemOf(key))) return false
    return modifiedAt <= (droppedAt.get(stemOf(key)) ?? Date.now() - ABANDONED_MS)
  })
  // Manifests first, so that none names an index that is gone.
  unwanted.sort((one, other) => Number(other.key.endsWith(".json")) - Number(one.key.endsWith(".json")))
  for (const { key } of unwanted) await store.remove(key)
  const bytes = unwanted.reduce((sum, object) => sum + object.bytes, 0)
  return { removed: dropped.map(({ commit }) => commit), kept: kept.length, bytes }
}

/** `RECIPE/COMMIT` */
const stemOf = (key: string): string => key.replace(/(?<=\/[0-9a-f]+)[-.].*$/, "")
