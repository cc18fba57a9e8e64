import { CairnError, fromErrorBody, messageOf } from "../../platform/errors"
import { childEnvironment, commandLine } from "../../platform/image"
import { settlesWithin } from "../../platform/wait"
import type { Table } from "../../store/user-query"
import type { SqlReply, SqlRequest } from "./worker"

/** Runs a query in a process of its own, which is the only way to stop one that is stuck. */
export async function selectInChild(
  image: string,
  request: Omit<SqlRequest, "parent">,
  timeoutMs: number,
  signal: AbortSignal,
): Promise<Table> {
  const child = spawnWorker(image, { ...request, parent: process.pid })
  try {
    const output = new Response(child.stdout).text()
    if (!(await settlesWithin(output, timeoutMs, signal)))
      throw new CairnError("timeout", `the query took over ${timeoutMs} ms; narrow it, or join on ids`)
    if ((await output) === "")
      throw new CairnError("unavailable", `the query's process ended with status ${await child.exited}; ask again`)
    const reply: SqlReply = JSON.parse(await output)
    if ("error" in reply) throw fromErrorBody(reply.error)
    return reply
  } finally {
    child.kill("SIGKILL")
    await child.exited
  }
}

function spawnWorker(image: string, request: SqlRequest): Bun.Subprocess<Buffer, "pipe", "ignore"> {
  try {
    return Bun.spawn(commandLine(image, ["sql-worker"]), {
      argv0: "cairn",
      cwd: "/",
      env: childEnvironment(),
      stdio: [Buffer.from(JSON.stringify(request)), "pipe", "ignore"],
    })
  } catch (error) {
    throw new CairnError("unavailable", `SQL needs a child process, and none can start here (${messageOf(error)})`)
  }
}
