import { useEffect, useState } from "preact/hooks"
import type { ProjectSummary } from "../../tools/list-projects"
import { href } from "./route"

const TABS = {
  overview: "Overview",
  search: "Search",
  files: "Files",
  architecture: "Architecture",
  routes: "Routes",
  changes: "Changes",
} as const
const THEME = "cairn-theme"

function isTab(page: string): page is keyof typeof TABS {
  return Object.hasOwn(TABS, page)
}

export function Header({ page, project, known }: { page: string; project?: string; known: ProjectSummary[] }) {
  const switchTo = (name: string): void => {
    location.hash = href(isTab(page) ? page : "search", { project: name })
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
