import { accessSync, constants, statSync } from "node:fs"
import { resolve } from "node:path"
import { IS_COMPILED } from "./build-info"
import { CairnError } from "./errors"

/** The program's entry module. Threads start here too, and pick their role by name. */
export const ENTRY: string = IS_COMPILED ? Bun.main : resolve(import.meta.dir, "../main.ts")

/** The path that this process was launched by. After an upgrade it leads to the new build, unlike the running image. */
export const LAUNCH_PATH: string = findLaunchPath()

function findLaunchPath(): string {
  if (!IS_COMPILED) return process.execPath
  // An npm upgrade deletes the compiled binary, and only the package's launcher builds it again.
  if (process.env.CAIRN_LAUNCHER) return process.env.CAIRN_LAUNCHER
  const named = process.argv0.includes("/") ? resolve(process.argv0) : Bun.which(process.argv0)
  // A launcher can pass any argv[0], so it counts only if it leads to this image.
  return named && isSameFile(named, process.execPath) ? named : process.execPath
}

export function isSameFile(one: string, other: string): boolean {
  const [first, second] = [one, other].map((path) => statSync(path, { throwIfNoEntry: false }))
  return first !== undefined && first.ino === second?.ino && first.dev === second.dev
}

/** The command line that runs cairn from `executable`. */
export function commandLine(executable: string, args: string[]): string[] {
  try {
    accessSync(executable, constants.X_OK)
    if (!statSync(executable).isFile()) throw new Error("not a file")
  } catch {
    throw new CairnError("unavailable", `${executable} is not an executable file; install cairn again`)
  }
  return IS_COMPILED ? [executable, ...args] : [executable, ENTRY, ...args]
}

/** The environment for a child, without the variables that make a Bun binary run other code. */
export function childEnvironment(extra: Record<string, string> = {}): Record<string, string | undefined> {
  const { BUN_BE_BUN: _asBun, BUN_OPTIONS: _options, ...inherited } = process.env
  return { ...inherited, ...extra }
}
