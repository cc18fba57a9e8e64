import { homedir } from "node:os"
import { join, resolve } from "node:path"
import { CairnError } from "./errors"

export const DEFAULT_PORT = 7439

/** Where everything lives inside a data folder. */
export class Home {
  constructor(readonly dir: string) {}

  static fromEnvironment(): Home {
    return new Home(resolve(process.env.CAIRN_HOME || join(homedir(), ".cairn")))
  }

  get token(): string {
    return join(this.dir, "token")
  }
  get principals(): string {
    return join(this.dir, "principals.json")
  }
  get daemonRecord(): string {
    return join(this.dir, "daemon.json")
  }
  get lock(): string {
    return join(this.dir, "daemon.lock")
  }
  get settings(): string {
    return join(this.dir, "config.json")
  }
  get languages(): string {
    return join(this.dir, "languages.json")
  }
  get groups(): string {
    return join(this.dir, "groups.json")
  }
  get grammars(): string {
    return join(this.dir, "grammars")
  }
  get log(): string {
    return join(this.dir, "daemon.log")
  }
  get projects(): string {
    return join(this.dir, "projects")
  }
  get images(): string {
    return join(this.dir, "images")
  }
}

/** The port that `CAIRN_PORT` asks for, if it is set. */
export function requestedPort(): number | undefined {
  const text = process.env.CAIRN_PORT?.trim()
  if (!text) return undefined
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text)
  throw new CairnError("invalid_argument", `CAIRN_PORT is "${text}"; set it to a port up to 65535, or 0 for any`)
}
