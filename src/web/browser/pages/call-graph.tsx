import { useMemo } from "preact/hooks"
import type { PublicSymbol } from "../../../query/symbols"
import type { TraceOfLines as Trace, TracedEdge } from "../../../query/trace/trace"
import { type Arrow, type Box, Diagram, Legend } from "../diagram"
import { counted } from "../format"
import { Panel } from "../panel"
import { Empty } from "../query"
import { symbolHref } from "../route"

const DRAWN_PER_SIDE = 8

interface GraphProps {
  project: string
  symbol: PublicSymbol
  callers: Trace
  callees: Trace
}

export function CallGraph(props: GraphProps) {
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
