import * as v from "valibot"
import { adrFolder } from "../query/adr-folder"
import { markdownFiles } from "../store/files"
import type { Project } from "../store/registry"
import { readProjectFile, readRecords } from "./adr/folder"
import { finishPending, writeOnce } from "./adr/journal"
import type { Fields } from "./adr/markdown"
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

interface Decisions {
  folder: string
  total?: number
  records?: AdrSummary[]
  record?: AdrSummary & { text?: string }
  superseded?: AdrSummary
  replayed?: boolean
}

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

  read: (snapshot): Decisions => ({
    folder: adrFolder(markdownFiles(snapshot).map(([, path]) => path)),
  }),

  render({ folder, total, records, record, superseded, replayed }, { action }) {
    if (records) return lines(`${plural(total!, "decision record")} in ${folder}`, records.map(summaryLine))
    if (action === "read") return lines(record!.file, record!.text!.trimEnd())
    return lines(
      `${action === "update" ? "Updated" : "Created"} ${summaryLine(record!)}`,
      superseded && `Updated ${summaryLine(superseded)}`,
      replayed && "This is the earlier answer to the same idempotency_key; nothing was written again",
    )
  },
})

function perform(project: Project, folder: string, request: Request): Omit<Decisions, "folder"> {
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

function summaryLine({ id, title, status, file }: AdrSummary): string {
  return `${file}: ${id}. ${title}${status ? ` (${status})` : ""}`
}
