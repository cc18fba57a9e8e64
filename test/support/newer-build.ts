import { existsSync, statSync } from "node:fs"
import { join } from "node:path"
import { BINARY, ROOT } from "./sandbox"

export const NEWER_VERSION = "99.0.0"

/** The same source as `dist/cairn`, stamped as a later version. It is built once for each `dist/cairn`. */
export async function newerBuild() {
  const path = join(ROOT, "dist/test/cairn-newer")
  if (!existsSync(path) || statSync(path).mtimeMs < statSync(BINARY).mtimeMs) {
    await Bun.$`${process.execPath} build.ts --outfile ${path}`
      .cwd(ROOT)
      .env({ ...process.env, CAIRN_BUILD_VERSION: NEWER_VERSION })
      .quiet()
  }
  return path
}
