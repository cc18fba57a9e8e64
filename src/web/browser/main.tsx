import { render } from "preact"
import { useEffect, useState } from "preact/hooks"
import type { ProjectSummary } from "../../tools/list-projects"
import { adoptSession, callTool } from "./api"
import { ArchitecturePage } from "./pages/architecture"
import { FilePage } from "./pages/file"
import { OverviewPage } from "./pages/overview"
import { SearchPage } from "./pages/search"
import { SymbolPage } from "./pages/symbol"
import { Empty, Loaded, useQuery } from "./query"
import { href, type Parameters, useRoute } from "./route"

const TABS = { overview: "Overview", search: "Search", architecture: "Architecture" } as const
const THEME = "cairn-theme"

function App() {
  const { page, parameters } = useRoute()
  const everyMs = page === "overview" ? 1000 : undefined
  const projects = useQuery((signal) => callTool("list_projects", {}, signal), [], { everyMs })
  const known = projects.data?.projects ?? []
  const project = parameters.project ?? known[0]?.name
  const subject = parameters.path ?? parameters.id

  useEffect(() => {
    document.title = [parameters.path, page !== "overview" && project, "cairn"].filter(Boolean).join(" · ")
    scrollTo(0, 0)
  }, [page, project, subject])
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

  return (
    <>
      <Header page={page} project={project} known={known} />
      <main>
        <Loaded query={projects}>
          {() =>
            page === "overview" || !project ? (
              <OverviewPage projects={known} onChange={projects.reload} />
            ) : (
              <ProjectPage key={`${page} ${project} ${subject}`} {...parameters} page={page} project={project} />
            )
          }
        </Loaded>
      </main>
    </>
  )
}

function ProjectPage({ page, project, q = "", id, path, line }: Parameters & { page: string; project: string }) {
  if (page === "search") return <SearchPage project={project} initial={q} />
  if (page === "architecture") return <ArchitecturePage project={project} path={path} />
  if (page === "symbol" && id) return <SymbolPage project={project} id={id} />
  if (page === "file" && path) return <FilePage project={project} path={path} line={Number(line) || undefined} />
  return <Empty>There is no such page.</Empty>
}

function Header({ page, project, known }: { page: string; project?: string; known: ProjectSummary[] }) {
  const switchTo = (name: string): void => {
    location.hash = href(page === "architecture" ? page : "search", { project: name })
  }
  return (
    <header class="top">
      <a class="brand" href={href("overview")}>
        <img src="/ui/icon.svg" alt="" width="20" height="20" />
        cairn
      </a>
      <nav>
        {Object.entries(TABS).map(([tab, title]) => (
          <a
            key={tab}
            href={href(tab as keyof typeof TABS, { project })}
            aria-current={tab === page ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      {page !== "overview" && known.length > 0 && (
        <select aria-label="Project" value={project} onChange={(event) => switchTo(event.currentTarget.value)}>
          {known.map(({ name }) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      <ThemePicker />
    </header>
  )
}

function ThemePicker() {
  const [theme, setTheme] = useState(localStorage.getItem(THEME) ?? "system")
  useEffect(() => {
    document.documentElement.dataset.theme = theme
    localStorage.setItem(THEME, theme)
  }, [theme])
  return (
    <select aria-label="Theme" value={theme} onChange={(event) => setTheme(event.currentTarget.value)}>
      <option value="system">System theme</option>
      <option value="light">Light</option>
      <option value="dark">Dark</option>
    </select>
  )
}

adoptSession()
render(<App />, document.body)
