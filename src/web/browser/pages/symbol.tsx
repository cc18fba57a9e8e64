import type { Bookmark } from "../../../query/bookmark"
import { type Answer, callTool } from "../api"
import { Problem } from "../failure"
import { Paged } from "../paging"
import { Panel } from "../panel"
import { Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref, useTitle } from "../route"
import { Source } from "../source"
import { CallGraph } from "./call-graph"
import { Edges, Uses, useRelation } from "./relations"

const MAX_SOURCE_LINES = 400

export function SymbolPage({ project, bookmark }: { project: string; bookmark: Bookmark }) {
  const query = useQuery((signal) => callTool("view_symbol", { project, ...bookmark }, signal), [])
  const name = query.data?.symbol.qualifiedName ?? bookmark.name ?? bookmark.id
  useTitle(name, query.data?.symbol.file, project)
  return (
    <Loaded query={query} waysOn={<a href={href("search", { project, q: name })}>{`Search for ${name}`}</a>}>
      {(found) => <Declaration project={project} found={found} />}
    </Loaded>
  )
}

function Declaration({ project, found }: { project: string; found: Answer<"view_symbol"> }) {
  const { symbol, namesakes, changed, snapshot } = found
  const subject = { project, symbol: symbol.id }
  const callers = useRelation(subject, "callers")
  const callees = useRelation(subject, "callees")
  const implementations = useRelation(subject, "implementations")
  const length = symbol.endLine - symbol.line + 1
  const range = { path: symbol.file, line: symbol.line, lines: Math.min(length, MAX_SOURCE_LINES) }
  const source = useQuery((signal) => callTool("view_source", { project, snapshot, ...range }, signal), [])
  const rest = fileHref(project, { file: symbol.file, line: symbol.line + MAX_SOURCE_LINES })
  const isRoute = symbol.kind === "route"
  return (
    <div class="stack">
      <div class="title">
        <span class="badge">{symbol.kind}</span>
        <h1>{symbol.qualifiedName}</h1>
        <a class="path" href={fileHref(project, symbol)}>{`${symbol.file}:${symbol.line}`}</a>
      </div>
      {changed && namesakes.length > 0 && (
        <Problem text="None of this name has the signature that the link was made for, so this may be another one." />
      )}
      {namesakes.length > 0 && (
        <div class="title muted">
          Also of this name:
          <Paged name="namesakes" rows={namesakes} first={10}>
            {(shown) =>
              shown.map((other) => (
                <a
                  key={other.id}
                  class="path"
                  href={symbolHref(project, other)}
                  title={other.signature}
                >{`${other.file}:${other.line}`}</a>
              ))
            }
          </Paged>
        </div>
      )}
      {callers.data && callees.data && (
        <CallGraph project={project} symbol={symbol} callers={callers.data} callees={callees.data} />
      )}
      <div class="columns wide-narrow">
        <Panel title="Source" aside={length > MAX_SOURCE_LINES && <a href={rest}>The rest is in its file</a>}>
          <Loaded query={source}>{(data) => <Source project={project} source={data} />}</Loaded>
        </Panel>
        <div class="stack">
          <Edges title={isRoute ? "Clients" : "Callers"} project={project} relation={callers} end="from" />
          {!isRoute && <Uses {...subject} />}
          <Edges title={isRoute ? "Leads to" : "Callees"} project={project} relation={callees} end="to" />
          {!isRoute && <Edges title="Implementations" project={project} relation={implementations} end="from" />}
        </div>
      </div>
    </div>
  )
}
