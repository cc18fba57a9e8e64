import type { ProjectSummary } from "../../../tools/list-projects"
import { type Activity, fetchActivity } from "../api"
import { ago, bytes, counted, duration, number } from "../format"
import { Filter, Paged, useFilter } from "../paging"
import { Figures, Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { useTitle } from "../route"
import { ProjectCard } from "./project-card"

const RECENT_CALLS = 15
const CARDS = 10

export function OverviewPage({ projects, onChange }: { projects: ProjectSummary[]; onChange(): void }) {
  useTitle("Overview")
  const activity = useQuery(fetchActivity, [], { everyMs: 1000 })
  const filter = useFilter("projects", projects, ({ name, root }) => `${name} ${root}`)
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
        {(projects.length > CARDS || filter.words) && <Filter label="Filter projects" {...filter} />}
        <Paged name="projects" rows={filter.rows} first={CARDS}>
          {(shown) => shown.map((project) => <ProjectCard key={project.root} project={project} onChange={onChange} />)}
        </Paged>
      </div>
      <div class="stack">
        <BuildQueue projects={projects} />
        <Loaded query={activity}>{(data) => <ActivityPanels {...data} />}</Loaded>
      </div>
    </div>
  )
}

function BuildQueue({ projects }: { projects: ProjectSummary[] }) {
  const builds = projects.flatMap(({ name, watch }) => (watch?.building ? { name, ...watch.building } : []))
  if (builds.length === 0) return null
  return (
    <Panel title="Build queue" aside={builds.length}>
      <ul class="sites">
        {builds.map(({ name, phase }) => (
          <li key={name}>
            {name}
            <span class="badge busy">{phase}</span>
          </li>
        ))}
      </ul>
    </Panel>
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
        <ul class="sites">
          {clients.map((client) => (
            <Agent key={`${client.name} ${client.hostName}`} {...client} />
          ))}
        </ul>
      </Panel>
      <Panel title="Recent calls">
        {calls.length === 0 && <Empty>No calls yet.</Empty>}
        <table>
          {calls.slice(0, RECENT_CALLS).map(({ at, tool, project, subject, elapsedMs, error }) => (
            <tr key={`${at} ${elapsedMs}`} title={subject}>
              <td>
                <code>{tool}</code>
              </td>
              <td class="name">{error ? <span class="badge bad">{error}</span> : project}</td>
              <td class="number">{elapsedMs < 10 ? elapsedMs.toFixed(1) : number(Math.round(elapsedMs))} ms</td>
              <td class="number muted">{ago(at)}</td>
            </tr>
          ))}
        </table>
      </Panel>
    </>
  )
}

function Agent({ name, hostName, project, folder, alive, calls, lastCall, lastSeenAt }: Activity["clients"][number]) {
  return (
    <li title={name}>
      <strong>{hostName ?? (name === "cli" ? "Command line" : "Unnamed agent")}</strong>
      {alive !== undefined && <span class={`badge ${alive ? "good" : ""}`}>{alive ? "running" : "ended"}</span>}
      <div class="muted">
        {[project ?? folder, counted(calls, "call"), ago(lastSeenAt)].filter(Boolean).join(" · ")}
      </div>
      <div class="path">
        {lastCall.tool} {lastCall.subject}
        {lastCall.error && <span class="badge bad">{lastCall.error}</span>}
      </div>
    </li>
  )
}
