import { existsSync, readdirSync, rmdirSync, rmSync } from "node:fs"
import { homedir } from "node:os"
import { basename, dirname, join } from "node:path"
import { stopDaemon } from "../client/daemon-control"
import { CairnError, isMissing } from "../platform/errors"
import { isInside, readText } from "../platform/files"
import { Home } from "../platform/home"
import { knownAgents } from "./agents"
import { alters, backupOf, type Change, makeChange, planChange } from "./config/file"
import { allAdditions } from "./entries"
import { inFolderLock } from "./folder-lock"
import { BINARY, installation, PREVIOUS, RECEIPT, userFolder } from "./installation"
import { serviceStatus, uninstallService } from "./service"
import { skillsFor } from "./skill"

export interface Removal {
  /** Edits to other programs' files, and the files that cannot be edited. */
  changes: Change[]
  service: string | undefined
  files: string[]
  data: string | undefined
  /** What stays, and what would remove it. */
  notes: string[]
}

export async function planRemoval(purge: boolean): Promise<Removal> {
  const home = Home.fromEnvironment()
  const { manager } = installation()
  const planned = [...allAdditions(), ...skillsFor(knownAgents())].map((addition) => planChange(addition, "remove"))
  const service = await serviceStatus()
  const hasData = existsSync(home.dir)
  const ownsBinary = !manager && existsSync(RECEIPT)
  if (purge && hasData) assertDataFolder(home)
  const leftovers = [
    ...planned.filter((change) => !change.problem && !alters(change)).map(({ addition }) => backupOf(addition.file)),
    join(userFolder("XDG_CACHE_HOME", ".cache"), "cairn-npm"),
    PREVIOUS,
    ...(ownsBinary ? [RECEIPT, BINARY] : []),
  ]
  const notes = [
    service.homebrew && "Homebrew's service stays: brew services stop cairn",
    !ownsBinary && `The program stays: ${manager?.remove ?? `delete ${BINARY}`}`,
    hasData && !purge && `The indexes and settings stay: delete ${home.dir}`,
  ]
  return {
    changes: planned.filter((change) => alters(change) || (change.problem && mentionsCairn(change.addition.file))),
    service: service.installed && service.file ? service.file : undefined,
    files: leftovers.filter((path) => existsSync(path)),
    data: purge && hasData ? home.dir : undefined,
    notes: notes.filter((note) => typeof note === "string"),
  }
}

/** Entries go first, so that no host starts cairn again, and the program last, so that a failure can be retried. */
export async function carryOut(removal: Removal): Promise<Removal> {
  const changes: Change[] = []
  for (const { addition } of removal.changes) changes.push(await makeChange(addition, "remove"))
  await uninstallService()
  await stopDaemon(Home.fromEnvironment())
  const notes = [...removal.notes]
  if (removal.data && !(await purgeData(Home.fromEnvironment()))) {
    notes.push(`${removal.data} stays, since it holds files that are not cairn's`)
  }
  if (changes.some(({ problem }) => problem)) {
    return { ...removal, changes, files: [], notes: [...notes, "Fix those files, then run `cairn uninstall` again"] }
  }
  for (const path of removal.files) rmSync(path, { recursive: true, force: true })
  const removed = [...changes.map(({ addition }) => addition.file), removal.service, removal.data, ...removal.files]
  for (const path of removed) if (path) removeEmptyFolders(dirname(path))
  return { ...removal, changes, notes }
}

/** Removes a folder and those above it for as long as they are empty, but only within the user's home. */
function removeEmptyFolders(folder: string): void {
  if (!isInside(dirname(folder), homedir()) || folder === dirname(folder)) return
  try {
    rmdirSync(folder)
  } catch (error) {
    if (!isMissing(error)) return // it holds something, or is not ours to remove
  }
  removeEmptyFolders(dirname(folder))
}

function mentionsCairn(file: string): boolean {
  try {
    return readText(file)?.includes("cairn") ?? false
  } catch {
    return true // it may
  }
}

/** CAIRN_HOME can name any folder, and `projects` is a common name. */
function assertDataFolder(home: Home): void {
  const wasUsed = existsSync(home.lock) || readdirSync(home.dir).length === 0
  if (wasUsed && !isInside(homedir(), home.dir)) return
  throw new CairnError("forbidden", `${home.dir} does not look like cairn's data folder; check CAIRN_HOME`)
}

/** Removes what `Home` names, with rotated and temporary forms. Returns whether that emptied the folder. */
async function purgeData(home: Home): Promise<boolean> {
  const getters = Object.values(Object.getOwnPropertyDescriptors(Home.prototype))
  const ours = getters.flatMap(({ get }) => (get ? basename(get.call(home)) : []))
  await inFolderLock(home.dir, () => {
    for (const name of readdirSync(home.dir)) {
      const isOurs = ours.some((known) => name === known || name.startsWith(`${known}.`))
      if (isOurs) rmSync(join(home.dir, name), { recursive: true, force: true })
    }
  })
  if (readdirSync(home.dir).length > 0) return false
  rmdirSync(home.dir)
  return true
}
