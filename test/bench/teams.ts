import { appendFileSync, cpSync } from "node:fs"
import { join } from "node:path"
import { Sandbox } from "../support/sandbox"
import { median, report, timed } from "./measure"
import { drawing } from "./queries"

const CHANGED_FILES = 20
const MEMBERS = 20

/** A first answer from a pushed index against one from a cold build, and a search in a group against one project. */
export async function measureTeams(tree) {
  await using ci = new Sandbox({ CAIRN_BUILD_WAIT_MS: "3600000" })
  const origin = join(ci.dir, "origin")
  cpSync(tree, origin, { recursive: true })
  ci.repository({}, "origin")
  const paths = ci.git(origin, "ls-files").split("\n")
  const question = (project) => ({ project, symbol: "ListenAndServe" })
  const coldMs = await timed(() => ci.call("trace_path", question(origin)))
  const env = { CAIRN_SHARE_URL: `file://${ci.dir}/store` }
  const push = ci.spawn(["share", "push", origin, "--json"], { env, stderr: "ignore" })
  const pushMs = await timed(() => push.exited)
  const { bytes } = await push.stdout.json()
  report("push", { s: pushMs / 1000, MB: bytes / 1e6, "peak MB": push.resourceUsage().maxRSS / 1e6 })

  await using laptop = new Sandbox({ ...env, CAIRN_BUILD_WAIT_MS: "3600000" })
  laptop.git(laptop.dir, "clone", origin, "clone")
  const clone = join(laptop.dir, "clone")
  const code = paths.filter((path) => path.endsWith(".go"))
  for (let at = 0; at < CHANGED_FILES; at++) {
    appendFileSync(join(clone, code[Math.floor((at * code.length) / CHANGED_FILES)]), `\nfunc added${at}() {}\n`)
  }
  const pulledMs = await timed(async () => {
    const { notPulled, error } = await laptop.call("trace_path", question(clone))
    if (notPulled || error) throw new Error(notPulled ?? error.message)
  })
  report("first answer", { "cold s": coldMs / 1000, "pulled s": pulledMs / 1000, share: pulledMs / coldMs })
  await measureGroup(ci, origin, paths)
}

async function measureGroup(sandbox, whole, paths) {
  const roots = Array.from({ length: MEMBERS }, (_, at) => join(sandbox.dir, `member${at}`))
  for (const [at, path] of paths.entries())
    cpSync(join(whole, path), join(roots[Math.floor((at * MEMBERS) / paths.length)], path))
  await sandbox.run(["group", "set", "all", ...roots])
  for (const project of roots) await sandbox.api("index_repository", { project })
  const draw = drawing(whole)
  const times = { [whole]: [], all: [] }
  for (const pattern of draw.distinct(draw.identifier, 200)) {
    for (const project of [whole, "all"])
      times[project].push(await timed(() => sandbox.api("search_code", { project, pattern })))
  }
  const [one, group] = Object.values(times).map((all) => median(all.slice(100)))
  report(`search in ${MEMBERS} projects`, { ms: group, "in one": one, ratio: group / one })
}
