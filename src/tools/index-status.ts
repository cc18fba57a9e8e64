import { lstatSync } from "node:fs"
import { join } from "node:path"
import * as v from "valibot"
import { Discovery } from "../indexer/discover"
import { isInside } from "../platform/files"
import { foldersUp } from "../platform/paths"
import type { Settings } from "../platform/settings"
import { projectPath } from "../query/files"
import type { Counts } from "../store/counts"
import { countIndex } from "../store/counts"
import { databaseBytes } from "../store/database"
import { fileAt, filesUnder, incompleteFiles } from "../store/files"
import { FileState, labelOf } from "../store/model"
import { indexPath, readPointer, wasIndexed } from "../store/registry"
import type { Snapshot } from "../store/snapshot"
import { tracesProblem } from "../store/traces"
import { type CommonArgs, defineTool, type Outcome, paging, type Tool, text } from "./define"
import type { LiveState } from "./host"
import { locateRoot, registeredProject } from "./locate"
import { retrieveFrom } from "./retrieve"
import { describeProgress, lines, megabytes, plural } from "./wording"

interface PathStatus {
  path: string
  indexed: boolean
  reason?: string
}

export interface Status {
  state: "ready" | "building" | "not_indexed"
  root: string
  watch?: LiveState
  counts?: Counts
  indexBytes?: number
  updatedAt?: string
  path?: PathStatus
  /** What else keeps answers from being whole. */
  warnings?: string[]
  /** How many files are skipped, unparsed or partly parsed. */
  total: number
  skipped: { file: string; state: string; reason: string }[]
}

/** What `run` adds for `read`. Asking git and the ignore files may be slow, so it is done in the read thread. */
interface DiscoveryRules {
  settings: Settings
  dataFolder: string
}

const OUTCOMES: Record<string, string> = { skipped: "skipped", unparsed: "searchable only", partial: "partly parsed" }

export const indexStatus: Tool = defineTool({
  name: "index_status",
  kind: "reader",
  description: "Index state, counts, and skipped files with reasons.",
  profile: "scout",
  input: {
    path: v.optional(text("Is it indexed, and if not why")),
    /** Reports on the index as it is, without waking a project that is not being watched. */
    passive: v.optional(v.boolean(), false),
    ...paging(30),
  },
  unlistedArguments: ["passive"],
  commands: [],
  worksOnText: true,
  list: ["skipped"],

  async run(context, args): Promise<Outcome<Status>> {
    const { host, caller } = context
    const root = locateRoot(context, args.project)
    const project = registeredProject(context, root)
    const canAnswer = host.owner && !args.passive ? wasIndexed : readPointer
    if (!project || !canAnswer(project)) {
      const watch = project && host.liveState(project)
      return {
        project,
        data: { state: watch?.building ? "building" : "not_indexed", root, watch, total: 0, skipped: [] },
      }
    }
    const asked: CommonArgs & { rules: DiscoveryRules } = {
      ...args,
      rules: { settings: host.settings, dataFolder: host.home.dir },
    }
    const request = { tool: indexStatus.name, project, args: asked, unwatched: false }
    const outcome = args.passive
      ? ((await host.read(request, caller)) as Outcome<Status>)
      : await retrieveFrom<Status>(context, indexStatus, asked, root)
    const watch = host.liveState(project)
    return { ...outcome, data: { ...outcome.data, state: watch?.building ? "building" : outcome.data.state, watch } }
  },

  read(snapshot, args): Status {
    const { path: given, offset, limit, rules } = args as typeof args & { rules: DiscoveryRules }
    const path = given === undefined ? undefined : projectPath(snapshot, given)
    const incomplete = incompleteFiles(snapshot).filter((file) => isInside(file.path, path ?? ""))
    return {
      state: snapshot.hasGraph ? "ready" : "building",
      root: snapshot.project.root,
      counts: countIndex(snapshot),
      indexBytes: databaseBytes(indexPath(snapshot.project, snapshot.build)),
      updatedAt: new Date(snapshot.details.createdAt).toISOString(),
      path: path === undefined ? undefined : pathStatus(snapshot, path, rules),
      warnings: warningsOf(snapshot),
      total: incomplete.length,
      skipped: incomplete
        .slice(offset, offset + limit)
        .map(({ path: file, state, reason }) => ({ file, state: labelOf(FileState, state), reason })),
    }
  },

  isEmpty: ({ state, path }) => state === "not_indexed" || path?.indexed === false,

  render: ({ state, root, watch, counts, indexBytes = 0, path, warnings, total, skipped }) =>
    lines(
      path && pathLine(path),
      stateLine(root, state, watch),
      watch?.notPulled && `Built here, since ${watch.notPulled}`,
      watch?.failure && `Last failure: ${watch.failure}`,
      warnings,
      counts && [...countLines(counts, indexBytes), `Freshness: ${freshnessOf(watch)}`],
      total > 0 && `${plural(total, "file")} not fully indexed:`,
      skipped.map(({ file, state: outcome, reason }) => `  ${file}: ${OUTCOMES[outcome]}, ${reason}`),
    ),
})

function pathLine({ path, indexed, reason }: PathStatus): string {
  const verdict = `${path || "."} is ${indexed ? "indexed" : "not indexed"}`
  return reason ? `${verdict}: ${reason}` : verdict
}

function stateLine(root: string, state: Status["state"], watch: LiveState | undefined): string {
  if (state === "not_indexed")
    return `${root} is not indexed; the first question about it, or \`cairn index\`, does that`
  return watch?.building ? `${root}: ${state} (${describeProgress(watch.building)})` : `${root}: ${state}`
}

function countLines({ files, symbols, edges, calls }: Counts, indexBytes: number): string[] {
  const sizes = [plural(files, "file"), plural(symbols, "symbol"), plural(edges, "edge")]
  const byConfidence = Object.entries(calls).map(([confidence, count]) => `${count} ${confidence}`)
  return [`${sizes.join(", ")}; ${megabytes(indexBytes)}`, `Calls: ${byConfidence.join(", ")}`]
}

function freshnessOf(watch: LiveState | undefined): string {
  if (!watch) return "not being watched"
  return watch.reason ? `${watch.mode} (${watch.reason})` : watch.mode
}

function pathStatus(snapshot: Snapshot, path: string, rules: DiscoveryRules): PathStatus {
  for (const candidate of foldersUp(path)) {
    const file = fileAt(snapshot, candidate)
    if (!file || (candidate !== path && file.state !== FileState.skipped)) continue
    return {
      path,
      indexed: file.state !== FileState.skipped,
      reason: candidate === path ? (file.reason ?? undefined) : `${candidate} is ${file.reason}`,
    }
  }
  if (filesUnder(snapshot, path).some(({ state }) => state !== FileState.skipped)) return { path, indexed: true }
  return { path, indexed: false, reason: reasonOnDisk(rules, snapshot.project.root, path) }
}

function warningsOf({ project }: Snapshot): string[] | undefined {
  const problem = tracesProblem(project)
  return problem && [problem.message]
}

/** Ignored files are not in the index at all, so the ignore files are asked. */
function reasonOnDisk({ settings, dataFolder }: DiscoveryRules, root: string, path: string): string {
  const ignoredBy = new Discovery(root, settings, dataFolder).ignoredBy(path)
  if (ignoredBy) return `ignored by ${ignoredBy}; a \`!\` line in .cairnignore includes it again`
  try {
    return lstatSync(join(root, path)).isDirectory() ? "it holds no indexed file" : "it is not in this snapshot"
  } catch {
    return "there is no such file"
  }
}
