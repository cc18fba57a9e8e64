import { CairnError, messageOf } from "../platform/errors"
import { childEnvironment } from "../platform/image"

export interface Finished {
  ok: boolean
  /** Its stdout, or after a failure the cause. */
  output: string
}

/** Runs a program to its end. One that cannot start has failed like any other. */
export async function attempt(command: string[], timeout = 120_000): Promise<Finished> {
  try {
    const child = Bun.spawn(command, { env: childEnvironment(), stdio: ["ignore", "pipe", "pipe"], timeout })
    const [stdout, stderr, status] = await Promise.all([textOf(child.stdout), textOf(child.stderr), child.exited])
    if (status === 0) return { ok: true, output: stdout.trim() }
    return { ok: false, output: messageOf(stderr.trim()) || `it ended with ${child.signalCode ?? `status ${status}`}` }
  } catch (error) {
    return { ok: false, output: messageOf(error) }
  }
}

export async function runProgram(command: string[], timeout?: number): Promise<string> {
  const { ok, output } = await attempt(command, timeout)
  if (!ok) throw new CairnError("unavailable", `\`${command.join(" ")}\` failed: ${output}`)
  return output
}

export function textOf(stream: ReadableStream): Promise<string> {
  return new Response(stream).text()
}
