import { defineCommand, runCommand } from "citty"
import { CairnError } from "../platform/errors"
import { isLocked } from "../platform/flock"
import { fetchLocal, probeHome } from "../platform/handshake"
import { Home } from "../platform/home"
import { ask, printAnswer, toolCommands } from "./tool-commands"

const call = defineCommand({ run: ({ args }) => printAnswer(args._[0] ?? "", JSON.parse(args._[1] ?? "{}")) })

const exportCommand = defineCommand({
  args: { project: { type: "string" } },
  async run({ args }) {
    for (let page = { last: "", snapshot: undefined, rows: [] }; page.last !== undefined; ) {
      const { text, status } = await ask("export", {
        kind: args._[0],
        project: args.project,
        after: page.last,
        snapshot: page.snapshot,
        format: "json",
      })
      if (status === 2) throw new CairnError("internal", JSON.parse(text).error.message)
      page = JSON.parse(text)
      await Bun.write(Bun.stdout, page.rows.map((row) => `${JSON.stringify(row)}\n`).join(""))
    }
  },
})

const stop = defineCommand({
  async run() {
    const home = Home.fromEnvironment()
    const probe = await probeHome(home, 2000)
    if (probe.found !== "daemon") return
    await fetchLocal(probe.daemon.port, "/api/shutdown", {
      method: "POST",
      headers: { authorization: `Bearer ${probe.daemon.token}` },
      keepalive: false,
    })
    while (isLocked(home.dir, home.lock)) await Bun.sleep(10)
  },
})

export async function runCli(rawArgs: string[]): Promise<void> {
  await runCommand(
    defineCommand({
      subCommands: { ...toolCommands, call, export: exportCommand, daemon: defineCommand({ subCommands: { stop } }) },
    }),
    { rawArgs },
  )
}
