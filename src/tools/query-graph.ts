import * as v from "valibot"
import { clipLine } from "../query/source-text"
import { selectInChild } from "../query/sql/child"
import type { Table } from "../store/user-query"
import { signatureOf } from "../store/views"
import { defineTool, type Outcome, type Tool, text, whole } from "./define"
import { retrieve } from "./retrieve"
import { lines, plural } from "./wording"

interface Page extends Table {
  /** One more than the rows so far if others follow: counting them all could take for ever. */
  total: number
}

const MAX_ROWS = 10_000

export const queryGraph: Tool = defineTool({
  name: "query_graph",
  kind: "reader",
  description: `Read-only SQLite over the views files, symbols and ${signatureOf("edges")}. An error lists all columns.`,
  profile: "analysis",
  input: {
    sql: text("One SELECT"),
    limit: v.optional(whole(1, MAX_ROWS), 200),
    offset: v.optional(whole(0), 0),
  },
  commands: [
    {
      name: "sql",
      description: "Query files, symbols and edges with SQL",
      positional: "sql",
      examples: ["'SELECT kind, count(*) FROM symbols GROUP BY kind'"],
    },
  ],
  list: ["rows"],

  async run(context, args): Promise<Outcome<Page>> {
    const { image, settings } = context.host
    const { sql, offset, limit } = args
    const outcome = await retrieve(context, queryGraph, args)
    const { project, snapshot } = outcome as Required<typeof outcome>
    const request = { project, snapshot, snapshotTtlMs: settings.snapshotTtlMs, sql, offset, limit: limit + 1 }
    const { columns, rows } = await context.host.schedule(context.caller, (signal) =>
      selectInChild(image, request, settings.queryTimeoutMs, signal),
    )
    return { ...outcome, data: { columns, rows: rows.slice(0, limit), total: offset + rows.length } }
  },

  // Reading only settles which snapshot the child opens.
  read: (): Page => ({ columns: [], rows: [], total: 0 }),

  json: ({ columns, rows }) => ({ columns, rows }),

  render: ({ columns, rows }) =>
    lines(
      plural(rows.length, "row"),
      [columns, ...rows].map((row) => row.map((cell) => clipLine(String(cell).replace(/\s+/g, " "))).join("\t")),
    ),
})
