import * as v from "valibot"
import { adrFolder } from "../query/adr-folder"
import { markdownFiles } from "../store/files"
import type { Project } from "../store/registry"
import type { Adr } from "./adr/folder"
import { readProjectFile, readRecords } from "./adr/folder"
import { finishPending, writeOnce } from "./adr/journal"
import type { Fields } from "./adr/markdown"
import type { Written } from "./adr/plans"
import { type AdrSummary, planCreate, planSupersede, planUpdate, requireRecord, summaryOf } from "./adr/plans"
import { choice, defineTool, type Outcome, paging, type Tool, text } from "./define"
import { locateRoot } from "./locate"
import { retrieveFrom } from "./retrieve"
import { lines, plural } from "./wording"

const ACTIONS = ["list", "read", "create", "update", "supersede"] as const

interface Request extends Fields {
  action: (typeof ACTIONS)[number]
  id?: string
  idempotency_key?: string
  offset: number
  limit: number
}

type Performed = { total: number; records: AdrSummary[] } | { record: Adr } | (Written & { replayed?: boolean })

type Decisions = { folder: string } & Performed

export const manageAdr: Tool = defineTool({
  name: "manage_adr",
  kind: "writer",
  description: "Architecture decision records, as Markdown in the repository.",
  profile: "all",
  input: {
    action: v.optional(choice([...ACTIONS]), "list"),
    id: v.optional(text("Record number")),
    title: v.optional(v.pipe(v.string(), v.nonEmpty())),
    status: v.optional(v.pipe(v.string(), v.nonEmpty())),
    content: v.optional(text("Markdown sections")),
    idempotency_key: v.optional(v.pipe(v.string(), v.nonEmpty())),
    ...paging(100),
  },
  commands: [
    {
      name: "adr",
      description: "List, read, create, update or supersede decision records",
      positional: "action",
      examples: ["", "read --id 3", "create --title 'Use SQLite' --content 'It needs no server.'"],
    },
  ],
  destructive: true,
  worksOnText: true,
  list: ["records"],
  isEmpty: () => false,

  async write(owner, context, args): Promise<Outcome<Decisions>> {
    const outcome = await retrieveFrom<Decisions>(context, manageAdr, args, locateRoot(context, args.project))
    const { project } = outcome
    // adr-tools keeps the folder's name in this file.
    const folder = readProjectFile(project.root, ".adr-dir")?.trim() || outcome.data.folder
    return { ...outcome, data: { folder, ...(await owner.enqueue(() => perform(project, folder, args))) } }
  },

  // Only the folder comes from the index. The records are read from the disk, in turn with the writes.
  read(snapshot): Decisions {
    const paths = markdownFiles(snapshot).map(([, path]) => path)
    return { folder: adrFolder(paths), total: 0, records: [] }
  },

  render: (decisions, { action }) => describe(decisions, decisions.folder, action),
})

function perform(project: Project, folder: string, request: Request): Performed {
  const { action, id, title, status, content, offset, limit } = request
  finishPending(project)
  const records = readRecords(project.root, folder)
  if (action === "list") return { total: records.length, records: records.slice(offset, offset + limit).map(summaryOf) }
  if (action === "read") return { record: requireRecord(records, id) }
  const fields = { title, status, content }
  return writeOnce(project, request.idempotency_key, [action, id, fields], () => {
    if (action === "create") return planCreate(folder, records, fields)
    const record = requireRecord(records, id)
    return action === "update" ? planUpdate(record, fields) : planSupersede(folder, records, record, fields)
  })
}

function describe(performed: Performed, folder: string, action: Request["action"]): string {
  if ("records" in performed) {
    return lines(`${plural(performed.total, "decision record")} in ${folder}`, performed.records.map(summaryLine))
  }
  if ("text" in performed.record) return lines(performed.record.file, performed.record.text.trimEnd())
  const { record, superseded, replayed }: Written & { replayed?: boolean } = performed
  return lines(
    `${action === "update" ? "Updated" : "Created"} ${summaryLine(record)}`,
    superseded && `Updated ${summaryLine(superseded)}`,
    replayed && "This is the earlier answer to the same idempotency_key; nothing was written again",
  )
}

function summaryLine({ id, title, status, file }: AdrSummary): string {
  return `${file}: ${id}. ${title}${status ? ` (${status})` : ""}`
}
