import * as v from "valibot"
import { edgesFrom, edgesTo } from "../query/edges"
import { clipLine, SourceLines } from "../query/source-text"
import { type PublicSymbol, symbolByKey, symbolsByIds, toPublic } from "../query/symbols"
import { requireSymbols } from "../query/targets"
import { Confidence, EdgeKind, labelOf } from "../store/model"
import { choice, defineTool, paging, text } from "./define"
import { lines, place, plural } from "./wording"

interface Trace {
  total: number
  edges: { from: PublicSymbol | null; to: PublicSymbol; file: string; line: number; text: string; confidence: string }[]
}

export const tracePath = defineTool({
  name: "trace_path",
  description: "Follow the call graph from a symbol.",
  profile: "scout",
  input: {
    symbol: text("For example Cart.total"),
    relation: v.optional(choice(["callers", "callees"]), "callers"),
    ...paging(50),
  },
  commands: [
    { name: "callers", description: "List the calls of a symbol", positional: "symbol", examples: ["Cart.total"] },
    {
      name: "callees",
      description: "List the calls that a symbol makes",
      positional: "symbol",
      fixed: { relation: "callees" },
      examples: ["main"],
    },
  ],
  list: ["edges"],

  read(snapshot, { symbol, relation, offset, limit }): Trace {
    const source = new SourceLines(snapshot)
    const calls = requireSymbols(snapshot, symbol)
      .flatMap((found) => (relation === "callers" ? edgesTo(snapshot, found.key) : edgesFrom(snapshot, found)))
      .filter(({ kind, confidence }) => kind === EdgeKind.call && confidence <= Confidence.guess)
    const edges = calls.slice(offset, offset + limit).map(({ file, fileId, line, ...edge }) => ({
      from: symbolsByIds(snapshot, [edge.source ?? 0]).map(toPublic)[0] ?? null,
      to: toPublic(symbolByKey(snapshot, edge.target)!),
      file,
      line,
      text: clipLine(source.line(fileId, line).trim()),
      confidence: labelOf(Confidence, edge.confidence),
    }))
    return { total: calls.length, edges }
  },

  render: ({ total, edges }) =>
    lines(
      plural(total, "call"),
      edges.map(
        (edge) =>
          `${place(edge)} ${edge.from?.qualifiedName ?? "(top level)"} → ${edge.to.qualifiedName}: ${edge.text}`,
      ),
    ),
})
