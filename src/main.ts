// Every role is imported on demand, so that each process pays only for its own.
const [role, ...rest] = process.argv.slice(2)

async function start(): Promise<unknown> {
  if (!Bun.isMainThread) {
    if (process.argv.at(-1) === "read-thread") return (await import("./daemon/read-thread")).runReadThread()
    return (await import("./indexer/index-thread")).runIndexThread()
  }
  if (role === "index-worker") return (await import("./indexer/worker")).runIndexWorker(rest)
  if (role === "sql-worker") return (await import("./query/sql/worker")).runSqlWorker()
  if (role === "serve") return (await import("./daemon/serve")).serve({ onDemand: false })
  if (role === "stdio") return (await import("./client/relay")).runRelay("all")
  return (await import("./cli/run")).runCli(process.argv.slice(2))
}

try {
  await start()
} catch (error) {
  console.error(`cairn: ${(await import("./platform/errors")).messageOf(error)}`)
  process.exit(2)
}

export {}
