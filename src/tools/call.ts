import { CairnError, errorBody, errorText } from "../platform/errors"
import { type Answer, presentAnswer } from "./answer"
import { parseArguments } from "./arguments"
import { inProfile, toolNamed } from "./catalog"
import type { CommonArgs, Context, Outcome, Tool } from "./define"
import { retrieve } from "./retrieve"

const MAX_SUBJECT_LENGTH = 120

/** The one way in, for every transport: check the arguments, authorize, run, present. It never throws. */
export async function callTool(context: Context, name: string, given: unknown): Promise<Answer> {
  const { host, caller } = context
  const started = performance.now()
  let subject: string | undefined
  const record = (project?: string, error?: string): void =>
    host.record?.({
      tool: name,
      project,
      subject,
      client: caller.client,
      hostName: caller.hostName,
      folder: caller.folder,
      elapsedMs: performance.now() - started,
      error,
    })
  try {
    const tool = toolNamed(name)
    const { args, ignored } = parseArguments(tool, given ?? {})
    subject = subjectOf(tool, args)
    const outcome = await run(context, tool, args)
    record(outcome.project?.name)
    return presentAnswer(tool, args, outcome, { ignored, readOnly: host.readOnly })
  } catch (error) {
    const failure = errorBody(caller.signal.aborted ? new CairnError("cancelled", "the call was cancelled") : error)
    record(undefined, failure.code)
    return { text: errorText(failure, (given as CommonArgs | undefined)?.format === "json"), error: failure }
  }
}

function subjectOf({ commands: [command] }: Tool, args: Record<string, unknown>): string | undefined {
  const given = command?.positional && args[command.positional]
  return given ? [given].flat().join(" ").slice(0, MAX_SUBJECT_LENGTH) : undefined
}

function run(context: Context, tool: Tool, args: CommonArgs): Promise<Outcome<object>> {
  const { host, caller } = context
  if (!inProfile(tool, caller.profile)) {
    throw new CairnError(
      "forbidden",
      `${tool.name} is not in the ${caller.profile} profile; start with --tool-profile ${tool.profile}`,
    )
  }
  if (tool.kind === "reader") return tool.run ? tool.run(context, args) : retrieve(context, tool, args)
  if (caller.principal.readOnly) throw new CairnError("forbidden", `${tool.name} writes, and this token is read-only`)
  if (!host.owner) {
    throw new CairnError(
      "read_only",
      `${tool.name} writes, and cairn is read-only here (${host.readOnly}); it needs a daemon: \`cairn daemon start\``,
    )
  }
  return tool.write(host.owner, context, args)
}
