import { ROLE_OF_ROW } from "./edges"
import { LISTED_PARTS, type ListedPart, tripwireSql } from "./listed-edges"
import { Confidence, EdgeKind, FileRole, FileState, SymbolFlag, UseRole } from "./model"
import { PACKAGE_IMPORTS } from "./package-imports"
import { nameOf } from "./routes"
import { live } from "./schema"

interface View {
  from: string
  /** Each column's name, with its SQL. */
  columns: Record<string, string>
}

const label = (column: string, table: Record<string, number>): string =>
  `CASE ${column} ${Object.entries(table)
    .map(([name, value]) => `WHEN ${value} THEN '${name}'`)
    .join(" ")} END`

const qualified = (alias: string): string =>
  `iif(${alias}.container = '', ${nameOf(alias)}, ${alias}.container || '.' || ${alias}.name)`

const ofTarget = (column: string): string =>
  `(SELECT ${column} FROM main.symbols t CROSS JOIN main.files tf ON tf.id = t.file_id WHERE t.key = e.target AND ${live("tf")})`

const edgesIn = (table: string, role: string, condition: string): View => ({
  from: `${table} e JOIN main.files f ON f.id = e.file_id
    LEFT JOIN main.symbols s ON s.id = e.source AND s.file_id = e.file_id WHERE ${condition}`,
  columns: {
    kind: label("e.kind", EdgeKind),
    confidence: label("e.confidence", Confidence),
    file: "f.path",
    line: "e.line",
    source: "s.key",
    source_name: qualified("s"),
    target: "e.target",
    target_name: `coalesce(e.name, ${ofTarget(qualified("t"))})`,
    target_file: `iif(e.kind = ${EdgeKind.import} AND e.confidence = ${Confidence.certain}, e.name, ${ofTarget("tf.path")})`,
    role: label(role, UseRole),
  },
})

const EDGES_TO_PACKAGES = edgesIn(PACKAGE_IMPORTS, ROLE_OF_ROW, "TRUE")

/** All that users' SQL can see. The names are public; the tables behind them are free to change. */
const VIEWS = {
  files: {
    from: `main.files f WHERE ${live("f")}`,
    columns: {
      path: "f.path",
      language: "f.language",
      lines: "f.lines",
      size: "f.size",
      role: label("f.role", FileRole),
      state: label("f.state", FileState),
      reason: "f.reason",
    },
  },
  symbols: {
    from: `main.symbols s JOIN main.files f ON f.id = s.file_id WHERE ${live("f")} AND ${nameOf("s")} IS NOT NULL`,
    columns: {
      id: "s.key",
      name: nameOf("s"),
      qualified_name: qualified("s"),
      kind: "s.kind",
      file: "f.path",
      line: "s.line",
      end_line: "s.end_line",
      exported: `s.flags & ${SymbolFlag.exported} != 0`,
      signature: "s.signature",
      doc: "s.doc",
    },
  },
  edges: edgesIn("main.edges", ROLE_OF_ROW, live("e")),
} satisfies Record<string, View>

export type ViewName = keyof typeof VIEWS
export const VIEW_NAMES = Object.keys(VIEWS) as ViewName[]

/** Without `added`, a view has the columns that it had in the first release. */
export interface Edition {
  added: boolean
}

/** `files` had a `role` before `edges` did, so a join of the two could name it without its table. */
const ADDED_COLUMNS: Partial<Record<ViewName, string>> = { edges: "role" }

function columnsOf(view: ViewName, { added }: Edition): string[] {
  return Object.keys(VIEWS[view].columns).filter((column) => added || column !== ADDED_COLUMNS[view])
}

export function signatureOf(view: ViewName, edition: Edition = { added: true }): string {
  return `${view}(${columnsOf(view, edition).join(", ")})`
}

/** `filled` holds the parts of the packed edges that have their temporary tables. */
export function createViewSql(view: ViewName, edition: Edition, generation: number, filled: Set<ListedPart>): string {
  const names = columnsOf(view, edition)
  const selectFrom = ({ from, columns }: View): string =>
    `SELECT ${names.map((name) => columns[name]).join(", ")} FROM ${from}`
  const selectPart = (part: ListedPart): string =>
    filled.has(part) ? selectFrom(edgesIn(`temp.${part.table}`, "e.use", "TRUE")) : tripwireSql(part, names)
  const parts = view === "edges" ? [selectFrom(EDGES_TO_PACKAGES), ...LISTED_PARTS.map(selectPart)] : []
  const select = [selectFrom(VIEWS[view]), ...parts].join(" UNION ALL ").replaceAll("$generation", String(generation))
  return `CREATE TEMP VIEW ${signatureOf(view, edition)} AS ${select}`
}

const { declare: _, ...EDGE_ROLES } = UseRole
const values = (table: object): string => Object.keys(table).join("|")

export const SCHEMA = `${VIEW_NAMES.map((view) => signatureOf(view)).join("; ")}. edges.source and edges.target join symbols.id; edges.kind is ${values(EdgeKind)}; confidence is ${values(Confidence)}; edges.role is ${values(EDGE_ROLES)}; files.role is ${values(FileRole)}`
