import { existsSync, realpathSync, statSync } from "node:fs"
import { resolve } from "node:path"
import * as v from "valibot"
import { isSecretPath, SECRET } from "../indexer/secrets"
import { CairnError } from "../platform/errors"
import { isInside, readText } from "../platform/files"
import { parseProfile } from "../query/profiles/formats"
import { matchProfile, sumCalls } from "../query/profiles/match"
import type { Project } from "../store/registry"
import { findReplay, withReplay } from "../store/replays"
import { type ObservedCall, readTraces, writeTraces } from "../store/traces"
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

const MAX_PROFILE_MB = 200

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
    if (path ? content : !content && !replace)
      throw new CairnError("invalid_argument", "ingest_traces needs either `path` or `content`")
    const root = locateRoot(context, args.project)
    const request = [path, content, replace]
    const replay = (project: Project | undefined): Ingested | undefined => {
      const result = project && findReplay(readTraces<Ingested>(project).replays, key, request)
      return result && { ...result, replayed: true }
    }
    // A retry must not need the file again.
    const profile = replay(registeredProject(context, root))
      ? {}
      : { path: path && profilePath(context, root, path), content }
    const outcome = await retrieveFrom<Ingested>(context, ingestTraces, { format: args.format, ...profile }, root)
    const project = outcome.project!
    const data = await owner.enqueue(() => replay(project) ?? store(project, outcome.data, replace, key, request))
    return { ...outcome, data }
  },

  read(snapshot, { path, content }): Ingested {
    const profile = path ? readText(path) : content
    const { calls, frames, unmatched } = matchProfile(snapshot, profile === undefined ? [] : parseProfile(profile))
    const unmatchedExamples = unmatched.slice(0, 5)
    return {
      frames,
      unmatchedFrames: unmatched.length,
      unmatchedExamples,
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
  const path = existsSync(written) ? realpathSync(written) : written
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

function store(
  project: Project,
  { observed = [], ...matched }: Ingested,
  replace: boolean,
  key: string | undefined,
  request: unknown[],
): Ingested {
  const traces = readTraces<Ingested>(project)
  const kept = replace ? [] : traces.calls
  const calls = sumCalls([...kept, ...observed])
  const result = {
    ...matched,
    added: calls.length - kept.length,
    stored: calls.length,
  }
  writeTraces(project, { ...traces, calls, replays: withReplay(traces.replays, key, request, result) })
  return result
}
