import { homedir } from "node:os"
import { join } from "node:path"
import { attempt, runProgram } from "../programs"
import type { ServiceDefinition, ServiceManager } from "./manager"

const LABEL = "local.cairn"
const UNLOAD_WAIT_MS = 30_000

export function launchd(): ServiceManager {
  const folder = join(homedir(), "Library/LaunchAgents")
  const file = join(folder, `${LABEL}.plist`)
  const domain = `gui/${process.getuid?.()}`
  const service = `${domain}/${LABEL}`
  const describe = () => attempt(["launchctl", "print", service])
  const unload = async (): Promise<void> => {
    await attempt(["launchctl", "bootout", service])
    // It can return before the service is gone, and until then a new one is refused.
    const deadline = Date.now() + UNLOAD_WAIT_MS
    while (Date.now() < deadline && (await describe()).ok) await Bun.sleep(100)
  }
  return {
    name: "launchd",
    file,
    homebrewFile: join(folder, "homebrew.mxcl.cairn.plist"),
    render,
    ping: ["launchctl", "print", domain],
    async load() {
      await unload()
      await runProgram(["launchctl", "enable", service])
      await runProgram(["launchctl", "bootstrap", domain, file])
    },
    unload,
    restart: () => runProgram(["launchctl", "kickstart", "-k", service]),
    isRunning: async () => /^\s*state = running$/m.test((await describe()).output),
  }
}

function render({ command, variables }: ServiceDefinition): string {
  const plist = {
    Label: LABEL,
    ProgramArguments: command,
    EnvironmentVariables: variables,
    RunAtLoad: true,
    KeepAlive: { SuccessfulExit: false },
  }
  return ['<?xml version="1.0" encoding="UTF-8"?>', '<plist version="1.0">', ...element(plist), "</plist>", ""].join(
    "\n",
  )
}

function element(value: unknown): string[] {
  if (typeof value === "boolean") return [`<${value}/>`]
  if (typeof value === "string") return [`<string>${Bun.escapeHTML(value)}</string>`]
  const [tag, lines] = Array.isArray(value)
    ? ["array", value.flatMap(element)]
    : ["dict", Object.entries(value as object).flatMap(([key, member]) => [`<key>${key}</key>`, ...element(member)])]
  return [`<${tag}>`, ...lines.map((line) => `  ${line}`), `</${tag}>`]
}
