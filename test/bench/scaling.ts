import { cpSync } from "node:fs"
import { join } from "node:path"
import { Sandbox } from "../support/sandbox"
import { report } from "./measure"

/** Builds one copy of a tree, then ten copies as one project. */
export async function measureScaling(tree) {
  await using sandbox = new Sandbox()
  const costs = []
  for (const copies of [1, 10]) {
    const project = join(sandbox.dir, `times-${copies}`)
    for (let copy = 0; copy < copies; copy++) cpSync(tree, join(project, `copy${copy}`), { recursive: true })
    costs.push((await sandbox.call("index_repository", { project })).cost)
  }
  const growth = (field) => costs[1][field] / costs[0][field]
  report("at ten times the files", { time: growth("elapsedMs"), memory: growth("peakMemoryBytes") })
}
