import { callTool } from "../api"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, symbolHref } from "../route"
import { Source } from "../source"

/** A long file is shown a part at a time. Parts overlap, so that a line always has some context. */
const PART = 3000
const OVERLAP = 100

export function FilePage({ project, path, line }: { project: string; path: string; line?: number }) {
  const start = Math.floor(((line ?? 1) - 1) / PART) * PART + 1
  const last = start + PART + OVERLAP
  const targets = [`${path}:${Math.max(1, start - OVERLAP)}-${last}`]
  const source = useQuery((signal) => callTool("get_code_snippet", { project, targets }, signal), targets)
  const outline = useQuery((signal) => callTool("get_outline", { project, path, limit: 1000 }, signal), [])
  const part = (title: string, at: number) => (
    <p class="footnote">
      <a href={fileHref(project, { file: path, line: at })}>{title}</a>
    </p>
  )
  return (
    <div class="columns with-outline">
      <Panel title={path}>
        <Loaded query={source}>
          {({ snippets: [snippet] }) =>
            snippet && (
              <>
                {start > 1 && part("Earlier lines", start - 1)}
                <Source project={project} snippet={snippet} mark={line} />
                {snippet.endLine === last && part("Later lines", start + PART)}
              </>
            )
          }
        </Loaded>
      </Panel>
      <Panel title="Outline" aside={path.split("/").at(-1)}>
        <Loaded query={outline}>
          {({ symbols = [] }) =>
            symbols.length === 0 ? (
              <Empty>No symbols.</Empty>
            ) : (
              symbols.map((symbol) => (
                <a key={symbol.id} class="result" href={symbolHref(project, symbol)} title={symbol.signature}>
                  <code>{"  ".repeat(symbol.depth) + symbol.name}</code>
                  <span class="muted">{symbol.kind}</span>
                </a>
              ))
            )
          }
        </Loaded>
      </Panel>
    </div>
  )
}
