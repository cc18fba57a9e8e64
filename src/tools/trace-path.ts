import * as v from "valibot"
import { SiteFilter } from "../query/site-filter"
import { RELATIONS, type Relation } from "../query/trace/relations"
import { isOutward, type Trace, trace } from "../query/trace/trace"
import type { Snapshot } from "../store/snapshot"
import { type Command, choice, defineTool, type Outcome, paging, type Tool, text, whole } from "./define"
import { FILTERS, OUTPUT } from "./filters"
import { gapNote, gapNoteFor, leftOutNote } from "./gaps"
import { Members } from "./groups/members"
import { traceInGroup } from "./groups/trace"
import { retrieve } from "./retrieve"
import { renderTrace, type TraceAnswer } from "./trace-text"

const MAX_DEPTH = 10

const command = (relation: Relation, description: string, ...examples: string[]): Command => ({
  name: relation,
  description,
  positional: "symbol",
  fixed: { relation },
  examples,
})

export const tracePath: Tool = defineTool({
  name: "trace_path",
  kind: "reader",
  description:
    "Callers (default), callees and other relations, with each site's text. Accounts for every line with the name.",
  profile: "scout",
  input: {
    symbol: text("Symbol, lib:name, or file or package for imports"),
    relation: v.optional(choice([...RELATIONS]), "callers"),
    depth: v.optional(v.pipe(whole(1, MAX_DEPTH), v.description("Levels of the tree")), 1),
    to: v.optional(text("Shortest path to this symbol")),
    ...FILTERS,
    output: OUTPUT,
    ...paging(50),
  },
  commands: [
    command("callers", "List the calls of a symbol", "Cart.total", "Cart.total --depth 3"),
    command("callees", "List the calls that a symbol makes", "main", "main --to Cart.total"),
    command("implementations", "List what extends, implements or overrides a symbol", "Store"),
    command(
      "references",
      "List every use of a symbol",
      "Cart",
      "Cart.total --tests exclude",
      "react:useEffect --output files",
    ),
    command("importers", "List the files that import a file or a package", "src/cart.ts", "lodash"),
    command("imports", "List what a file imports", "src/cart.ts"),
  ],
  list: ["edges", "files"],
  alongside: "unresolved",

  async run(context, question): Promise<Outcome<TraceAnswer>> {
    const members = await Members.of(context, tracePath, question)
    return members
      ? members.outcome(await traceInGroup(members, tracePath, question))
      : retrieve(context, tracePath, question)
  },

  read(snapshot, question): TraceAnswer {
    const filter = SiteFilter.of(snapshot, question)
    const found = trace(snapshot, question, filter)
    return { ...found, note: noteOn(snapshot, found, filter) }
  },

  isEmpty: ({ total, unresolvedTotal }) => total + unresolvedTotal === 0,
  render: renderTrace,
})

/** Coverage lists the lines of files that were not parsed, so it lacks only those that were not read. */
function noteOn(
  snapshot: Snapshot,
  { coverage, total, relation, symbols }: Trace,
  filter: SiteFilter,
): string | undefined {
  if (coverage) return leftOutNote(snapshot, filter.acceptsPath)
  const [first] = symbols
  if (total > 0 || !first) return undefined
  if (isOutward(relation)) return gapNote(snapshot, "symbols", (path) => symbols.some(({ file }) => file === path))
  const name = first.kind === "file" ? first.name.replace(/(?<=.)\..*/, "") : first.name
  return gapNoteFor(snapshot, name, filter.acceptsPath)
}
