import { join } from "node:path"
import { userFolder } from "../installation"
import { attempt, runProgram } from "../programs"
import type { ServiceDefinition, ServiceManager } from "./manager"

const UNIT = "cairn.service"
const systemctl = (...args: string[]): string[] => ["systemctl", "--user", ...args]

export function systemd(): ServiceManager {
  const folder = join(userFolder("XDG_CONFIG_HOME", ".config"), "systemd/user")
  return {
    name: "systemd",
    file: join(folder, UNIT),
    homebrewFile: join(folder, "homebrew.cairn.service"),
    render,
    ping: systemctl("show-environment"),
    async load() {
      for (const args of [["daemon-reload"], ["enable", UNIT], ["restart", UNIT]]) await runProgram(systemctl(...args))
    },
    unload: () => attempt(systemctl("disable", "--now", UNIT)),
    restart: () => runProgram(systemctl("restart", UNIT)),
    isRunning: async () => (await attempt(systemctl("is-active", "--quiet", UNIT))).ok,
  }
}

function render({ command, variables }: ServiceDefinition): string {
  // Variables are expanded in arguments, but not in the program's path.
  const words = command.map((word, at) => (at === 0 ? word : word.replaceAll("$", "$$$$")))
  return [
    "[Unit]",
    "Description=cairn code index",
    "",
    "[Service]",
    `ExecStart=${words.map(quote).join(" ")}`,
    ...Object.entries(variables).map(([name, value]) => `Environment=${quote(`${name}=${value}`)}`),
    // The daemon alone gets SIGTERM, so that its workers can finish what is in hand.
    "KillMode=mixed",
    "Restart=on-failure",
    "RestartSec=2",
    "",
    "[Install]",
    "WantedBy=default.target",
    "",
  ].join("\n")
}

function quote(word: string): string {
  return JSON.stringify(word).replaceAll("%", "%%")
}
