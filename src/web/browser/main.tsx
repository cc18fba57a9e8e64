import { render } from "preact"
import { useEffect, useLayoutEffect } from "preact/hooks"
import { ALL_ROWS, adoptSession, callTool } from "./api"
import { Problem } from "./failure"
import { Header } from "./header"
import { ArchitecturePage } from "./pages/architecture"
import { ChangesPage } from "./pages/changes"
import { FilePage } from "./pages/file"
import { FilesPage } from "./pages/files"
import { OverviewPage } from "./pages/overview"
import { RoutesPage } from "./pages/routes"
import { SearchPage } from "./pages/search"
import { SymbolPage } from "./pages/symbol"
import { Loaded, useQuery } from "./query"
import { href, type Parameters, useRoute, useTitle } from "./route"
import { Silence } from "./silence"

function App() {
  const { page, parameters, visit } = useRoute()
  const everyMs = page === "overview" ? 1000 : undefined
  const projects = useQuery((signal) => callTool("list_projects", { limit: ALL_ROWS }, signal), [parameters.project], {
    everyMs,
  })
  const known = projects.data?.projects ?? []
  const project = parameters.project ?? known[0]?.name
  // Going to another line of a file keeps its page.
  const key = page === "file" ? `${project} ${parameters.path}` : visit

  useLayoutEffect(() => scrollTo(0, 0), [key])
  useEffect(() => {
    const searchOnSlash = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return
      event.preventDefault()
      if (page === "search") document.querySelector("input")?.focus()
      else location.hash = href("search", { project })
    }
    addEventListener("keydown", searchOnSlash)
    return () => removeEventListener("keydown", searchOnSlash)
  }, [page, project])

  const content = () => {
    if (page === "overview" || !project) return <OverviewPage projects={known} onChange={projects.reload} />
    const isKnown = known.some(({ name, root }) => project === name || project === root)
    if (!isKnown) return projects.loading ? null : <Nowhere text={`No project is named ${project}.`} />
    return <ProjectPage key={key} {...parameters} page={page} project={project} />
  }
  return (
    <>
      <Header page={page} project={project} known={known} />
      <Silence />
      <main>
        <Loaded query={projects}>{content}</Loaded>
      </main>
    </>
  )
}

function ProjectPage({ page, project, ...parameters }: Parameters & { page: string; project: string }) {
  const { q = "", id, name, signature, path, line, base } = parameters
  if (page === "search") return <SearchPage project={project} initial={q} />
  if (page === "files") return <FilesPage project={project} path={path} />
  if (page === "architecture") return <ArchitecturePage project={project} path={path} />
  if (page === "routes") return <RoutesPage project={project} />
  if (page === "changes") return <ChangesPage project={project} base={base} />
  if (page === "symbol" && id) return <SymbolPage project={project} bookmark={{ id, path, name, signature }} />
  if (page === "file" && path) return <FilePage project={project} path={path} line={Number(line) || undefined} />
  return <Nowhere text="There is no such page." />
}

function Nowhere({ text }: { text: string }) {
  useTitle("Not found")
  return (
    <Problem text={text}>
      <a href={href("overview")}>See all projects</a>
    </Problem>
  )
}

adoptSession()
render(<App />, document.body)
