// Every role is imported on demand, so that each process pays only for its own.
const [role, ...rest] = process.argv.slice(2)

async function start(): Promise<unknown> {
  if (!Bun.isMainThread) {
    if (process.argv.at(-1) === "read-thread") return (await import("./daemon/read-thread")).runReadThread()
    return (await import("./indexer/index-thread")).runIndexThread()
  }
  if (role === "index-worker") return (await import("./indexer/worker")).runIndexWorker(rest)
  if (role === "sql-worker") return (await import("./query/sql/worker")).runSqlWorker()
  if (role === "launch" && rest[0]) return (await import("./client/launch")).runLauncher(rest[0])
  if (role === "launched" && rest[0]) return (await import("./client/launch")).runLaunched(rest[0])
  if (role === "stdio" || role === "stdio-client") {
    const options = (await import("./client/relay-flags")).plainRelayOptions(rest)
    if (options) return (await import("./client/relay")).runRelay(options)
  }
  return (await import("./cli/run")).runCli(process.argv.slice(2))
}

try {
  await start()
} catch (error) {
  console.error(`cairn: ${(await import("./platform/errors")).messageOf(error)}`)
  process.exit(2)
}

export {}
