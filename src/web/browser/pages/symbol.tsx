import { useMemo } from "preact/hooks"
import type { PublicSymbol } from "../../../query/symbols"
import type { TraceOfLines as Trace, TracedEdge } from "../../../query/trace/trace"
import { callTool } from "../api"
import { type Arrow, type Box, Diagram, Legend } from "../diagram"
import { counted, number } from "../format"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, symbolHref } from "../route"
import { Source } from "../source"

const LISTED = 200
const DRAWN_PER_SIDE = 8
const MAX_SOURCE_LINES = 400

export function SymbolPage({ project, id }: { project: string; id: string }) {
  const query = useQuery((signal) => load(project, id, signal), [])
  return (
    <Loaded query={query}>
      {({ symbol, namesakes, snippet, callers, callees, implementations }) => (
        <div class="stack">
          <div class="title">
            <span class="badge">{symbol.kind}</span>
            <h1>{symbol.qualifiedName}</h1>
            <a class="path" href={fileHref(project, symbol)}>{`${symbol.file}:${symbol.line}`}</a>
          </div>
          {namesakes.length > 0 && (
            <div class="title muted">
              Also of this name:
              {namesakes.map((other) => (
                <a key={other.id} class="path" href={symbolHref(project, other)}>{`${other.file}:${other.line}`}</a>
              ))}
            </div>
          )}
          <CallGraph project={project} symbol={symbol} callers={callers} callees={callees} />
          <div class="columns wide-narrow">
            <Panel title="Source" aside={snippet.endLine < symbol.endLine && `first ${MAX_SOURCE_LINES} lines`}>
              <Source project={project} snippet={snippet} />
            </Panel>
            <div class="stack">
              <Edges title="Callers" project={project} trace={callers} end="from" />
              <Edges title="Callees" project={project} trace={callees} end="to" />
              <Edges title="Implementations" project={project} trace={implementations} end="from" />
            </div>
          </div>
        </div>
      )}
    </Loaded>
  )
}

/** All of it comes from one snapshot, so that the lines agree. */
async function load(project: string, id: string, signal: AbortSignal) {
  const named = await callTool("trace_path", { project, symbol: id, relation: "implementations", limit: 1 }, signal)
  const pinned = { project, snapshot: named.snapshot }
  const [symbol, ...namesakes] = named.symbols
  if (!symbol) throw new Error(`symbol ${id} not found`)
  const trace = (relation: string) =>
    callTool("trace_path", { ...pinned, symbol: symbol.id, relation, limit: LISTED }, signal)
  const [{ snippets }, callers, callees, implementations] = await Promise.all([
    callTool("get_code_snippet", { ...pinned, targets: [symbol.id] }, signal),
    trace("callers"),
    trace("callees"),
    trace("implementations"),
  ])
  const [whole] = snippets
  if (!whole) throw new Error(`the source of ${symbol.qualifiedName} is not in the index`)
  const lines = whole.text.split("\n").slice(0, MAX_SOURCE_LINES)
  const snippet = { ...whole, text: lines.join("\n"), endLine: whole.line + lines.length - 1 }
  return { symbol, namesakes, snippet, callers, callees, implementations }
}

interface GraphProps {
  project: string
  symbol: PublicSymbol
  callers: Trace
  callees: Trace
}

function CallGraph(props: GraphProps) {
  const drawing = useMemo(() => drawingOf(props), [props.callers, props.callees])
  const styles = { certain: "certain", via: "through a base", guess: "guess", observed: "observed" }
  return (
    <Panel title="Call graph" aside={<Legend styles={styles} />}>
      {drawing.arrows.length === 0 ? (
        <Empty>No calls are known to or from it.</Empty>
      ) : (
        <Diagram name="Callers and callees" gap={140} {...drawing} />
      )}
    </Panel>
  )
}

function drawingOf({ project, symbol, callers, callees }: GraphProps): { boxes: Box[]; arrows: Arrow[] } {
  const boxes: Box[] = [{ id: "focus", label: symbol.qualifiedName, detail: symbol.file, style: "focus" }]
  const arrows: Arrow[] = []
  for (const [{ edges, total }, end] of [
    [callers, "from"],
    [callees, "to"],
  ] as const) {
    const add = (box: Box, style: string, title: string): void => {
      boxes.push(box)
      arrows.push({ from: "focus", to: "focus", [end]: box.id, style, title })
    }
    const groups = [...Map.groupBy(edges, (edge) => edge[end].id).values()]
    const drawn = groups.slice(0, groups.length > DRAWN_PER_SIDE ? DRAWN_PER_SIDE - 1 : undefined)
    for (const calls of drawn) {
      const [first] = calls
      if (!first) continue
      const other = first[end]
      const style = styleOf(first)
      const box = {
        id: end + other.id,
        label: other.qualifiedName,
        detail: other.file,
        href: symbolHref(project, other),
      }
      add({ ...box, style }, style, counted(calls.length, "call"))
    }
    const rest = total - drawn.flat().length
    if (rest > 0) add({ id: end, label: counted(rest, "more call"), detail: "listed below", style: "rest" }, "rest", "")
  }
  return { boxes, arrows }
}

function styleOf({ confidence, via, kind }: TracedEdge): string {
  return confidence === "certain" && (via || kind === "overrides") ? "via" : confidence
}

function Edges({ title, project, trace, end }: { title: string; project: string; trace: Trace; end: "from" | "to" }) {
  const { edges, total, unresolved, unresolvedTotal } = trace
  const site = (call: { file: string; line: number; text: string }) => (
    <a href={fileHref(project, call)} class="muted" title={`${call.file}:${call.line}`}>
      <code>{call.text}</code>
      <span class="path">{`${call.file.split("/").at(-1)}:${call.line}`}</span>
    </a>
  )
  return (
    <Panel title={title} aside={total > edges.length ? `first ${edges.length} of ${number(total)}` : total}>
      {total === 0 && <Empty>None known.</Empty>}
      <ul class="sites">
        {edges.map((edge, at) => (
          <li key={at}>
            <a href={symbolHref(project, edge[end])}>{edge[end].qualifiedName}</a>
            {edge.via && <span class="badge">through {edge.via.qualifiedName}</span>}
            {edge.confidence !== "certain" && <span class={`badge ${edge.confidence}`}>{edge.confidence}</span>}
            {edge.test && <span class="badge">test</span>}
            {site(edge)}
          </li>
        ))}
      </ul>
      {unresolvedTotal > 0 && (
        <details>
          <summary>{counted(unresolvedTotal, end === "from" ? "unresolved use" : "unresolved call")}</summary>
          <ul class="sites">
            {unresolved.map((call, at) => (
              <li key={at}>{site(call)}</li>
            ))}
          </ul>
        </details>
      )}
    </Panel>
  )
}
