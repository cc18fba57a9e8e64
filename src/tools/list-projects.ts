import { CairnError } from "../platform/errors"
import { databaseBytes } from "../store/database"
import { indexPath, type Project, readPointer } from "../store/registry"
import { defineTool, type Outcome, paging } from "./define"
import type { Host, LiveState } from "./host"
import { visibleProjects } from "./locate"
import { lines, megabytes, plural } from "./wording"

export interface ProjectSummary {
  name: string
  root: string
  state: "ready" | "building" | "not_indexed" | "corrupt"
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
      projects.map(({ name, root, state, indexBytes }) => `${name} ${root} ${state}, ${megabytes(indexBytes)}`),
    ),
})

function summaryOf(host: Host, project: Project): ProjectSummary {
  const { name, root } = project
  const watch = host.liveState(project)
  try {
    const pointer = readPointer(project)
    const atRest = pointer?.graph ? "ready" : "not_indexed"
    const state = watch?.building ? "building" : atRest
    return { name, root, state, indexBytes: pointer ? databaseBytes(indexPath(project, pointer.build)) : 0, watch }
  } catch (error) {
    if (!(error instanceof CairnError)) throw error
    return { name, root, state: "corrupt", indexBytes: 0, watch }
  }
}
