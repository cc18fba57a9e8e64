import { childrenOf } from "../support/processes"
import { Sandbox, until } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"
import { copyInto, editor } from "./edits"
import { cpuOf, median, memoryOf, percentile, report, timed } from "./measure"

const AGENTS = 25
const CALLS = [
  ["search_code", { pattern: "retry" }],
  ["search_graph", { query: "executeOperation" }],
  ["trace_path", { symbol: "executeOperation" }],
  ["get_code_snippet", { targets: ["tryOperation"] }],
]

export async function measureAgents(mongodb) {
  await using sandbox = new Sandbox({ CAIRN_WORKER_IDLE_MS: "5000" })
  await sandbox.run(["index", mongodb])
  await using stack = new AsyncDisposableStack()
  const [pids, starts] = [[], []]
  for (let agent = 0; agent < AGENTS; agent++) {
    const started = performance.now()
    const client = stack.use(new StdioClient(sandbox, { cwd: mongodb }))
    await client.request("initialize")
    await client.request("tools/list")
    starts.push(performance.now() - started)
    for (let call = 0; call < 20; call++) await client.text(...CALLS[call % CALLS.length])
    pids.push(client.child.pid)
  }
  report("spawn to tool list", { "median ms": median(starts), "slowest ms": Math.max(...starts) })
  const own = pids.map((pid) => memoryOf(pid, "Anonymous"))
  report("a client after 20 calls", { "median private MB": median(own), "largest MB": Math.max(...own) })

  const { pid: daemon } = sandbox.daemon
  await until(() => childrenOf(daemon).length === 0)
  await Bun.sleep(15_000)
  const total = (measure) => [daemon, ...pids].reduce((sum, pid) => sum + measure(pid), 0)
  const before = total(cpuOf)
  await Bun.sleep(20_000)
  report("25 agents and daemon at rest", {
    "PSS MB": total((pid) => memoryOf(pid, "Pss")),
    "of that the daemon": memoryOf(daemon, "Pss"),
    "of that private": total((pid) => memoryOf(pid, "Anonymous")),
    "% of a core": (total(cpuOf) - before) / 200,
  })
}

/** 25 agents on a small project, each asking every 250 ms and one of them editing, while a huge tree builds. */
export async function measureFairness(mongodb, huge) {
  await using sandbox = new Sandbox()
  const [cwd, hugeCopy] = [mongodb, huge].map((tree) => copyInto(sandbox, tree))
  await sandbox.run(["index", cwd])
  await using stack = new AsyncDisposableStack()
  const clients = Array.from({ length: AGENTS }, () => stack.use(new StdioClient(sandbox, { cwd })))
  const edit = await editor(clients[0], cwd, "typescript")
  const build = sandbox.run(["index", hugeCopy])
  const [reads, edits] = [[], []]
  let failed = 0
  await Promise.all(
    clients.map(async (client, agent) => {
      for (let call = agent; Bun.peek.status(build) === "pending"; call++) {
        await Bun.sleep(250)
        if (agent === 0) edits.push(await timed(edit))
        else
          reads.push(
            await timed(() =>
              client.call(...CALLS[call % CALLS.length]).then(({ error, stale }) => (error || stale) && failed++),
            ),
          )
      }
    }),
  )
  report("questions during the build", {
    count: reads.length,
    "failed or stale": failed,
    "p50 ms": median(reads),
    "p99 ms": percentile(reads, 0.99),
  })
  report("edits during the build", { count: edits.length, "p50 ms": median(edits), "p99 ms": percentile(edits, 0.99) })
}
