import { statSync } from "node:fs"
import { join } from "node:path"
import { CairnError } from "../platform/errors"
import { headCommit } from "../platform/git"
import { fileAt } from "../store/files"
import { FileState } from "../store/model"
import type { Project } from "../store/registry"
import type { Snapshot, SnapshotReader } from "../store/snapshot"
import { toolNamed } from "./catalog"
import type { CommonArgs } from "./define"
import { mergeListings } from "./groups/listing"
import type { Reading, ReadRequest } from "./host"

/** Runs a tool's `read` on one snapshot. */
export function readSnapshot(reader: SnapshotReader, request: ReadRequest): Reading {
  const { tool, project, others, args } = request
  if (!others) return readOne(reader, request)
  const read = (member: Project, paged: CommonArgs): Reading =>
    readOne(reader, { ...request, project: member, args: paged })
  return { data: mergeListings(toolNamed(tool), args as CommonArgs, [project, ...others], read), project, snapshot: "" }
}

function readOne(reader: SnapshotReader, { tool: name, project, args, unwatched }: ReadRequest): Reading {
  const tool = toolNamed(name)
  const { read } = tool
  if (!read) throw new Error(`${name} does not read snapshots`)
  return reader.read(project, args.snapshot, (snapshot) => {
    if (!snapshot.hasGraph && !tool.worksOnText) {
      throw new CairnError(
        "building",
        `snapshot ${snapshot.id} has only the text of ${project.name}; ask again once its graph is built`,
      )
    }
    const data = read(snapshot, args)
    // A commit changes no file, so it makes no generation.
    const isCurrent = !args.snapshot && !unwatched
    const commit = (isCurrent ? headCommit(project.root) : snapshot.details.commit) ?? undefined
    const stale = unwatched ? [...quotedFiles(data)].filter((path) => changedOnDisk(snapshot, path)) : undefined
    return { data, project, snapshot: snapshot.id, commit, stale, textOnly: !snapshot.hasGraph }
  })
}

function quotedFiles(data: unknown, found = new Set<string>()): Set<string> {
  if (typeof data !== "object" || data === null) return found
  for (const [key, value] of Object.entries(data)) {
    if (key === "file" && typeof value === "string") found.add(value)
    else quotedFiles(value, found)
  }
  return found
}

function changedOnDisk(snapshot: Snapshot, path: string): boolean {
  const file = fileAt(snapshot, path)
  if (!file || file.state === FileState.skipped) return false
  try {
    const { size, mtimeMs } = statSync(join(snapshot.project.root, path))
    return size !== file.size || mtimeMs !== file.mtime
  } catch {
    return true // gone, or out of reach
  }
}
