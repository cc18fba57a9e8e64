import { ALL_ROWS, callTool } from "../api"
import { Crumbs } from "../crumbs"
import { counted } from "../format"
import { Paged } from "../paging"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref, useTitle } from "../route"
import { Source } from "../source"

/** A long file is shown a part at a time. Parts overlap, so that a line always has some context. */
const PART = 3000
const OVERLAP = 100

export function FilePage({ project, path, line }: { project: string; path: string; line?: number }) {
  useTitle(path, project)
  const start = Math.floor((Math.max(line ?? 1, 1) - 1) / PART) * PART + 1
  const range = { line: Math.max(1, start - OVERLAP), lines: PART + 2 * OVERLAP }
  const query = useQuery((signal) => callTool("view_source", { project, path, ...range }, signal), [start])
  const folders = path.split("/")
  const name = folders.pop() ?? path
  const part = (title: string, at: number) => (
    <p class="footnote">
      <a href={fileHref(project, { file: path, line: at })}>{title}</a>
    </p>
  )
  return (
    <div class="stack">
      <Crumbs page="files" project={project} path={folders.join("/")} />
      <Loaded query={query} waysOn={<a href={href("search", { project, q: name })}>{`Search for ${name}`}</a>}>
        {(source) => (
          <div class="columns with-outline">
            <Panel title={name} aside={counted(source.totalLines, "line")}>
              {source.totalLines === 0 && <Empty>This file is empty.</Empty>}
              {(line ?? 0) > Math.max(source.totalLines, 1) &&
                part(`It has no line ${line}. Go to its end`, source.totalLines)}
              {start > 1 && source.lines.length > 0 && part("Earlier lines", start - 1)}
              <Source project={project} source={source} mark={line} />
              {source.line + source.lines.length <= source.totalLines && part("Later lines", start + PART)}
            </Panel>
            <Outline project={project} path={path} />
          </div>
        )}
      </Loaded>
    </div>
  )
}

function Outline({ project, path }: { project: string; path: string }) {
  const query = useQuery((signal) => callTool("get_outline", { project, path, limit: ALL_ROWS }, signal), [])
  return (
    <Panel title="Outline">
      <Loaded query={query}>
        {({ symbols = [] }) => (
          <>
            {symbols.length === 0 && <Empty>No symbols.</Empty>}
            <Paged name="outline" rows={symbols} first={500}>
              {(shown) =>
                shown.map((symbol) => (
                  <a key={symbol.id} class="result" href={symbolHref(project, symbol)} title={symbol.signature}>
                    <code>{"  ".repeat(symbol.depth) + symbol.name}</code>
                    <span class="muted">{symbol.kind}</span>
                  </a>
                ))
              }
            </Paged>
          </>
        )}
      </Loaded>
    </Panel>
  )
}
