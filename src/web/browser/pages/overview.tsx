import type { ProjectSummary } from "../../../tools/list-projects"
import { type Activity, fetchActivity } from "../api"
import { ago, bytes, counted, duration, number } from "../format"
import { Figures, Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { ProjectCard } from "./project-card"

const RECENT_CALLS = 15

export function OverviewPage({ projects, onChange }: { projects: ProjectSummary[]; onChange(): void }) {
  const activity = useQuery(fetchActivity, [], { everyMs: 2000 })
  return (
    <div class="columns wide-narrow">
      <div class="stack">
        {projects.length === 0 && (
          <Empty>
            <span>
              No project is indexed yet. Run <code>cairn index</code> in a repository, or let an agent ask about one.
            </span>
          </Empty>
        )}
        {projects.map((project) => (
          <ProjectCard key={project.root} project={project} onChange={onChange} />
        ))}
      </div>
      <div class="stack">
        <Loaded query={activity}>{(data) => <ActivityPanels {...data} />}</Loaded>
      </div>
    </div>
  )
}

function ActivityPanels({ version, pid, uptimeSeconds, memoryBytes, clients, calls }: Activity) {
  return (
    <>
      <Panel title="Daemon" aside={`version ${version}`}>
        <Figures figures={{ Memory: bytes(memoryBytes), "Up for": duration(uptimeSeconds), Process: String(pid) }} />
      </Panel>
      <Panel title="Agents">
        {clients.length === 0 && <Empty>No agent has called yet.</Empty>}
        <table>
          {clients.map(({ name, folder, calls: count, lastSeenAt }) => (
            <tr key={`${name} ${folder}`}>
              <td>
                {name}
                <div class="muted path">{folder}</div>
              </td>
              <td class="number">{counted(count, "call")}</td>
              <td class="number muted">{ago(lastSeenAt)}</td>
            </tr>
          ))}
        </table>
      </Panel>
      <Panel title="Recent calls">
        {calls.length === 0 && <Empty>No calls yet.</Empty>}
        <table>
          {calls.slice(0, RECENT_CALLS).map(({ at, tool, project, client, elapsedMs, error }) => (
            <tr key={`${at} ${elapsedMs}`} title={client}>
              <td>
                <code>{tool}</code>
              </td>
              <td>{error ? <span class="badge bad">{error}</span> : project}</td>
              <td class="number">{elapsedMs < 10 ? elapsedMs.toFixed(1) : number(Math.round(elapsedMs))} ms</td>
              <td class="number muted">{ago(at)}</td>
            </tr>
          ))}
        </table>
      </Panel>
    </>
  )
}
