import { existsSync } from "node:fs"
import { CairnError } from "../platform/errors"
import { databaseBytes, isUnreadable } from "../store/database"
import { indexPath, type Project, readPointer } from "../store/registry"
import { defineTool, type Outcome, paging } from "./define"
import type { Host, LiveState } from "./host"
import { visibleProjects } from "./locate"
import { lines, megabytes, plural } from "./wording"

export interface ProjectSummary {
  name: string
  root: string
  state: "ready" | "building" | "not_indexed" | "corrupt"
  /** Its folder is gone, so its index answers for the files as they last were. */
  missing?: boolean
  indexBytes: number
  watch?: LiveState
}

export const listProjects = defineTool({
  name: "list_projects",
  kind: "reader",
  description: "List the indexed projects.",
  profile: "scout",
  input: paging(100),
  unlistedArguments: ["snapshot", "budget", "project"],
  commands: [{ name: "projects", description: "List the indexed projects", examples: [""] }],
  list: ["projects"],
  isEmpty: () => false,

  async run(context, { offset, limit }): Promise<Outcome<{ total: number; projects: ProjectSummary[] }>> {
    const all = visibleProjects(context)
    return {
      data: {
        total: all.length,
        projects: all.slice(offset, offset + limit).map((project) => summaryOf(context.host, project)),
      },
    }
  },

  render: ({ total, projects }) =>
    lines(
      plural(total, "project"),
      projects.map(
        ({ name, root, state, missing, indexBytes }) =>
          `${name} ${root} ${state}, ${megabytes(indexBytes)}${missing ? "; its folder is gone" : ""}`,
      ),
    ),
})

function summaryOf(host: Host, project: Project): ProjectSummary {
  const { name, root } = project
  const watch = host.liveState(project)
  const { state, indexBytes } = storedIndexOf(project)
  const atRest = watch?.damaged && state === "ready" ? "corrupt" : state
  const missing = !existsSync(root) || undefined
  return { name, root, state: watch?.building ? "building" : atRest, missing, indexBytes, watch }
}

function storedIndexOf(project: Project): Pick<ProjectSummary, "state" | "indexBytes"> {
  try {
    const pointer = readPointer(project)
    const path = pointer && indexPath(project, pointer.build)
    if (!path || !existsSync(path)) return { state: "not_indexed", indexBytes: 0 }
    const whenSound = pointer.graph ? "ready" : "not_indexed"
    return { state: isUnreadable(path) ? "corrupt" : whenSound, indexBytes: databaseBytes(path) }
  } catch (error) {
    if (!(error instanceof CairnError)) throw error
    return { state: "corrupt", indexBytes: 0 }
  }
}
