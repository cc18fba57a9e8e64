import * as v from "valibot"
import { byPlace, toPublic } from "../query/symbols"
import { callsOfFile } from "../store/edges"
import { filesAfter } from "../store/files"
import { Confidence, labelOf } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import type { SymbolRow } from "../store/symbols"
import { symbolByKey, symbolsInFile } from "../store/symbols"
import { choice, defineTool } from "./define"

export interface ExportPage {
  rows: object[]
  /** The last file of this page, to pass as `after`; absent at the end. */
  last?: string
}

const PAGE_FILES = 200

/** The pages behind `cairn export`. */
export const exportRows = defineTool({
  name: "export",
  kind: "reader",
  description: "All symbols or all calls, a page of files at a time.",
  profile: "analysis",
  unlisted: true,
  input: { kind: choice(["symbols", "calls"]), after: v.optional(v.string(), "") },
  commands: [],

  read(snapshot, { kind, after }): ExportPage {
    const files = filesAfter(snapshot, after, PAGE_FILES)
    const targets = new Map<number, SymbolRow | undefined>()
    const rows = files.flatMap(([id]): object[] =>
      kind === "symbols" ? symbolsInFile(snapshot, id).sort(byPlace).map(toPublic) : callsIn(snapshot, id, targets),
    )
    return { rows, last: files[PAGE_FILES - 1]?.[1] }
  },

  render: ({ rows }) => rows.map((row) => JSON.stringify(row)).join("\n"),
})

function callsIn(snapshot: Snapshot, fileId: number, targets: Map<number, SymbolRow | undefined>): object[] {
  return callsOfFile(snapshot, fileId)
    .map((edge) => {
      const target = targets.getOrInsertComputed(edge.target, () => symbolByKey(snapshot, edge.target))
      if (!target) throw new Error(`the call at ${edge.file}:${edge.line} leads to a symbol that the index lacks`)
      return { edge, target }
    })
    .sort((one, other) => one.edge.line - other.edge.line || byPlace(one.target, other.target))
    .map(({ edge: { file, line, confidence }, target }) => ({
      file,
      line,
      targetFile: target.file,
      targetLine: target.line,
      targetName: target.name,
      confidence: labelOf(Confidence, confidence),
    }))
}
