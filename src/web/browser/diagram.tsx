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
}

interface Point {
  x: number
  y: number
}

interface Props {
  name: string
  boxes: Box[]
  arrows: Arrow[]
  direction: "LR" | "TB"
}

const BOX_HEIGHT = 40
const MAX_LABEL = 34
/** Labels are in a monospace font, so their width is known without measuring. */
const LETTER_WIDTH = 7.3

/** Boxes and arrows, laid out in layers. Pointing at a box dims all that does not touch it. */
export function Diagram({ name, boxes, arrows, direction }: Props) {
  const [pointed, point] = useState<string>()
  const graph = useMemo(() => laidOut(boxes, arrows, direction), [boxes, arrows, direction])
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
        {arrows.map((arrow) => (
          <path
            key={`${arrow.from} ${arrow.to}`}
            class={`arrow ${arrow.style} ${dim(touching.includes(arrow))}`}
            d={curveThrough(graph.edge(arrow.from, arrow.to).points)}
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

function laidOut(boxes: Box[], arrows: Arrow[], rankdir: Props["direction"]): Graph {
  const graph = new Graph()
  const spacing = rankdir === "LR" ? { nodesep: 8, ranksep: 90 } : { nodesep: 14, ranksep: 38 }
  graph.setGraph({ rankdir, ...spacing, edgesep: 8, marginx: 12, marginy: 12 })
  for (const { id, label, detail } of boxes) {
    const letters = Math.max(shortened(label).length, shortened(detail).length * 0.85)
    graph.setNode(id, { width: letters * LETTER_WIDTH + 20, height: BOX_HEIGHT })
  }
  for (const { from, to } of arrows) graph.setEdge(from, to, {})
  layout(graph)
  return graph
}

function shortened(label: string): string {
  return label.length > MAX_LABEL ? `…${label.slice(1 - MAX_LABEL)}` : label
}

function curveThrough(points: Point[]): string {
  const bends = points.slice(1, -1).map(({ x, y }, at) => {
    const next = points[at + 2]!
    return at + 3 === points.length
      ? `Q${x} ${y} ${next.x} ${next.y}`
      : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`
  })
  return `M${points[0]!.x} ${points[0]!.y}${bends.join("")}`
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
