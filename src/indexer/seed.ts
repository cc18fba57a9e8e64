import { constants, copyFileSync } from "node:fs"
import { isCorruption, openForWriting, readMeta, readOnce, removeDatabase } from "../store/database"
import { indexPath, type Project } from "../store/registry"
import { retireGenerations } from "../store/retire"
import type { IndexContext } from "./pipeline"
import { publish, recipeOf, soundPointer } from "./publish"
import { Updater } from "./update"

/** Starts a worktree's index from a sibling's and takes in the difference. False if the sibling has none that fits. */
export async function seedFrom(context: IndexContext, build: string, sibling: Project): Promise<boolean> {
  const pointer = soundPointer(sibling)
  if (!pointer?.graph) return false
  const path = indexPath(context.project, build)
  try {
    if (!copyIndex(indexPath(sibling, pointer.build), path, recipeOf(context.settings))) return false
    await adopt(context, build)
    return true
  } catch (error) {
    removeDatabase(path)
    if (isCorruption(error)) return false
    throw error
  }
}

/** Brings an index of another tree up to this one, and publishes it. Returns how many files had to be parsed. */
export async function adopt(context: IndexContext, build: string): Promise<number> {
  using db = openForWriting(indexPath(context.project, build))
  const { parsed } = await new Updater(context, db).update([""])
  retireGenerations(db, Number.MAX_SAFE_INTEGER) // they show the other tree's files
  publish(context.project, db, build, true)
  return parsed
}

/** An open read transaction keeps checkpoints from outrunning it, so the file and then its WAL make a sound copy. */
function copyIndex(from: string, to: string, recipe: string): boolean {
  return readOnce(from, (db) => {
    if (readMeta(db, "recipe") !== recipe) return false
    for (const suffix of ["", "-wal"]) copyFileSync(from + suffix, to + suffix, constants.COPYFILE_FICLONE)
    return true
  })
}
