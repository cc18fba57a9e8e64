import { statSync } from "node:fs"
import { resolve } from "node:path"
import * as v from "valibot"
import { isSecretPath, SECRET } from "../indexer/secrets"
import { CairnError } from "../platform/errors"
import { isInside, readText } from "../platform/files"
import { resolveOnDisk } from "../platform/real-path"
import { malformedProfile, parseProfile } from "../query/profiles/formats"
import { matchProfile, sumCalls } from "../query/profiles/match"
import type { Project } from "../store/registry"
import { findReplay, withReplay } from "../store/replays"
import { noTraces, type ObservedCall, readTraces, setTracesAside, type Traces, writeTraces } from "../store/traces"
import { type Context, defineTool, flag, type Outcome, type Tool, text } from "./define"
import { locateRoot, registeredProject } from "./locate"
import { retrieveFrom } from "./retrieve"
import { lines, plural, some } from "./wording"

interface Ingested {
  frames: number
  unmatchedFrames: number
  unmatchedExamples: string[]
  /** Pairs of caller and callee: in this profile, new among them, and now stored in all. */
  calls: number
  added: number
  stored: number
  replayed?: boolean
  /** The calls themselves, on their way from the read thread to the store. */
  observed?: ObservedCall[]
}

interface Write {
  replace: boolean
  key: string | undefined
  /** What a retry must repeat. */
  request: unknown[]
}

const MAX_PROFILE_MB = 200
const EXAMPLES = 5
const EXAMPLE_LENGTH = 200

export const ingestTraces: Tool = defineTool({
  name: "ingest_traces",
  kind: "writer",
  description: "Add calls seen at run time to trace_path.",
  profile: "all",
  input: {
    path: v.optional(text(".cpuprofile or folded stacks")),
    content: v.optional(text("Or its text")),
    replace: flag("Drop earlier traces"),
    idempotency_key: v.optional(v.pipe(v.string(), v.nonEmpty())),
  },
  commands: [
    {
      name: "ingest",
      description: "Add the calls that a profile saw",
      positional: "path",
      examples: ["run.cpuprofile", "--replace stacks.folded"],
    },
  ],
  destructive: true,

  async write(owner, context, args): Promise<Outcome<Ingested>> {
    const { path, content, replace, idempotency_key: key } = args
    const isComplete = path ? !content : content || replace
    if (!isComplete) throw new CairnError("invalid_argument", "ingest_traces needs either `path` or `content`")
    const root = locateRoot(context, args.project)
    const write = { replace, key, request: [path, content, replace] }
    // A retry must not need the file again.
    const isRetry = replayOf(registeredProject(context, root), write) !== undefined
    const profile = isRetry ? {} : { path: path && profilePath(context, root, path), content }
    const outcome = await retrieveFrom<Ingested>(context, ingestTraces, { format: args.format, ...profile }, root)
    const data = await owner.enqueue(() => {
      const project = registeredProject(context, root)
      if (!project) throw new CairnError("conflict", `the index of ${root} was deleted meanwhile`, { fix: "ask again" })
      return replayOf(project, write) ?? store(project, outcome.data, write)
    })
    return { ...outcome, data }
  },

  read(snapshot, { path, content }): Ingested {
    const profile = path ? readText(path) : content
    if (path && profile === undefined) throw malformedProfile("it is binary")
    const { calls, frames, unmatched } = matchProfile(snapshot, profile === undefined ? [] : parseProfile(profile))
    return {
      frames,
      unmatchedFrames: unmatched.length,
      unmatchedExamples: unmatched.slice(0, EXAMPLES).map((label) => label.slice(0, EXAMPLE_LENGTH).toWellFormed()),
      calls: calls.length,
      added: 0,
      stored: 0,
      observed: calls,
    }
  },

  render: ({ frames, unmatchedFrames, unmatchedExamples, calls, added, stored, replayed }) =>
    lines(
      `${plural(calls, "observed call")}, ${added} new; ${stored} stored${replayed ? " (an earlier answer: nothing was written)" : ""}`,
      `${unmatchedFrames} of ${plural(frames, "frame")} matched nothing${unmatchedFrames > 0 ? `, such as ${some(unmatchedExamples)}` : ""}`,
    ),
})

function profilePath({ caller }: Context, root: string, given: string): string {
  const written = resolve(caller.folder ?? root, given)
  const path = resolveOnDisk(written)
  if (!isInside(path, root))
    throw new CairnError(
      "forbidden",
      `${given} is outside the project; move it into ${root}, or pass it as \`content\``,
    )
  if (isSecretPath(path)) throw new CairnError("forbidden", `${given} ${SECRET}, so it is not read`)
  const stats = statSync(path, { throwIfNoEntry: false })
  if (!stats?.isFile()) throw new CairnError("not_found", `there is no file ${written}`)
  if (stats.size > MAX_PROFILE_MB * 1e6)
    throw new CairnError("invalid_argument", `${given} is over ${MAX_PROFILE_MB} MB; profile a shorter run`)
  return path
}

function replayOf(project: Project | undefined, { key, request }: Write): Ingested | undefined {
  const traces = project && readTraces<Ingested>(project)
  if (!traces || traces instanceof CairnError) return undefined
  const result = findReplay(traces.replays, key, request)
  return result && { ...result, replayed: true }
}

function store(project: Project, { observed = [], ...matched }: Ingested, { replace, key, request }: Write): Ingested {
  const traces = tracesToChange(project, replace)
  // Any text that ends its lines in numbers reads as folded stacks, so this is most likely the wrong file.
  if (replace && matched.frames > 0 && observed.length === 0 && traces.calls.length > 0) {
    const problem = "the profile has no call between this project's functions, so the stored ones were kept"
    throw new CairnError("invalid_argument", problem, { fix: "`replace` alone clears them" })
  }
  const kept = replace ? [] : traces.calls
  const calls = sumCalls([...kept, ...observed])
  const result = { ...matched, added: calls.length - kept.length, stored: calls.length }
  writeTraces(project, { ...traces, calls, replays: withReplay(traces.replays, key, request, result) })
  return result
}

function tracesToChange(project: Project, replace: boolean): Traces<Ingested> {
  const traces = readTraces<Ingested>(project)
  if (!(traces instanceof CairnError)) return traces
  if (!replace || traces.code !== "index_corrupt") throw traces
  setTracesAside(project)
  return noTraces()
}
