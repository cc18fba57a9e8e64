import { existsSync } from "node:fs"
import { findLeftovers } from "../../daemon/leftovers"
import { GIT_ENTRY } from "../../indexer/discover"
import { CairnError } from "../../platform/errors"
import { readRecord } from "../../platform/files"
import { isLocked } from "../../platform/flock"
import type { Home } from "../../platform/home"
import { baseName } from "../../platform/paths"
import { shellWord } from "../../platform/shell"
import { findDamage } from "../../store/database"
import { incompleteFiles } from "../../store/files"
import {
  indexPath,
  knownProjects,
  type Project,
  projectFolders,
  readPointer,
  workerLockPath,
} from "../../store/registry"
import { SnapshotReader } from "../../store/snapshot"
import { tracesProblem } from "../../store/traces"
import { journalPath } from "../../tools/adr/journal"
import type { ProjectSummary } from "../../tools/list-projects"
import { findDaemon } from "../find-daemon"
import { post } from "../owner-request"
import { type Finding, note, ok, problem } from "./finding"

export async function checkProjects(home: Home): Promise<Finding[]> {
  const known = knownProjects(home)
  const live = await liveSummaries(home)
  const strays = projectFolders(home).filter((folder) => !known.some((project) => project.folder === folder))
  return [
    ...known.map((project) =>
      checkProject(
        project,
        live?.find(({ root }) => root === project.root),
        isLocked(home.dir, home.lock),
      ),
    ),
    ...known.flatMap((project) => [...checkTraces(project), ...checkJournal(project), ...checkGit(project)]),
    ...strays.map((folder) =>
      problem(
        "project",
        `${folder} has no readable project.json`,
        "run `cairn index --full` in that project, or remove the folder",
      ),
    ),
  ]
}

export async function checkLeftovers(home: Home): Promise<Finding[]> {
  const live = await liveSummaries(home)
  // Without a daemon to ask, a worker that holds its lock may be building.
  const busy =
    live?.filter(({ watch }) => watch?.building) ??
    knownProjects(home).filter((project) => isLocked(project.folder, workerLockPath(project)))
  const leftovers = findLeftovers(
    home,
    busy.map(({ root }) => root),
  )
  return leftovers.map((path) =>
    problem("leftovers", `${path.endsWith(".db") ? "abandoned build" : "unfinished write"} ${path}`, "run `cairn gc`"),
  )
}

function checkProject(project: Project, live: ProjectSummary | undefined, hasOwner: boolean): Finding {
  const subject = `project ${project.name}`
  const root = shellWord(project.root)
  const damage = damageOf(project)
  if (damage) return problem(subject, `its index is damaged (${damage})`, `run \`cairn index --full ${root}\``)
  if (!hasOwner && isLocked(project.folder, workerLockPath(project))) {
    return problem(
      subject,
      "a worker holds its lock, though no daemon runs",
      `end the holder, which \`lsof ${workerLockPath(project)}\` names`,
    )
  }
  if (!existsSync(project.root))
    return note(
      subject,
      `${project.root} is gone; its index still answers`,
      `run \`cairn delete ${root}\` if you are done with it`,
    )
  if (live?.watch?.failure) return problem(subject, live.watch.failure, `run \`cairn index ${root}\``)
  if (live?.watch?.mode === "sweep")
    return note(subject, `it is swept, since ${live.watch.reason}`, "answers stay right, but large trees are slower")
  return ok(subject, readPointer(project) ? "its index is sound" : "not indexed yet")
}

function checkTraces(project: Project): Finding[] {
  const fault = tracesProblem(project)
  return fault ? [problem(`project ${project.name}`, fault.problem, fault.fix ?? "remove it")] : []
}

function checkJournal(project: Project): Finding[] {
  try {
    readRecord(journalPath(project), 1)
    return []
  } catch (error) {
    if (!(error instanceof CairnError)) throw error
    const fix = error.code === "index_corrupt" ? "remove it; it holds retry keys, and no decision record" : error.fix
    return [problem(`project ${project.name}`, error.problem, fix ?? "")]
  }
}

/** Read from the index, since git may work here and not for the daemon. */
function checkGit(project: Project): Finding[] {
  const reader = new SnapshotReader(0)
  try {
    const failures = reader.read(project, undefined, incompleteFiles).filter(({ path }) => baseName(path) === GIT_ENTRY)
    const fix = "make `git ls-files` work there, then run `cairn daemon restart`"
    return failures.map(({ path, reason }) => problem(`project ${project.name}`, `${path}: ${reason}`, fix))
  } catch (error) {
    if (error instanceof CairnError) return [] // it has no sound index, which is a finding of its own
    throw error
  } finally {
    reader.close()
  }
}

function damageOf(project: Project): string | undefined {
  try {
    const pointer = readPointer(project)
    return pointer && findDamage(indexPath(project, pointer.build))
  } catch (error) {
    if (error instanceof CairnError) return "its pointer file is unreadable"
    throw error
  }
}

async function liveSummaries(home: Home): Promise<ProjectSummary[] | undefined> {
  const probe = await findDaemon(home)
  if (probe.found !== "daemon") return undefined
  const listing = post<{ projects: ProjectSummary[] }>(probe.daemon, "/api/tools/list_projects", { limit: 10_000 })
  return (await listing.catch(() => undefined))?.projects // the daemon's own check reports a failure
}
