import { chmodSync, lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs"
import { join } from "node:path"
import { writeFiles } from "../support/sandbox"

/** Every file and link under a folder, with its mode and content. */
export function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).sort()
  return Object.fromEntries(
    paths.flatMap((path) => {
      const stats = lstatSync(join(folder, path))
      if (stats.isDirectory()) return []
      const content = stats.isSymbolicLink()
        ? readlinkSync(join(folder, path))
        : readFileSync(join(folder, path), "latin1")
      return [[path, `${stats.mode.toString(8)} ${content}`]]
    }),
  )
}

/** Puts shell scripts in front of the sandbox's PATH. */
export function standIns(sandbox, scripts) {
  const folder = join(sandbox.dir, "stand-ins")
  for (const [name, script] of Object.entries(scripts)) {
    writeFiles(folder, { [name]: `#!/bin/sh\n${script}\n` })
    chmodSync(join(folder, name), 0o755)
  }
  sandbox.env.PATH = `${folder}:${process.env.PATH}`
}
