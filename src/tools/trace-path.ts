import * as v from "valibot"
import { RELATIONS, type Relation } from "../query/trace/relations"
import { trace } from "../query/trace/trace"
import { type Command, choice, defineTool, paging, text, whole } from "./define"
import { gapNote } from "./gaps"
import { renderTrace, type TraceAnswer } from "./trace-text"

const MAX_DEPTH = 10

const command = (relation: Relation, description: string, ...examples: string[]): Command => ({
  name: relation,
  description,
  positional: "symbol",
  fixed: { relation },
  examples,
})

export const tracePath = defineTool({
  name: "trace_path",
  kind: "reader",
  description: "Callers (default), callees and other relations, with each site's text. Says what is unresolved.",
  profile: "scout",
  input: {
    symbol: text("Symbol, or file for imports"),
    relation: v.optional(choice([...RELATIONS]), "callers"),
    depth: v.optional(v.pipe(whole(1, MAX_DEPTH), v.description("Levels of the tree")), 1),
    to: v.optional(text("Shortest path to this symbol")),
    ...paging(50),
  },
  commands: [
    command("callers", "List the calls of a symbol", "Cart.total", "Cart.total --depth 3"),
    command("callees", "List the calls that a symbol makes", "main", "main --to Cart.total"),
    command("implementations", "List what extends, implements or overrides a symbol", "Store"),
    command("references", "List every use of a symbol", "Cart"),
    command("importers", "List the files that import a file", "src/cart.ts"),
    command("imports", "List what a file imports", "src/cart.ts"),
  ],
  list: ["edges"],

  read(snapshot, question): TraceAnswer {
    const found = trace(snapshot, question)
    return { ...found, note: found.total === 0 ? gapNote(snapshot, "symbols") : undefined }
  },

  render: renderTrace,
})
