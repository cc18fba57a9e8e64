import { Graph, layout } from "@dagrejs/dagre"
import { useMemo, useState } from "preact/hooks"

export interface Box {
  id: string
  label: string
  detail: string
  href?: string
  style?: string
}

export interface Arrow {
  from: string
  to: string
  title: string
  style: string
  width?: number
  /** It has no part in the layout, and shows only while one of its ends is pointed at. */
  minor?: boolean
}

interface Point {
  x: number
  y: number
}

interface Props {
  name: string
  boxes: Box[]
  arrows: Arrow[]
  /** Between layers, in pixels. */
  gap: number
}

const BOX_HEIGHT = 40
const MAX_LABEL = 40
/** Labels are in a monospace font, so their width is known without measuring. */
const LETTER_WIDTH = 7.3

/** Boxes and arrows, laid out in layers. Pointing at a box dims all that does not touch it. */
export function Diagram({ name, boxes, arrows, gap }: Props) {
  const [pointed, point] = useState<string>()
  const graph = useMemo(() => laidOut(boxes, arrows, gap), [boxes, arrows, gap])
  const { width, height } = graph.graph()
  const touching = arrows.filter(({ from, to }) => from === pointed || to === pointed)
  const lit = new Set([pointed, ...touching.flatMap(({ from, to }) => [from, to])])
  const dim = (isLit: boolean): string => (pointed === undefined || isLit ? "" : "dim")
  return (
    <div class="diagram">
      <svg aria-label={name} viewBox={`0 0 ${width} ${height}`} width={width} style={{ minWidth: `${width * 0.7}px` }}>
        <marker
          id="head"
          viewBox="0 0 8 8"
          refX="7"
          refY="4"
          markerWidth="8"
          markerHeight="8"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {arrows
          .filter((arrow) => !arrow.minor || touching.includes(arrow))
          .map((arrow) => (
            <path
              key={`${arrow.from} ${arrow.to}`}
              class={`arrow ${arrow.style} ${dim(touching.includes(arrow))}`}
              d={pathOf(graph, arrow)}
              stroke-width={arrow.width ?? 1.3}
              marker-end="url(#head)"
            >
              <title>{arrow.title}</title>
            </path>
          ))}
        {boxes.map((box) => {
          const { x, y, width: boxWidth } = graph.node(box.id)
          const [enter, leave] = [() => point(box.id), () => point(undefined)]
          return (
            <a key={box.id} href={box.href} onMouseEnter={enter} onMouseLeave={leave} onFocus={enter} onBlur={leave}>
              <g class={`box ${box.style ?? ""} ${dim(lit.has(box.id))}`} transform={`translate(${x} ${y})`}>
                <title>{`${box.label}\n${box.detail}`}</title>
                <rect x={-boxWidth / 2} y={-BOX_HEIGHT / 2} width={boxWidth} height={BOX_HEIGHT} rx="6" />
                <text y="-2">{shortened(box.label)}</text>
                <text y="12" class="detail">
                  {shortened(box.detail)}
                </text>
              </g>
            </a>
          )
        })}
      </svg>
    </div>
  )
}

function laidOut(boxes: Box[], arrows: Arrow[], gap: number): Graph {
  const graph = new Graph()
  graph.setGraph({ rankdir: "LR", nodesep: 8, ranksep: gap, edgesep: 6, marginx: 12, marginy: 12 })
  for (const { id, label, detail } of boxes) {
    const letters = Math.max(shortened(label).length, shortened(detail).length * 0.85)
    graph.setNode(id, { width: letters * LETTER_WIDTH + 20, height: BOX_HEIGHT })
  }
  for (const { from, to, minor } of arrows.toReversed()) if (!minor) graph.setEdge(from, to, {})
  layout(graph)
  // Boxes of one width leave a clear lane between layers for the arrows.
  const placed = boxes.map(({ id }) => graph.node(id))
  for (const layer of Map.groupBy(placed, ({ x }) => x).values()) {
    const width = Math.max(...layer.map((box) => box.width))
    for (const box of layer) box.width = width
  }
  return graph
}

function shortened(label: string): string {
  return label.length > MAX_LABEL ? `…${label.slice(1 - MAX_LABEL)}` : label
}

/** From side to side of its boxes, through the bends that keep it clear of the others. */
function pathOf(graph: Graph, { from, to, minor }: Arrow): string {
  const [start, end] = [graph.node(from), graph.node(to)]
  const heading = Math.sign(end.x - start.x)
  const first = { x: start.x + ((heading || 1) * start.width) / 2, y: start.y + heading * 3 }
  const last = { x: end.x - ((heading || -1) * end.width) / 2, y: end.y + heading * 3 }
  if (heading === 0)
    return `M${first.x} ${first.y}C${first.x + 50} ${first.y} ${last.x + 50} ${last.y} ${last.x} ${last.y}`
  // Between the ends, dagre's points alternate: a gap between two layers, then a place within a layer.
  const bends: Point[] = minor
    ? []
    : graph
        .edge(from, to)
        .points.slice(1, -1)
        .filter((_: Point, at: number) => at % 2)
  let path = `M${first.x} ${first.y}`
  let before = first
  for (const { x, y } of [...bends, last]) {
    const middle = (before.x + x) / 2
    path += `C${middle} ${before.y} ${middle} ${y} ${x} ${y}`
    before = { x, y }
  }
  return path
}

/** What each style of arrow means. */
export function Legend({ styles }: { styles: Record<string, string> }) {
  return (
    <span class="legend">
      {Object.entries(styles).map(([style, meaning]) => (
        <span key={style}>
          <svg width="22" height="8" aria-hidden="true">
            <path class={`arrow ${style}`} d="M0 4H22" stroke-width="2" />
          </svg>
          {meaning}
        </span>
      ))}
    </span>
  )
}
