import type { PublicSymbol } from "../../../query/symbols"
import { type Answer, callTool } from "../api"
import { Problem } from "../failure"
import { counted } from "../format"
import { More, Paged, useLimit } from "../paging"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref, useTitle } from "../route"

interface Props {
  project: string
  impact: Answer<"detect_changes">
}

const LISTED = 30

export function ChangesPage({ project, base }: { project: string; base?: string }) {
  useTitle(base ? `Changes since ${base}` : "Changes", project)
  const [limit, raiseLimit] = useLimit("affected", LISTED)
  const query = useQuery((signal) => callTool("detect_changes", { project, base, limit }, signal), [limit])
  const compare = (event: SubmitEvent & { currentTarget: HTMLFormElement }): void => {
    event.preventDefault()
    const typed = String(new FormData(event.currentTarget).get("base")).trim()
    if (typed === (base ?? "")) query.reload()
    else location.hash = href("changes", { project, base: typed })
  }
  return (
    <div class="stack" aria-busy={query.loading}>
      <form class="title" onSubmit={compare}>
        <h1>Changes since</h1>
        <input name="base" aria-label="Branch or commit" placeholder="the last commit" defaultValue={base} />
        <button type="submit">Compare</button>
      </form>
      <Loaded query={query}>
        {(impact) =>
          impact.changed.length === 0 ? (
            <Empty>
              {impact.stale
                ? "No change was found, but the index lacks recent edits."
                : "No code has changed. Name a branch to look further back."}
            </Empty>
          ) : (
            <>
              <Caveats project={project} impact={impact} />
              <div class="columns">
                <div class="stack">
                  <Changed project={project} impact={impact} />
                  <Affected project={project} impact={impact} onMore={raiseLimit} />
                </div>
                <Tests project={project} impact={impact} />
              </div>
            </>
          )
        }
      </Loaded>
    </div>
  )
}

function Caveats({ impact: { incomplete, untraced, unfollowed, stale } }: Props) {
  return (
    <>
      {stale && <Problem text="The index lacks recent edits, so there may be more." />}
      {incomplete && <Problem text="The change reaches so much that the search stopped early. Run all tests." />}
      {untraced.length > 0 && <Empty>{`Not traced, since no code names them: ${untraced.join(", ")}`}</Empty>}
      {unfollowed > 0 && (
        <Empty>{`Not followed: ${counted(unfollowed, "dependent")} behind a string of guesses.`}</Empty>
      )}
    </>
  )
}

function Changed({ project, impact: { changed } }: Props) {
  return (
    <Panel title="Changed" aside={changed.length}>
      <Paged name="changed" rows={changed} first={LISTED}>
        {(shown) =>
          shown.map((symbol, at) => (
            <a
              key={at}
              class="result"
              href={
                symbol.change === "deleted" ? href("search", { project, q: symbol.name }) : symbolHref(project, symbol)
              }
            >
              <span class="kind">{symbol.change}</span>
              <code>{labelOf(symbol)}</code>
              <span class="muted path">{`${symbol.file}:${symbol.line}`}</span>
            </a>
          ))
        }
      </Paged>
    </Panel>
  )
}

function Affected({ project, impact: { affected, totalAffected }, onMore }: Props & { onMore(): void }) {
  return (
    <Panel title="Affected" aside={`${totalAffected}, nearest first`}>
      {totalAffected === 0 && <Empty>No other code was seen to depend on it.</Empty>}
      <ul class="sites">
        {affected.map(({ via, confidence, ...symbol }, at) => (
          <li key={at}>
            <a href={symbolHref(project, symbol)}>{labelOf(symbol)}</a>
            {confidence === "guess" && <span class="badge guess">guess</span>}
            <a class="muted" href={fileHref(project, { file: symbol.file, line: via.line })}>
              <code>{`through ${via.name} (${via.tie})`}</code>
              <span class="path">{`${symbol.file}:${via.line}`}</span>
            </a>
          </li>
        ))}
      </ul>
      <More shown={affected.length} total={totalAffected} onMore={onMore} />
    </Panel>
  )
}

function Tests({ project, impact: { tests } }: Props) {
  return (
    <Panel title="Tests to run" aside={tests.length}>
      {tests.length === 0 && <Empty>No test was seen to reach the change.</Empty>}
      <Paged name="tests" rows={tests} first={LISTED}>
        {(shown) => (
          <ul class="sites">
            {shown.map((test) => (
              <li key={test.file}>
                <a href={fileHref(project, test)}>{test.file}</a>
                {test.confidence === "guess" && <span class="badge guess">guess</span>}
                <div class="muted path">{test.distance > 0 ? test.chain.join(" → ") : "changed"}</div>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </Panel>
  )
}

function labelOf({ kind, qualifiedName }: PublicSymbol): string {
  return kind === "file" ? `${qualifiedName} (top level)` : qualifiedName
}
