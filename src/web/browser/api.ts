import { Header } from "../../mcp/wire"
import type { Aspects } from "../../query/architecture/architecture"
import type { PublicSymbol } from "../../query/symbols"
import type { TraceOfLines } from "../../query/trace/trace"
import type { Status } from "../../tools/index-status"
import type { ProjectSummary } from "../../tools/list-projects"
import { DASHBOARD_CLIENT, SESSION_KEY } from "../wire"

export interface Activity {
  version: string
  pid: number
  uptimeSeconds: number
  memoryBytes: number
  clients: { name: string; folder?: string; calls: number; lastSeenAt: number }[]
  calls: { at: number; tool: string; project?: string; client?: string; elapsedMs: number; error?: string }[]
}

export interface Snippet {
  file: string
  line: number
  endLine: number
  text: string
}

interface Answers {
  list_projects: { projects: ProjectSummary[] }
  index_status: Status
  index_repository: object
  delete_project: object
  search_graph: { total: number; symbols: PublicSymbol[] }
  search_code: { total: number; totalExact: boolean; matches: { file: string; line: number; text: string }[] }
  get_code_snippet: { snippets: Snippet[] }
  get_outline: { symbols?: (PublicSymbol & { depth: number })[] }
  trace_path: TraceOfLines
  get_architecture: Aspects
}

export type Answer<Tool extends keyof Answers> = Answers[Tool] & { snapshot: string; stale?: string[] }

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

/** Takes the session's key from the page that a login returns, and the spent code out of the address. */
export function adoptSession(): void {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${SESSION_KEY}"]`)
  if (meta) localStorage.setItem(SESSION_KEY, meta.content)
  meta?.remove()
  history.replaceState(null, "", `/ui${location.hash}`)
}

export function callTool<Tool extends keyof Answers>(
  tool: Tool,
  args: object,
  signal?: AbortSignal,
): Promise<Answer<Tool>> {
  return request(`/api/tools/${tool}`, { method: "POST", body: JSON.stringify(args), signal })
}

export function fetchActivity(signal: AbortSignal): Promise<Activity> {
  return request("/api/activity", { signal })
}

async function request<Body>(path: string, init: RequestInit): Promise<Body> {
  const headers = {
    "content-type": "application/json",
    [Header.client]: DASHBOARD_CLIENT,
    [SESSION_KEY]: localStorage.getItem(SESSION_KEY) ?? "",
  }
  const response = await fetch(path, { ...init, headers }).catch(() => {
    throw new ApiError("unavailable", "The daemon does not answer. Run `cairn ui` to start it again.")
  })
  const body = await response.json()
  if (response.status === 401)
    throw new ApiError("unauthorized", "You are not signed in. Run `cairn ui` for a new link.")
  if (!response.ok) throw new ApiError(body.error.code, body.error.message)
  return body
}
