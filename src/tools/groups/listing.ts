// One list from several projects. They are all read in one turn of one thread, since handing each to a thread would
// cost more than most searches do.
import type { Project } from "../../store/registry"
import type { CommonArgs, Tool } from "../define"
import type { Reading } from "../host"
import { excusedCode } from "./members"

type Listing = Record<string, object[]> & { total: number }

export interface MergedListing {
  data: object
  answered: { name: string; snapshot: string; stale?: string[] }[]
  failed: { name: string; code: string }[]
}

export function mergeListings(
  tool: Tool,
  args: CommonArgs,
  projects: Project[],
  read: (project: Project, args: CommonArgs) => Reading,
): MergedListing {
  const { offset = 0, limit = 0 } = args
  const parts: object[] = []
  const rows: object[] = []
  const merged: MergedListing = { data: {}, answered: [], failed: [] }
  let counted = 0
  let list: string | undefined
  for (const project of projects) {
    const { name } = project
    // Once the page is full, or a project's share of it was cut short, the others only add to the total.
    const isOpen = rows.length < limit && offset + rows.length >= counted
    const page = isOpen
      ? { offset: offset + rows.length - counted, limit: limit - rows.length }
      : { offset: 0, limit: 1 }
    try {
      const { data, snapshot, stale } = read(project, {
        ...args,
        ...page,
        shareOf: projects.length,
      }) as Reading<Listing>
      list = tool.list?.find((field) => data[field])
      if (isOpen) for (const row of (list && data[list]) || []) rows.push({ project: name, ...row })
      counted += Number(data[`${list}Total`] ?? data.total)
      parts.push(list ? { ...data, [list]: [] } : data)
      merged.answered.push({ name, snapshot, stale })
    } catch (error) {
      const code = excusedCode(error)
      if (code !== "not_found") merged.failed.push({ name, code })
    }
  }
  merged.data = { ...(tool.kind === "reader" && tool.merge?.(parts)), ...(list && { [list]: rows }) }
  return merged
}
