import { existsSync, readdirSync } from "node:fs"
import { join } from "node:path"
import { CairnError } from "../platform/errors"
import type { Home } from "../platform/home"
import { knownProjects, type Project, unpublishedBuilds } from "../store/registry"

/** What crashes left behind: unpublished builds, and halves of atomic writes. Projects in `building` are passed over. */
export function findLeftovers(home: Home, building: string[]): string[] {
  const projects = knownProjects(home).filter(({ root }) => !building.includes(root))
  const folders = [home.dir, ...projects.map(({ folder }) => folder)].filter((folder) => existsSync(folder))
  const temporary = folders.flatMap((folder) =>
    readdirSync(folder).flatMap((name) => (/\.\d+\.tmp$/.test(name) ? join(folder, name) : [])),
  )
  return [...projects.flatMap(abandonedBuilds), ...temporary]
}

function abandonedBuilds(project: Project): string[] {
  try {
    return unpublishedBuilds(project)
  } catch (error) {
    if (error instanceof CairnError) return [] // with a damaged pointer, any of them may be the good one
    throw error
  }
}
