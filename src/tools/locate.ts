import { realpathSync, statSync } from "node:fs"
import { homedir } from "node:os"
import { dirname, isAbsolute, resolve } from "node:path"
import { CairnError, hasCode } from "../platform/errors"
import { isInside } from "../platform/files"
import { enclosingWorktree } from "../platform/git"
import { type Group, readGroups } from "../platform/groups"
import { resolveOnDisk } from "../platform/real-path"
import { knownProjects, type Project, projectFolder, readProject } from "../store/registry"
import type { Context } from "./define"

export function visibleProjects({ host, caller }: Context): Project[] {
  const { project: only } = caller.principal
  return knownProjects(host.home).filter(({ root }) => only === undefined || root === only)
}

/** A project whose record is damaged counts as new, and is recorded again in the same folder. */
export function registeredProject({ host }: Context, root: string): Project | undefined {
  try {
    return readProject(projectFolder(host.home, root))
  } catch (error) {
    if (hasCode(error, "index_corrupt")) return undefined
    throw error
  }
}

/** With only the members that the caller may see. A project of the same name comes first. */
export function groupNamed(context: Context, name: string | undefined): Group | undefined {
  const { project: only } = context.caller.principal
  const group = name && !name.includes("/") ? readGroups(context.host.home).find((one) => one.name === name) : undefined
  if (!group || visibleProjects(context).some((project) => project.name === name)) return undefined
  const roots = group.roots.filter((root) => only === undefined || root === only)
  return roots.length > 0 ? { ...group, roots } : undefined
}

/** The root of the project that a call is about, if its caller may see that project. */
export function locateRoot(context: Context, given: string | undefined): string {
  const { folder, principal } = context.caller
  const isNamed = ({ name }: Project): boolean => name.normalize() === given?.normalize()
  const named = given && !given.includes("/") ? visibleProjects(context).find(isNamed) : undefined
  if (named) return named.root
  if (given === "*" || groupNamed(context, given)) {
    const tools = "search_code, search_graph, trace_path and detect_changes"
    throw new CairnError("invalid_argument", `${given} stands for several projects, which only ${tools} take; name one`)
  }
  const written = (given ?? principal.project ?? folder)?.replace(/^~(?=\/|$)/, homedir())
  const path = written !== undefined && (isAbsolute(written) || folder) ? resolve(folder ?? "/", written) : undefined
  const root = path && rootAround(context, path)
  // Checked before existence, so that a limited principal learns nothing of other folders.
  if (principal.project !== undefined && root !== principal.project) {
    throw new CairnError("forbidden", `this token is limited to ${principal.project}`)
  }
  if (root) return root
  const names = visibleProjects(context).map(({ name }) => name)
  const fix = `pass \`project\`: an absolute path${names.length > 0 ? `, or one of ${names.slice(0, 10).join(", ")}` : ""}`
  if (given === undefined && !path) throw new CairnError("invalid_argument", `no project was named; ${fix}`)
  throw new CairnError("not_found", `no project or folder ${given ?? path}; ${fix}`)
}

/** The git worktree around a path, else a known project around it, else its folder. */
function rootAround(context: Context, path: string): string | undefined {
  let folder: string
  try {
    folder = resolveOnDisk(path)
    if (!statSync(folder).isDirectory()) folder = dirname(folder)
  } catch {
    return knownProjects(context.host.home).find(({ root }) => root === path)?.root // an index answers without its tree
  }
  const worktree = enclosingWorktree(folder)
  if (worktree && !isTooWide(worktree)) return worktree
  const around = knownProjects(context.host.home).filter(({ root }) => isInside(folder, root))
  return around.sort((one, other) => other.root.length - one.root.length)[0]?.root ?? folder
}

/** The home folder and everything above it are indexed only when they are named. */
export function assertNotTooWide(root: string): void {
  if (!isTooWide(root)) return
  throw new CairnError(
    "invalid_argument",
    `${root} is too wide to index unasked; pass \`project\`, or run \`cairn index ${root}\``,
  )
}

function isTooWide(root: string): boolean {
  const home = homedir()
  return (
    isInside(home, root) ||
    (statSync(home, { throwIfNoEntry: false }) !== undefined && isInside(realpathSync(home), root))
  )
}
