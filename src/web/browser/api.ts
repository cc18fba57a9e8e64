import { Header } from "../../mcp/wire"
import type { Aspects } from "../../query/architecture/architecture"
import type { Bookmarked } from "../../query/bookmark"
import type { Impact } from "../../query/impact/impact"
import type { LinkedSource } from "../../query/linked-source"
import type { Match } from "../../query/symbol-search"
import type { PublicSymbol } from "../../query/symbols"
import type { TraceOfLines } from "../../query/trace/trace"
import type { Status } from "../../tools/index-status"
import type { ProjectSummary } from "../../tools/list-projects"
import { type ActivityReport, DASHBOARD_CLIENT, SESSION_KEY } from "../wire"

export interface Activity extends ActivityReport {
  version: string
  pid: number
  uptimeSeconds: number
  memoryBytes: number
}

interface Answers {
  list_projects: { total: number; projects: ProjectSummary[] }
  index_status: Status
  queue_rebuild: object
  delete_project: object
  search_graph: { total: number; symbols: (PublicSymbol & { match?: Match })[] }
  search_code: { total: number; totalExact: boolean; matches: { file: string; line: number; text: string }[] }
  view_source: LinkedSource
  view_symbol: Bookmarked
  get_outline: {
    total: number
    symbols?: (PublicSymbol & { depth: number })[]
    files?: { file: string; lines: number }[]
    folders?: { folder: string; files: number }[]
  }
  detect_changes: Impact & { totalAffected: number }
  trace_path: TraceOfLines
  get_architecture: Aspects
}

export type Answer<Tool extends keyof Answers> = Answers[Tool] & { snapshot: string; stale?: string[] }

/** As many rows as a tool gives at once. */
export const ALL_ROWS = 50_000

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message)
  }
}

export function hasCode(error: unknown, ...codes: string[]): error is ApiError {
  return error instanceof ApiError && codes.includes(error.code)
}

/** Takes the session's key from the page that a login returns, and the spent code out of the address. */
export function adoptSession(): void {
  const meta = document.querySelector<HTMLMetaElement>(`meta[name="${SESSION_KEY}"]`)
  if (meta) localStorage.setItem(SESSION_KEY, meta.content)
  meta?.remove()
  history.replaceState(history.state, "", `/ui${location.hash}`)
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
    throw new ApiError("no_daemon", "The daemon does not answer")
  })
  const body = await response.json()
  if (response.status === 401) throw new ApiError("unauthorized", "This browser is not signed in")
  if (!response.ok) throw new ApiError(body.error.code, body.error.message)
  return body
}
