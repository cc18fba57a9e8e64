import { useMemo, useState } from "preact/hooks"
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

export function ArchitecturePage({ project, path }: Place) {
  const query = useQuery(
    (signal) => callTool("get_architecture", { project, path, aspects: ASPECTS, limit: 500 }, signal),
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
                  <a key={symbol.id} class="result" href={symbolHref(project, symbol)} title={symbol.file}>
                    <span class="kind">{symbol.kind}</span>
                    <code>{symbol.qualifiedName}</code>
                    <span class="muted">{counted(symbol.dependents, "dependent")}</span>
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
  const [all, setAll] = useState(false)
  const { packages } = data
  const paths = new Set(packages.map((found) => found.path))
  const dependencies = data.dependencies.filter(({ from, to }) => paths.has(from) && paths.has(to))
  const { boxes, arrows } = useMemo(
    () => drawingOf({ project, path }, packages, all ? dependencies : heaviest(dependencies)),
    [data, all],
  )
  const joined = new Set(arrows.flatMap(({ from, to }) => [from, to]))
  const drawn = useMemo(() => boxes.filter(({ id }) => joined.has(id)), [boxes])
  const apart = boxes.filter(({ id }) => !joined.has(id))
  return (
    <Panel title="Packages" aside={<Legend styles={{ certain: "depends on", cyclic: "closes a cycle" }} />}>
      {packages.length === 0 && <Empty>There is no production code here.</Empty>}
      {drawn.length > 0 && (
        <Diagram name="Packages and their dependencies" direction="TB" boxes={drawn} arrows={arrows} />
      )}
      {apart.length > 0 && (
        <p class="footnote links">
          No dependencies here:
          {apart.map((box) => (
            <a key={box.id} href={box.href}>
              {box.label}
            </a>
          ))}
        </p>
      )}
      {dependencies.length > FEW_ARROWS && (
        <label class="footnote">
          <input type="checkbox" checked={all} onChange={() => setAll(!all)} />
          {`Show all ${number(dependencies.length)} dependencies, not only each package's heaviest`}
        </label>
      )}
    </Panel>
  )
}

/** They come heaviest first. */
function heaviest(dependencies: Dependency[]): Dependency[] {
  if (dependencies.length <= FEW_ARROWS) return dependencies
  const first = (end: "from" | "to"): Dependency[] =>
    [...Map.groupBy(dependencies, (dependency) => dependency[end]).values()].map(([top]) => top!)
  return [...new Set([...first("from"), ...first("to")])]
}

function drawingOf({ project, path }: Place, packages: Architecture["packages"], dependencies: Dependency[]) {
  const boxes = packages.map(({ path: id, kind, files, lines }): Box => {
    const isHere = id === (path ?? ".")
    return {
      id,
      label: isHere ? "(top level)" : id.slice(path ? path.length + 1 : 0),
      detail: kind === "file" ? counted(lines, "line") : counted(files, "file"),
      href:
        kind === "file"
          ? fileHref(project, { file: id })
          : isHere
            ? undefined
            : href("architecture", { project, path: id }),
    }
  })
  const most = Math.max(...dependencies.map(({ count }) => count))
  const arrows = dependencies.map(
    ({ from, to, count, cyclic }): Arrow => ({
      from,
      to,
      title: `${from} → ${to}: ${counted(count, "use")}`,
      style: cyclic ? "cyclic" : "certain",
      width: 1 + 2 * Math.sqrt(count / most),
    }),
  )
  return { boxes, arrows }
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
