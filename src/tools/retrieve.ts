import { CairnError } from "../platform/errors"
import type { CommonArgs, Context, Outcome, Tool } from "./define"
import type { MergedListing } from "./groups/listing"
import { Members } from "./groups/members"
import type { Reading } from "./host"
import { locateRoot } from "./locate"
import { prepare } from "./prepare"

/** Finds the project, brings it up to date, and runs the tool's `read` on it. Some tools take several projects. */
export async function retrieve<Data>(context: Context, tool: Tool, args: CommonArgs): Promise<Outcome<Data>> {
  const members = tool.kind === "reader" && tool.merge ? await Members.of(context, tool, args) : undefined
  return members
    ? retrieveListing(members, tool, args)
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

async function retrieveListing<Data>(members: Members, tool: Tool, args: CommonArgs): Promise<Outcome<Data>> {
  const { host, caller } = members.context
  const [project, ...others] = members.projects
  if (!project) return members.outcome((tool.kind === "reader" && tool.merge?.([])) as Data)
  const reading = await host.read({ tool: tool.name, project, others, args, unwatched: !host.owner }, caller)
  const { data, answered, failed } = reading.data as MergedListing
  for (const one of answered) members.note(one, one)
  for (const { name, code } of failed) members.miss(name, code)
  return members.outcome(data as Data)
}
