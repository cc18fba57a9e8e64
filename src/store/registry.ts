import { existsSync, mkdirSync, readdirSync } from "node:fs"
import { basename, join } from "node:path"
import { CairnError } from "../platform/errors"
import { readRecord, writeRecord } from "../platform/files"
import { hash53 } from "../platform/hash"
import type { Home } from "../platform/home"
import { shellWord } from "../platform/shell"
import { FORMAT } from "./schema"

export interface Project {
  name: string
  root: string
  /** Its folder under the data folder. */
  folder: string
}

interface ProjectRecord {
  version: 1
  name: string
  root: string
}

/** Names a project's published build. Renaming this file into place is publication. */
export interface Pointer {
  version: 1
  build: string
  /** False while a first build has published only its text. */
  graph: boolean
  /** Builds that stay for pinned readers. */
  replaced: { build: string; at: number }[]
}

export function projectFolder(home: Home, root: string): string {
  return join(
    home.projects,
    `${basename(root)
      .replace(/[^\w.-]/g, "_")
      .slice(0, 40)}-${hash53(root).toString(36)}`,
  )
}

export function readProject(folder: string): Project | undefined {
  const record = readRecord<ProjectRecord>(join(folder, "project.json"), 1)
  return record && { name: record.name, root: record.root, folder }
}

export function projectFolders(home: Home): string[] {
  const names = existsSync(home.projects) ? readdirSync(home.projects) : []
  return names.sort().map((name) => join(home.projects, name))
}

export function knownProjects(home: Home): Project[] {
  return projectFolders(home).flatMap((folder) => {
    try {
      return readProject(folder) ?? []
    } catch (error) {
      if (error instanceof CairnError) return [] // `doctor` reports it; it must not affect the others
      throw error
    }
  })
}

/** Records a project under its folder's name, with a number if another project has that. */
export function registerProject(home: Home, root: string): Project {
  const known = knownProjects(home)
  const existing = known.find((project) => project.root === root)
  if (existing) return existing
  const base = basename(root) || "root"
  let name = base
  for (let number = 2; known.some((project) => project.name === name); number++) name = `${base}-${number}`
  const folder = projectFolder(home, root)
  mkdirSync(folder, { recursive: true, mode: 0o700 })
  writeRecord<ProjectRecord>(join(folder, "project.json"), { version: 1, name, root })
  return { name, root, folder }
}

export const isRegistered = (project: Project): boolean => existsSync(join(project.folder, "project.json"))
export const workerLockPath = (project: Project): string => join(project.folder, "worker.lock")
export const indexPath = (project: Project, build: string): string =>
  join(project.folder, `index-v${FORMAT}-${build}.db`)
const pointerPath = (project: Project): string => join(project.folder, `current-v${FORMAT}.json`)

export function readPointer(project: Project): Pointer | undefined {
  try {
    return readRecord<Pointer>(pointerPath(project), 1)
  } catch (error) {
    throw error instanceof CairnError && error.code === "index_corrupt" ? corruptIndex(project, error) : error
  }
}

export function writePointer(project: Project, pointer: Pointer): void {
  writeRecord(pointerPath(project), pointer)
}

/** The indexes and pointers that earlier releases left. Those of a later release are left alone. */
export function olderIndexFiles(project: Project): string[] {
  const isOlder = (name: string): boolean => Number(name.match(/^(?:index|current)-v(\d+)[-.]/)?.[1]) < FORMAT
  const names = existsSync(project.folder) ? readdirSync(project.folder) : []
  return names.filter(isOlder).map((name) => join(project.folder, name))
}

/** Whether it has an index, or had one under an earlier release, which the next question builds again. */
export function wasIndexed(project: Project): boolean {
  return readPointer(project) !== undefined || olderIndexFiles(project).length > 0
}

export function corruptIndex(project: Project, cause: unknown): CairnError {
  const detail = cause instanceof CairnError ? "its pointer file is unreadable" : (cause as Error).message
  const fix = `cairn index --full ${shellWord(project.root)}`
  return new CairnError(
    "index_corrupt",
    `the index of ${project.name} is damaged (${detail}); rebuild it with \`${fix}\``,
  )
}

/** Index files that the pointer does not name: a build in progress, or what a crash left behind. */
export function unpublishedBuilds(project: Project): string[] {
  const pointer = readPointer(project)
  const named = pointer ? [pointer, ...pointer.replaced].map(({ build }) => indexPath(project, build)) : []
  const files = readdirSync(project.folder).filter((name) => name.startsWith(`index-v${FORMAT}-`))
  const paths = new Set(files.map((name) => join(project.folder, name.replace(/-(wal|shm|journal)$/, ""))))
  return [...paths].filter((path) => !named.includes(path))
}
