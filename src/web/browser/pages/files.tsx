import { callTool } from "../api"
import { Crumbs } from "../crumbs"
import { counted } from "../format"
import { More, useLimit } from "../paging"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, useTitle } from "../route"

export function FilesPage({ project, path }: { project: string; path?: string }) {
  useTitle(path ? `Files in ${path}` : "Files", project)
  const [limit, raiseLimit] = useLimit("files", 200)
  // Where the tool cuts its list, a folder's own files come before those further down.
  const query = useQuery((signal) => callTool("get_outline", { project, path, limit }, signal), [limit])
  const nameOf = (inner: string): string => inner.slice(path ? path.length + 1 : 0)
  return (
    <div class="stack search">
      <Crumbs page="files" project={project} path={path} />
      <Loaded query={query} waysOn={<a href={href("files", { project })}>All files</a>}>
        {({ total, files = [], folders = [] }) => {
          const own = files.filter(({ file }) => !nameOf(file).includes("/"))
          const ownTotal = folders.reduce((rest, folder) => rest - folder.files, total)
          return (
            <Panel title="Files" aside={counted(total, "file")}>
              {files.length === 0 && <Empty>No indexed file is here.</Empty>}
              {folders.map(({ folder, files: count }) => (
                <a key={folder} class="result" href={href("files", { project, path: folder.slice(0, -1) })}>
                  <code>{nameOf(folder)}</code>
                  <span class="muted">{counted(count, "file")}</span>
                </a>
              ))}
              {own.map(({ file, lines }) => (
                <a key={file} class="result" href={fileHref(project, { file })}>
                  <code>{nameOf(file)}</code>
                  <span class="muted">{counted(lines, "line")}</span>
                </a>
              ))}
              <More shown={own.length} total={ownTotal} onMore={raiseLimit} />
            </Panel>
          )
        }}
      </Loaded>
    </div>
  )
}
