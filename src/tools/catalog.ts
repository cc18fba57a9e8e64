import { closest } from "fastest-levenshtein"
import { CairnError } from "../platform/errors"
import { queueRebuild, viewSource, viewSymbol } from "./dashboard"
import type { Tool } from "./define"
import { deleteProject } from "./delete-project"
import { detectChanges } from "./detect-changes"
import { explore } from "./explore"
import { exportRows } from "./export"
import { getArchitecture } from "./get-architecture"
import { getCodeSnippet } from "./get-code-snippet"
import { getOutline } from "./get-outline"
import { crossing } from "./groups/crossing"
import { PROFILES, type Profile } from "./host"
import { indexRepository } from "./index-repository"
import { indexStatus } from "./index-status"
import { ingestTraces } from "./ingest-traces"
import { inspect } from "./inspect"
import { listProjects } from "./list-projects"
import { manageAdr } from "./manage-adr"
import { queryGraph } from "./query-graph"
import { searchCode } from "./search-code"
import { searchGraph } from "./search-graph"
import { tracePath } from "./trace-path"

export const TOOLS: Tool[] = [
  explore,
  searchCode,
  searchGraph,
  getCodeSnippet,
  getOutline,
  tracePath,
  indexStatus,
  listProjects,
  detectChanges,
  getArchitecture,
  queryGraph,
  indexRepository,
  deleteProject,
  manageAdr,
  ingestTraces,
  exportRows,
  inspect,
  viewSource,
  viewSymbol,
  queueRebuild,
  crossing,
]

export function toolNamed(name: string): Tool {
  const tool = TOOLS.find((candidate) => candidate.name === name)
  if (tool) return tool
  const names = TOOLS.filter(({ unlisted }) => !unlisted).map((candidate) => candidate.name)
  throw new CairnError(
    "invalid_argument",
    `there is no tool ${JSON.stringify(name)}; did you mean ${closest(name, names)}?`,
  )
}

export function inProfile(tool: Tool, profile: Profile): boolean {
  return PROFILES.indexOf(tool.profile) <= PROFILES.indexOf(profile)
}
