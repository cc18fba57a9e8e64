import type { TraceOfLines as Trace, TracedEdge } from "../../../query/trace/trace"
import type { Coverage } from "../../../query/uses/coverage"
import { callTool } from "../api"
import { counted, number } from "../format"
import { More, Paged, useLimit } from "../paging"
import { Figures, Panel } from "../panel"
import { Empty, Loaded, type Query, useQuery } from "../query"
import { fileHref, symbolHref } from "../route"
import { useKept } from "../visits"

interface Subject {
  project: string
  symbol: string
}

type Relation = Query<Trace> & { more(): void }
type End = "from" | "to"

const LISTED = 20
/** Roles are counted among the uses that have been fetched, so many are. */
const FETCHED_USES = 2000
/** Calls come last, since Callers lists them too. */
const ROLES = new Map([
  ["read", "Reads"],
  ["write", "Writes"],
  ["type", "As a type"],
  ["import", "Imports"],
  ["inherit", "Inherits"],
  ["call", "Calls"],
])

export function useRelation(subject: Subject, relation: string, first = LISTED): Relation {
  const [limit, more] = useLimit(relation, first)
  return { ...useQuery((signal) => callTool("trace_path", { ...subject, relation, limit }, signal), [limit]), more }
}

export function Edges({
  title,
  project,
  relation,
  end,
}: {
  title: string
  project: string
  relation: Relation
  end: End
}) {
  return (
    <Panel title={title} aside={relation.data && number(relation.data.total)}>
      <Loaded query={relation}>
        {(trace) => (
          <>
            {trace.total === 0 && <Empty>None known.</Empty>}
            <EdgeList project={project} edges={trace.edges} end={end} />
            <More shown={trace.edges.length} total={trace.total} onMore={relation.more} />
            <Unresolved
              project={project}
              trace={trace}
              noun={end === "from" ? "unexplained line" : "unresolved call"}
              onMore={relation.more}
            />
          </>
        )}
      </Loaded>
    </Panel>
  )
}

export function Uses(subject: Subject) {
  const { project } = subject
  const relation = useRelation(subject, "references", FETCHED_USES)
  const [chosen, choose] = useKept("role", "")
  return (
    <Panel title="Uses" aside={relation.data && number(relation.data.total)}>
      <Loaded query={relation}>
        {(trace) => {
          const byRole = Map.groupBy(trace.edges, ({ role }) => String(role))
          const role = chosen || (ROLES.keys().find((known) => byRole.has(known)) ?? "")
          return (
            <>
              {trace.coverage && <CoverageFigures {...trace.coverage} />}
              <p class="footnote">
                {trace.total === 0 && "No use is known."}
                {[...ROLES].map(
                  ([known, title]) =>
                    byRole.has(known) && (
                      <button key={known} type="button" aria-pressed={known === role} onClick={() => choose(known)}>
                        {`${title} ${number(byRole.get(known)?.length ?? 0)}`}
                      </button>
                    ),
                )}
              </p>
              <Paged name="uses" rows={byRole.get(role) ?? []} first={LISTED}>
                {(shown) => <EdgeList project={project} edges={shown} end="from" />}
              </Paged>
              <More shown={trace.edges.length} total={trace.total} onMore={relation.more} />
              <Unresolved project={project} trace={trace} noun="unexplained line" onMore={relation.more} />
            </>
          )
        }}
      </Loaded>
    </Panel>
  )
}

function CoverageFigures({ total, exact, here, elsewhere, external, prose, unexplained }: Coverage) {
  return (
    <Figures
      figures={{
        "Lines with the name": `${number(total)}${exact ? "" : "+"}`,
        "This symbol": number(here),
        "Other symbols": number(elsewhere),
        Libraries: number(external),
        "Comments and text": number(prose),
        Unexplained: number(unexplained),
      }}
    />
  )
}

function EdgeList({ project, edges, end }: { project: string; edges: TracedEdge[]; end: End }) {
  return (
    <ul class="sites">
      {edges.map((edge, at) => (
        <li key={at}>
          <a href={symbolHref(project, edge[end])}>{edge[end].qualifiedName}</a>
          {edge.via && <span class="badge">through {edge.via.qualifiedName}</span>}
          {edge.rule && <span class="badge">by {edge.rule}</span>}
          {edge.confidence !== "certain" && <span class={`badge ${edge.confidence}`}>{edge.confidence}</span>}
          {edge.test && <span class="badge">test</span>}
          <Site project={project} site={edge} />
        </li>
      ))}
    </ul>
  )
}

function Unresolved({ project, trace, noun, onMore }: { project: string; trace: Trace; noun: string; onMore(): void }) {
  const { unresolved, unresolvedTotal, relation } = trace
  const [isOpen, setOpen] = useKept(`unresolved ${relation}`, false)
  if (unresolvedTotal === 0) return null
  return (
    <details open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{counted(unresolvedTotal, noun)}</summary>
      <ul class="sites">
        {unresolved.map((site, at) => (
          <li key={at}>
            <Site project={project} site={site} />
          </li>
        ))}
      </ul>
      <More shown={unresolved.length} total={unresolvedTotal} onMore={onMore} />
    </details>
  )
}

function Site({ project, site }: { project: string; site: { file: string; line: number; text: string } }) {
  return (
    <a href={fileHref(project, site)} class="muted" title={`${site.file}:${site.line}`}>
      <code>{site.text}</code>
      <span class="path">{`${site.file.split("/").at(-1)}:${site.line}`}</span>
    </a>
  )
}
