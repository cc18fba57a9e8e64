import { CairnError } from "../platform/errors"
import type { Project } from "../store/registry"
import type { Context } from "./define"
import type { Freshness } from "./host"
import { assertNotTooWide, registeredProject } from "./locate"

/** Brings a project up to date, and indexes it first if the caller may have that done. */
export async function prepare(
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
