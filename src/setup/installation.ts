import { homedir } from "node:os"
import { dirname, join, resolve } from "node:path"
import { IS_COMPILED } from "../platform/build-info"
import { Home, requestedPort } from "../platform/home"
import { ENTRY, LAUNCH_PATH } from "../platform/image"

/** How this cairn came to be here. */
export interface Installation {
  /** What starts cairn, now and after an upgrade. */
  command: string[]
  /** Set where something other than cairn owns the program's files. */
  manager?: { name: string; update: string; remove: string }
}

const HOMEBREW = { name: "Homebrew", update: "brew upgrade cairn", remove: "brew uninstall cairn" }
const NPM = {
  name: "npm",
  update: "npm install -g SOURCE, with the tarball or git URL that you installed from",
  remove: "npm uninstall -g @cairn-index/cairn",
}
const CHECKOUT = { name: "git", update: "git pull", remove: "rm -r on the checkout" }

/** The running program's file. Linux marks the name of one that an update has just replaced. */
export const BINARY: string = process.execPath.replace(/ \(deleted\)$/, "")
/** What `self-update --rollback` goes back to. */
export const PREVIOUS: string = join(dirname(BINARY), ".cairn-previous")
/** install.sh leaves it, to say that the binary is cairn's to remove. */
export const RECEIPT: string = join(dirname(BINARY), ".cairn-receipt")

export function installation(): Installation {
  if (!IS_COMPILED) return { command: [process.execPath, ENTRY], manager: CHECKOUT }
  if (process.env.CAIRN_LAUNCHER) return { command: [process.env.CAIRN_LAUNCHER], manager: NPM }
  if (BINARY.includes("/node_modules/")) return { command: [BINARY], manager: NPM }
  // An upgrade deletes the versioned folder, and repoints `opt`.
  const prefix = BINARY.match(/^(.*)\/Cellar\/cairn\/[^/]+\/bin\/cairn$/)?.[1]
  return prefix ? { command: [`${prefix}/opt/cairn/bin/cairn`], manager: HOMEBREW } : { command: [LAUNCH_PATH] }
}

/** What points cairn at this user's daemon. Some hosts and all service managers drop the shell's variables. */
export function locatingVariables(): Record<string, string> {
  const port = requestedPort()
  return {
    ...(process.env.CAIRN_HOME && { CAIRN_HOME: Home.fromEnvironment().dir }),
    ...(port !== undefined && { CAIRN_PORT: String(port) }),
  }
}

/** The folder that a variable names, or else this one in the user's home. */
export function userFolder(variable: string, fallback: string): string {
  return resolve(process.env[variable] || join(homedir(), fallback))
}
