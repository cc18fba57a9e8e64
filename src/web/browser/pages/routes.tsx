import type { Route } from "../../../query/routes"
import { ALL_ROWS, callTool } from "../api"
import { counted } from "../format"
import { Filter, Paged, useFilter } from "../paging"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref, useTitle } from "../route"

export function RoutesPage({ project }: { project: string }) {
  useTitle("Routes", project)
  const asked = { project, aspects: ["routes"], limit: ALL_ROWS }
  const query = useQuery((signal) => callTool("get_architecture", asked, signal), [])
  return <Loaded query={query}>{({ routes }) => <Routes project={project} routes={routes} />}</Loaded>
}

function Routes({ project, routes }: { project: string; routes: Route[] }) {
  const textOf = ({ method, path, file, handler }: Route) => [method, path, file, handler?.qualifiedName].join(" ")
  const filter = useFilter("routes", routes, textOf)
  if (routes.length === 0)
    return <Empty>No HTTP route of a framework that cairn knows was found in production code.</Empty>
  return (
    <div class="stack search">
      <Filter label="Filter routes" {...filter} />
      <Panel title="Routes" aside={`${counted(filter.rows.length, "route")}. Open one to see its clients`}>
        <Paged name="routes" rows={filter.rows} first={100}>
          {(shown) => (
            <table>
              <tr>
                <th>Route</th>
                <th>Handler</th>
                <th>Declared at</th>
                <th>Framework</th>
              </tr>
              {shown.map((route, at) => (
                <RouteRow key={at} project={project} route={route} />
              ))}
            </table>
          )}
        </Paged>
      </Panel>
    </div>
  )
}

function RouteRow({ project, route }: { project: string; route: Route }) {
  const { method, path, file, line, handler, framework } = route
  const name = `${method} ${path}`
  return (
    <tr>
      <td class="name">
        <a href={href("symbol", { project, id: name, path: file, name })}>
          <code>{name}</code>
        </a>
      </td>
      <td class="name muted">
        {handler ? <a href={symbolHref(project, handler)}>{handler.qualifiedName}</a> : "in place, or a library's"}
      </td>
      <td>
        <a class="path" href={fileHref(project, route)}>{`${file}:${line}`}</a>
      </td>
      <td class="muted">{framework}</td>
    </tr>
  )
}
