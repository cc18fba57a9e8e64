import { basename, posix } from "node:path"
import { CairnError } from "../../platform/errors"
import { type Adr, recordOf } from "./folder"
import type { FileWrite, Plan } from "./journal"
import { edited, type Fields, newRecord, slugOf } from "./markdown"

export type AdrSummary = Omit<Adr, "text">

export interface Written {
  record: AdrSummary
  superseded?: AdrSummary
}

export const summaryOf = ({ text: _text, ...summary }: Adr): AdrSummary => summary

/** By number, file name or path. */
export function requireRecord(records: Adr[], id: string | undefined): Adr {
  if (id === undefined) throw new CairnError("invalid_argument", "this action needs `id`: a record's number")
  const found = records.filter(({ id: number, file }) => number === Number(id) || [file, basename(file)].includes(id))
  const [record] = found
  if (!record) throw new CairnError("not_found", `there is no decision record ${id}; action=list shows them`)
  if (found.length === 1) return record
  throw new CairnError(
    "conflict",
    `${found.map(({ file }) => file).join(" and ")} share a number; pass the file as \`id\``,
  )
}

export function planCreate(folder: string, records: Adr[], fields: Fields): Plan<Written> {
  if (!fields.title?.trim()) throw new CairnError("invalid_argument", "a new record needs `title`")
  const last = records.at(-1)
  const id = (last?.id ?? 0) + 1
  const [, prefix = "", digits = "0000"] = basename(last?.file ?? "").match(/^(\D*)(\d+)/) ?? []
  const file = posix.join(folder, `${prefix}${String(id).padStart(digits.length, "0")}-${slugOf(fields.title)}.md`)
  const write = { file, text: newRecord(id, fields.title, fields) }
  return { writes: [write], result: { record: outcomeOf(id, write) } }
}

export function planUpdate({ id, file, text }: Adr, fields: Fields): Plan<Written> {
  if (Object.values(fields).every((value) => value === undefined))
    throw new CairnError("invalid_argument", "an update needs `title`, `status` or `content`")
  const write = { file, before: text, text: edited(text, fields) }
  return { writes: [write], result: { record: outcomeOf(id, write) } }
}

export function planSupersede(folder: string, records: Adr[], old: Adr, fields: Fields): Plan<Written> {
  if (/^superseded/i.test(old.status ?? ""))
    throw new CairnError("conflict", `record ${old.id} is already "${old.status}"; supersede that one`)
  const status = `${fields.status ?? "Accepted"}. Supersedes ${linkTo(old)}`
  const created = planCreate(folder, records, { ...fields, status })
  const { record } = created.result
  const marked = planUpdate(old, { status: `Superseded by ${linkTo(record)}` })
  return { writes: [...created.writes, ...marked.writes], result: { record, superseded: marked.result.record } }
}

function linkTo({ id, file }: AdrSummary): string {
  return `[${id}](${encodeURI(basename(file))})`
}

function outcomeOf(id: number, { file, text }: FileWrite): AdrSummary {
  return summaryOf(recordOf(id, file, text))
}
