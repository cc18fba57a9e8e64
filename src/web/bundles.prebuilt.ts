import { join } from "node:path"

export default { script: bundle("main.tsx"), style: bundle("style.css") }

/** Runs at build time. It starts a process, since the bundler cannot be entered from within a plugin. */
function bundle(entry: string): string {
  const built = Bun.spawnSync([process.execPath, "build", "--minify", "--production", entry], {
    cwd: join(import.meta.dir, "browser"),
  })
  if (!built.success) throw new Error(`the dashboard's ${entry} does not build: ${built.stderr}`)
  return built.stdout.toString()
}
