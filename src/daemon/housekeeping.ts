import { closest } from "fastest-levenshtein"
import { applyEdits, modify } from "jsonc-parser"
import * as v from "valibot"
import { retireBuilds, soundPointer } from "../indexer/publish"
import { LANGUAGES, languageNamed } from "../languages/registry"
import { addedLanguageSchema, addLanguage, readAddedLanguages, removeLanguage } from "../platform/added-languages"
import { CairnError } from "../platform/errors"
import { readText, writeAtomically } from "../platform/files"
import { isLocked } from "../platform/flock"
import { removeGroup, storeGroup } from "../platform/groups"
import type { Home } from "../platform/home"
import {
  checkSettings,
  loadSettings,
  parseSettingValue,
  readStoredSettings,
  SETTING_NAMES,
  SETTINGS_VERSION,
  type SettingName,
  type Settings,
} from "../platform/settings"
import { databaseBytes, removeDatabase } from "../store/database"
import { knownProjects, workerLockPath } from "../store/registry"
import { Keyring, replaceOwnerToken } from "./keyring"
import { findLeftovers } from "./leftovers"
import type { Projects } from "./projects"

export const choreSchema = v.variant("chore", [
  v.object({ chore: v.literal("rotate-token") }),
  v.object({ chore: v.literal("create-token"), project: v.optional(v.string()), readOnly: v.boolean() }),
  v.object({ chore: v.literal("revoke-token"), id: v.string() }),
  /** Without a value, the setting goes back to its default. */
  v.object({ chore: v.literal("set"), name: v.string(), value: v.optional(v.string()) }),
  v.object({ chore: v.literal("add-language"), language: addedLanguageSchema }),
  v.object({ chore: v.literal("remove-language"), name: v.string() }),
  v.object({ chore: v.literal("set-group"), name: v.string(), roots: v.array(v.string()) }),
  v.object({ chore: v.literal("remove-group"), name: v.string() }),
  v.object({ chore: v.literal("gc") }),
])
export type Chore = v.InferOutput<typeof choreSchema>

/** What a running daemon holds in memory, which a chore must keep in step. */
export interface Live {
  keyring: Keyring
  settings: Settings
  projects: Projects
}

/** Housekeeping under the data folder. The caller holds its lock: it is the daemon, or took the lock as none runs. */
export async function doChore(home: Home, chore: Chore, live?: Live): Promise<object> {
  const keyring = (): Keyring => live?.keyring ?? new Keyring(home)
  switch (chore.chore) {
    case "rotate-token": {
      const token = replaceOwnerToken(home)
      if (live) live.keyring.ownerToken = token
      return { file: home.token }
    }
    case "create-token":
      return keyring().grant({ project: chore.project, readOnly: chore.readOnly })
    case "revoke-token":
      keyring().revoke(chore.id)
      return { revoked: chore.id }
    case "set": {
      const name = settingNamed(chore.name)
      storeSetting(home, name, chore.value === undefined ? undefined : parseSettingValue(name, chore.value))
      return { [name]: (await reload(home, live))[name] }
    }
    case "add-language":
      await live?.projects.settle() // a build may be reading the grammar that this one replaces
      addLanguage(home, chore.language)
      await reload(home, live)
      return { added: chore.language.name }
    case "remove-language":
      await live?.projects.settle()
      removeLanguage(home, chore.name)
      await reload(home, live)
      return { removed: chore.name }
    case "set-group":
      storeGroup(home, { name: chore.name, roots: chore.roots })
      return { stored: chore.name }
    case "remove-group":
      removeGroup(home, chore.name)
      return { removed: chore.name }
    case "gc":
      return collectGarbage(home, live?.projects.building ?? [])
  }
}

async function reload(home: Home, live: Live | undefined): Promise<Settings> {
  const settings = loadSettings(home)
  if (live) {
    await live.projects.settle()
    Object.assign(live.settings, settings)
    await live.projects.closeAll() // they start again, with the new settings, on their next question
  }
  return settings
}

export function settingNamed(name: string): SettingName {
  const known = SETTING_NAMES.find((setting) => setting === name)
  if (known) return known
  throw new CairnError("invalid_argument", `there is no setting ${name}; did you mean ${closest(name, SETTING_NAMES)}?`)
}

/** Edits the file in place, so that the user's comments stay. */
function storeSetting(home: Home, name: SettingName, value: unknown): void {
  const unknown = Object.values(checkSettings({ [name]: value }, String).extensions).find(
    (language) => !languageNamed(language, readAddedLanguages(home)),
  )
  if (unknown) {
    throw new CairnError(
      "invalid_argument",
      `there is no language ${unknown}; did you mean ${closest(
        unknown,
        LANGUAGES.map((language) => language.name),
      )}?`,
    )
  }
  readStoredSettings(home) // a file that does not parse is left alone
  let text = readText(home.settings)?.trim() || "{}"
  for (const [key, entry] of Object.entries({ version: SETTINGS_VERSION, [name]: value })) {
    text = applyEdits(text, modify(text, [key], entry, { formattingOptions: { insertSpaces: true, tabSize: 2 } }))
  }
  writeAtomically(home.settings, `${text}\n`)
}

function collectGarbage(home: Home, building: string[]): { removed: string[]; bytes: number } {
  const removed = findLeftovers(home, building)
  const bytes = removed.reduce((sum, path) => sum + databaseBytes(path), 0)
  for (const path of removed) removeDatabase(path)
  const cutoff = Date.now() - loadSettings(home).snapshotTtlMs
  for (const project of knownProjects(home)) {
    const isAtRest = !building.includes(project.root) && !isLocked(project.folder, workerLockPath(project))
    if (isAtRest && soundPointer(project)) retireBuilds(project, cutoff)
  }
  return { removed, bytes }
}
