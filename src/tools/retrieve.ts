import { CairnError } from "../platform/errors"
import { type Project, wasIndexed } from "../store/registry"
import type { CommonArgs, Context, Outcome, Tool } from "./define"
import type { Freshness, Reading } from "./host"
import { assertNotTooWide, locateRoot, registeredProject, visibleProjects } from "./locate"

type Listing = Record<string, object[]> & { total: number }

/** Finds the project, brings it up to date, and runs the tool's `read` on it. */
export function retrieve<Data>(context: Context, tool: Tool, args: CommonArgs): Promise<Outcome<Data>> {
  return args.project === "*"
    ? retrieveEverywhere(context, tool, args)
    : retrieveFrom(context, tool, args, locateRoot(context, args.project))
}

export async function retrieveFrom<Data>(
  context: Context,
  tool: Tool,
  args: CommonArgs,
  root: string,
): Promise<Reading<Data>> {
  const { host, caller } = context
  const { project, ...freshness } = await prepare(context, root, args.snapshot !== undefined, !tool.worksOnText)
  try {
    const reading = await host.read({ tool: tool.name, project, args, unwatched: !host.owner }, caller)
    return { ...(reading as Reading<Data>), ...freshness }
  } catch (error) {
    const mayBeBehind = freshness.stale?.length || !host.owner
    if (!mayBeBehind || !(error instanceof CairnError) || error.code !== "not_found") throw error
    throw new CairnError("not_found", `${error.message} (the index may lack recent edits)`)
  }
}

async function prepare(
  context: Context,
  root: string,
  pinned: boolean,
  needsGraph: boolean,
): Promise<Freshness & { project: Project }> {
  const { host, caller } = context
  const project = registeredProject(context, root)
  if (project && (pinned || !host.owner)) return { project }
  if (!host.owner) {
    throw new CairnError(
      "not_found",
      `${root} is not indexed, and this client is read-only (${host.readOnly}); run \`cairn index\` there`,
    )
  }
  if (!project && caller.principal.readOnly)
    throw new CairnError("forbidden", `${root} is not indexed, and this token is read-only`)
  if (!project) assertNotTooWide(root)
  return host.owner.prepare(root, needsGraph, caller)
}

/** One list from every project that the caller may see. A project that cannot answer is named, and the rest do. */
async function retrieveEverywhere<Data>(context: Context, tool: Tool, args: CommonArgs): Promise<Outcome<Data>> {
  if (tool.kind !== "reader" || !tool.merge || args.snapshot) {
    throw new CairnError(
      "invalid_argument",
      'only search_code and search_graph take `project: "*"`, and without `snapshot`',
    )
  }
  const { offset = 0, limit = 0 } = args
  const parts: object[] = []
  let counted = 0
  const rows: object[] = []
  let list: string | undefined
  const stale: string[] = []
  const snapshots: string[] = []
  const unanswered: string[] = []
  for (const project of visibleProjects(context)) {
    try {
      if (!wasIndexed(project)) throw new CairnError("building", "not indexed yet")
      // Once the page is full, or a project's share of it was cut short, the others only add to the total.
      const isOpen = rows.length < limit && offset + rows.length >= counted
      const page = isOpen
        ? { offset: offset + rows.length - counted, limit: limit - rows.length }
        : { offset: 0, limit: 1 }
      const part = await retrieveFrom<Listing>(context, tool, { ...args, ...page }, project.root)
      list = tool.list?.find((field) => part.data[field])
      const found = (list && part.data[list]) || []
      if (isOpen) for (const row of found) rows.push({ project: project.name, ...row })
      counted += Number(part.data[`${list}Total`] ?? part.data.total)
      parts.push(list ? { ...part.data, [list]: [] } : part.data)
      stale.push(...(part.stale ?? []).map((path) => `${project.name}:${path}`))
      snapshots.push(`${project.name}@${part.snapshot}`)
    } catch (error) {
      if (!(error instanceof CairnError) || ["invalid_argument", "cancelled"].includes(error.code)) throw error
      if (error.code !== "not_found") unanswered.push(`${project.name} (${error.code})`)
    }
  }
  const data = { ...tool.merge(parts), ...(list && { [list]: rows }) }
  return { data, snapshot: snapshots.join(), stale, unanswered }
}
