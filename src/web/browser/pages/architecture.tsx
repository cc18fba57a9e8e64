import { useMemo } from "preact/hooks"
import { type Answer, callTool } from "../api"
import { type Arrow, type Box, Diagram, Legend } from "../diagram"
import { counted, number } from "../format"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref } from "../route"

type Architecture = Answer<"get_architecture">
type Dependency = Architecture["dependencies"][number]

interface Place {
  project: string
  path?: string
}

const ASPECTS = ["packages", "dependencies", "cycles", "hotspots"]
/** Up to this many arrows read well; beyond it, each package keeps only its heaviest. */
const FEW_ARROWS = 24
const LISTED = 12
const MAX_DEPENDENCIES = 3000

export function ArchitecturePage({ project, path }: Place) {
  const query = useQuery(
    (signal) => callTool("get_architecture", { project, path, aspects: ASPECTS, limit: MAX_DEPENDENCIES }, signal),
    [],
  )
  const folders = path?.split("/") ?? []
  return (
    <div class="stack">
      <h1 class="crumbs">
        <a href={href("architecture", { project })}>{project}</a>
        {folders.map((folder, at) => (
          <a key={at} href={href("architecture", { project, path: folders.slice(0, at + 1).join("/") })}>
            {folder}
          </a>
        ))}
      </h1>
      <Loaded query={query}>
        {(data) => (
          <>
            <Picture project={project} path={path} data={data} />
            <div class="columns">
              <Cycles cycles={data.cycles} />
              <Panel title="Most depended on">
                {data.hotspots.length === 0 && <Empty>Nothing here is used from other files.</Empty>}
                {data.hotspots.slice(0, LISTED).map((symbol) => (
                  <a key={symbol.id} class="result" href={symbolHref(project, symbol)}>
                    <span class="kind">{symbol.kind}</span>
                    <code>{symbol.qualifiedName}</code>
                    <span class="muted">{`${symbol.file}, used in ${counted(symbol.dependents, "file")}`}</span>
                  </a>
                ))}
              </Panel>
            </div>
          </>
        )}
      </Loaded>
    </div>
  )
}

function Picture({ project, path, data }: Place & { data: Architecture }) {
  const { boxes, arrows, apart } = useMemo(() => drawingOf({ project, path }, data), [data])
  return (
    <Panel title="Packages" aside={<Legend styles={{ certain: "depends on", cyclic: "in a cycle" }} />}>
      {data.packages.length === 0 && <Empty>There is no production code here.</Empty>}
      {arrows.some(({ minor }) => minor) && (
        <p class="footnote">
          {`Drawn: the heaviest of ${number(arrows.length)} dependencies. Point at a package to see all of its own, or click to go into it.`}
        </p>
      )}
      {boxes.length > 0 && <Diagram name="Packages and their dependencies" gap={60} boxes={boxes} arrows={arrows} />}
      {apart.length > 0 && (
        <p class="footnote">
          No dependencies here:
          {apart.map((box) => (
            <a key={box.id} href={box.href}>
              {box.label}
            </a>
          ))}
        </p>
      )}
    </Panel>
  )
}

function drawingOf(place: Place, { packages, dependencies: all }: Architecture) {
  const paths = new Set(packages.map(({ path }) => path))
  const dependencies = all.filter(({ from, to }) => paths.has(from) && paths.has(to))
  const major = heaviest(dependencies)
  const mostUses = Math.max(...dependencies.map(({ count }) => count))
  const arrows = dependencies.map((dependency): Arrow => {
    const { from, to, count, cyclic } = dependency
    return {
      from,
      to,
      title: `${from} → ${to}: ${counted(count, "use")}`,
      style: cyclic ? "cyclic" : "certain",
      width: 1 + 2 * Math.sqrt(count / mostUses),
      minor: !major.has(dependency),
    }
  })
  const joined = endsOf(dependencies)
  const boxes = packages.map((found) => boxOf(place, found))
  return { arrows, boxes: boxes.filter(({ id }) => joined.has(id)), apart: boxes.filter(({ id }) => !joined.has(id)) }
}

/** Each package's heaviest dependency, and the heaviest on any package that would else have no arrow. They come sorted. */
function heaviest(dependencies: Dependency[]): Set<Dependency> {
  if (dependencies.length <= FEW_ARROWS) return new Set(dependencies)
  const first = (end: "from" | "to"): Dependency[] =>
    [...Map.groupBy(dependencies, (dependency) => dependency[end]).values()].flatMap((group) => group.slice(0, 1))
  const outgoing = first("from")
  const joined = endsOf(outgoing)
  return new Set([...outgoing, ...first("to").filter(({ to }) => !joined.has(to))])
}

function endsOf(dependencies: Dependency[]): Set<string> {
  return new Set(dependencies.flatMap(({ from, to }) => [from, to]))
}

function boxOf({ project, path }: Place, { path: id, kind, files, lines }: Architecture["packages"][number]): Box {
  const label = id.slice(path ? path.length + 1 : 0)
  if (kind === "file") return { id, label, detail: counted(lines, "line"), href: fileHref(project, { file: id }) }
  const detail = counted(files, "file")
  if (id === (path ?? ".")) return { id, label: "(top level)", detail }
  return { id, label, detail, href: href("architecture", { project, path: id }) }
}

function Cycles({ cycles }: Pick<Architecture, "cycles">) {
  return (
    <Panel title="Cycles" aside={cycles.length > LISTED ? `first ${LISTED} of ${cycles.length}` : cycles.length}>
      {cycles.length === 0 && <Empty>No cycles.</Empty>}
      <ul class="sites">
        {cycles.slice(0, LISTED).map(({ level, members, loop }) => (
          <li key={`${level} ${members[0]}`}>
            {counted(members.length, level)}, for example
            <div class="muted path">{loop.join(" → ")}</div>
          </li>
        ))}
      </ul>
    </Panel>
  )
}
