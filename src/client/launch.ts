import type { ServeOptions } from "../daemon/serve"
import { CairnError, type ErrorBody, errorBody, systemCode } from "../platform/errors"
import type { Home } from "../platform/home"
import { childEnvironment, commandLine, LAUNCH_PATH } from "../platform/image"
import { settlesWithin } from "../platform/wait"
import { linesOf } from "./lines"

/*
 * A daemon starts in two steps, since some hosts kill every child of their server, detached or not: a client runs
 * `cairn launch OPTIONS`, which runs `cairn launched OPTIONS` detached, passes on its one-line report, and exits.
 * An old client may launch any later build, so these arguments and the report can only ever gain fields.
 */
interface Report {
  error?: ErrorBody
  /** The system's code for what caused the error, such as ENOSPC. */
  cause?: string
}

/** An older daemon that is finishing a build goes on answering, so a newer client does not wait for the handover. */
const HANDOVER_PATIENCE_MS = 5000

/** Returns when a healthy daemon serves the data folder: the one that this started, or one that won the race. */
export async function launchDaemon(home: Home, options: ServeOptions): Promise<void> {
  const { error, cause } = await reportOf(start("launch", JSON.stringify(options), { CAIRN_HOME: home.dir }))
  if (error) throw new CairnError(error.code, error.message, { cause: { code: cause } })
}

export async function runLauncher(json: string): Promise<void> {
  const report = reportOf(start("launched", json))
  const mayLeave = (JSON.parse(json) as ServeOptions).takeOver === "older"
  const isReported = await settlesWithin(report, mayLeave ? HANDOVER_PATIENCE_MS : Number.POSITIVE_INFINITY)
  console.log(JSON.stringify(isReported ? await report : {}))
  process.exit()
}

export async function runLaunched(json: string): Promise<void> {
  const { serve } = await import("../daemon/serve")
  const outcome = await serve(JSON.parse(json)).catch((error) => ({
    error: errorBody(error),
    cause: systemCode(error),
  }))
  console.log(JSON.stringify("error" in outcome ? outcome : {}))
  if (!("port" in outcome)) process.exit()
}

/** From the path that this process was launched by, not its own image, or an old client would revive the old build. */
function start(role: string, json: string, variables: Record<string, string> = {}): ReadableStream<Uint8Array> {
  const env = childEnvironment(variables)
  const child = Bun.spawn(commandLine(LAUNCH_PATH, [role, json]), {
    cwd: "/",
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  })
  child.unref()
  return child.stdout
}

async function reportOf(output: ReadableStream<Uint8Array>): Promise<Report> {
  for await (const line of linesOf(output)) if (line.startsWith("{")) return JSON.parse(line)
  return { error: errorBody(new CairnError("unavailable", "the daemon ended as it started; `cairn serve` shows why")) }
}
