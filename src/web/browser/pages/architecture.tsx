import { useMemo } from "preact/hooks"
import { shortestLoop, stronglyConnectedComponents } from "../../../query/architecture/cycles"
import { type Answer, callTool } from "../api"
import { Crumbs } from "../crumbs"
import { type Arrow, type Box, Diagram, Legend } from "../diagram"
import { counted, number } from "../format"
import { Paged } from "../paging"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref, useTitle } from "../route"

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
  useTitle(path ? `Architecture of ${path}` : "Architecture", project)
  const query = useQuery(
    (signal) => callTool("get_architecture", { project, path, aspects: ASPECTS, limit: MAX_DEPENDENCIES }, signal),
    [],
  )
  return (
    <div class="stack">
      <div class="title">
        <Crumbs page="architecture" project={project} path={path} />
        <a href={href("files", { project, path })}>Its files</a>
      </div>
      <Loaded query={query} waysOn={<a href={href("architecture", { project })}>The whole project</a>}>
        {(data) => (
          <>
            <Picture project={project} path={path} data={data} />
            <div class="columns">
              <Cycles data={data} />
              <Panel title="Most depended on">
                {data.hotspots.length === 0 && <Empty>Nothing here is used from other files.</Empty>}
                <Paged name="hotspots" rows={data.hotspots} first={LISTED}>
                  {(hotspots) =>
                    hotspots.map((symbol) => (
                      <a key={symbol.id} class="result" href={symbolHref(project, symbol)}>
                        <span class="kind">{symbol.kind}</span>
                        <code>{symbol.qualifiedName}</code>
                        <span class="muted">{`${symbol.file}, used in ${counted(symbol.dependents, "file")}`}</span>
                      </a>
                    ))
                  }
                </Paged>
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

function drawingOf(place: Place, data: Architecture) {
  const dependencies = drawable(data)
  const major = heaviest(dependencies)
  const circleOf = new Map(circlesOf(dependencies).flatMap((circle) => circle.members.map((id) => [id, circle])))
  const mostUses = Math.max(...dependencies.map(({ count }) => count))
  const arrows = dependencies.map((dependency): Arrow => {
    const { from, to, count } = dependency
    const cyclic = circleOf.has(from) && circleOf.get(from) === circleOf.get(to)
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
  const boxes = data.packages.map((found) => boxOf(place, found))
  return { arrows, boxes: boxes.filter(({ id }) => joined.has(id)), apart: boxes.filter(({ id }) => !joined.has(id)) }
}

function drawable({ packages, dependencies }: Architecture): Dependency[] {
  const paths = new Set(packages.map(({ path }) => path))
  return dependencies.filter(({ from, to }) => paths.has(from) && paths.has(to))
}

/** The boxes whose arrows go round. Files that only use each other do, and so may folders that are rolled up. */
function circlesOf(dependencies: Dependency[]): { members: string[]; loop: string[] }[] {
  const outgoing = Map.groupBy(dependencies, ({ from }) => from)
  const successors = (id: string): string[] => outgoing.get(id)?.map(({ to }) => to) ?? []
  return stronglyConnectedComponents([...outgoing.keys()], successors).map((members) => ({
    members: members.sort(),
    loop: shortestLoop(members, successors),
  }))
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
  if (id === (path ?? ".")) return { id, label: "(top level)", detail, href: href("files", { project, path }) }
  return { id, label, detail, href: href("architecture", { project, path: id }) }
}

/** All that the picture shows as a cycle, and then those that lie inside its boxes. */
function Cycles({ data }: { data: Architecture }) {
  const known = new Set(data.cycles.map(({ members }) => members.join()))
  const boxes =
    data.packages[0]?.kind === "file" ? "files use each other" : "folders, with their subfolders, use each other"
  const cycles = [
    ...circlesOf(drawable(data))
      .filter(({ members }) => !known.has(members.join()))
      .map(({ members, loop }) => ({ title: `${members.length} ${boxes}`, loop })),
    ...data.cycles.map(({ level, members, loop }) => ({ title: counted(members.length, level), loop })),
  ]
  return (
    <Panel title="Cycles" aside={cycles.length}>
      {cycles.length === 0 && <Empty>No cycles.</Empty>}
      <Paged name="cycles" rows={cycles} first={LISTED}>
        {(shown) => (
          <ul class="sites">
            {shown.map(({ title, loop }) => (
              <li key={`${title} ${loop[0]}`}>
                {title}, for example
                <div class="muted path">{loop.join(" → ")}</div>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  )
}
