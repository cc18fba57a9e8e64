import { existsSync } from "node:fs"
import { basename } from "node:path"
import { CairnError } from "../../platform/errors"
import { type Project, wasIndexed } from "../../store/registry"
import type { CommonArgs, Context, Outcome, Tool } from "../define"
import type { Freshness } from "../host"
import { groupNamed, registeredProject, visibleProjects } from "../locate"
import { prepare } from "../prepare"

/** The members of a group, or with `*` all projects, each brought up to date. One that cannot answer is named. */
export class Members {
  readonly projects: Project[] = []
  private readonly stale: string[] = []
  private readonly unanswered = new Set<string>()
  private readonly snapshots = new Map<string, string>()

  private constructor(
    readonly context: Context,
    private readonly group: string,
  ) {}

  /** Undefined if the call is about one project. */
  static async of(context: Context, tool: Tool, { project, snapshot }: CommonArgs): Promise<Members | undefined> {
    const roots =
      project === "*" ? visibleProjects(context).map(({ root }) => root) : groupNamed(context, project)?.roots
    if (!project || !roots) return undefined
    if (snapshot)
      throw new CairnError("invalid_argument", "each project has its own snapshots; pass `snapshot` with one project")
    const members = new Members(context, project)
    const prepared = await Promise.all(roots.map((root) => members.prepare(root, !tool.worksOnText)))
    for (const { project, stale = [] } of prepared.filter((one) => one !== undefined)) {
      members.projects.push(project)
      members.note(project, { stale })
    }
    return members
  }

  /** What a tool's `read` finds in one member. Undefined if it lacks what was asked about, or cannot answer. */
  async read<Data>(project: Project, tool: Tool, args: object): Promise<Data | undefined> {
    const { host, caller } = this.context
    const request = {
      tool: tool.name,
      project,
      args: { ...args, snapshot: this.snapshots.get(project.name) },
      unwatched: !host.owner,
    }
    return this.attempt(project, async () => {
      const reading = await host.read(request, caller)
      this.note(project, reading)
      return reading.data as Data
    })
  }

  async attempt<T>({ name }: Project, ask: () => Promise<T>): Promise<T | undefined> {
    try {
      return await ask()
    } catch (error) {
      const code = excusedCode(error)
      if (code !== "not_found") this.miss(name, code)
      return undefined
    }
  }

  note({ name }: Pick<Project, "name">, { snapshot, stale = [] }: Freshness & { snapshot?: string }): void {
    if (snapshot) this.snapshots.set(name, snapshot)
    this.stale.push(...stale.map((path) => `${name}:${path}`))
  }

  miss(name: string, why: string): void {
    this.unanswered.add(`${name} (${why})`)
  }

  outcome<Data>(data: Data): Outcome<Data> {
    const snapshot = [...this.snapshots].map(([name, id]) => `${name}@${id}`).join()
    return { data, group: this.group, snapshot, stale: [...new Set(this.stale)], unanswered: [...this.unanswered] }
  }

  private async prepare(root: string, needsGraph: boolean): Promise<(Freshness & { project: Project }) | undefined> {
    const known = registeredProject(this.context, root)
    const name = known?.name ?? basename(root)
    try {
      // A member was named by the user, so it is indexed when it is first asked. `*` names none.
      if (this.group === "*" && !(known && wasIndexed(known))) this.miss(name, "building")
      else if (this.group !== "*" && !existsSync(root)) this.miss(name, `${root} is gone`)
      else return await prepare(this.context, root, false, needsGraph)
    } catch (error) {
      const code = excusedCode(error)
      this.miss(name, code === "not_found" ? "not indexed" : code)
    }
    return undefined
  }
}

/** The code of a failure that is one member's alone. Any other is thrown on. */
export function excusedCode(error: unknown): string {
  if (error instanceof CairnError && error.code !== "invalid_argument" && error.code !== "cancelled") return error.code
  throw error
}
