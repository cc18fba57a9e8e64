import { Confidence, EdgeKind, FileRole, FileState, SymbolFlag } from "./model"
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
  `iif(${alias}.container = '', ${alias}.name, ${alias}.container || '.' || ${alias}.name)`

const ofTarget = (column: string): string =>
  `(SELECT ${column} FROM main.symbols t CROSS JOIN main.files tf ON tf.id = t.file_id WHERE t.key = e.target AND ${live("tf")})`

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
    from: `main.symbols s JOIN main.files f ON f.id = s.file_id WHERE ${live("f")}`,
    columns: {
      id: "s.key",
      name: "s.name",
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
  edges: {
    from: `main.edges e JOIN main.files f ON f.id = e.file_id
      LEFT JOIN main.symbols s ON s.id = e.source AND s.file_id = e.file_id WHERE ${live("e")}`,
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
    },
  },
} satisfies Record<string, View>

export type ViewName = keyof typeof VIEWS
export const VIEW_NAMES = Object.keys(VIEWS) as ViewName[]

export function signatureOf(view: ViewName): string {
  return `${view}(${Object.keys(VIEWS[view].columns).join(", ")})`
}

export function createViewSql(view: ViewName, generation: number): string {
  const { from, columns } = VIEWS[view]
  const select = `SELECT ${Object.values(columns).join(", ")} FROM ${from}`
  return `CREATE TEMP VIEW ${signatureOf(view)} AS ${select.replaceAll("$generation", String(generation))}`
}

const values = (table: object): string => Object.keys(table).join("|")

export const SCHEMA = `${VIEW_NAMES.map(signatureOf).join("; ")}. edges.source and edges.target join symbols.id; edges.kind is ${values(EdgeKind)}; confidence is ${values(Confidence)}; role is ${values(FileRole)}`
