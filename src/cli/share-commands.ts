import { existsSync, realpathSync } from "node:fs"
import { resolve } from "node:path"
import { postAsOwner } from "../client/owner-request"
import type { Progress } from "../indexer/pipeline"
import { addressOf } from "../indexer/share/address"
import type { Pulled } from "../indexer/share/pull"
import type { TeamStore } from "../indexer/share/team-store"
import { CairnError } from "../platform/errors"
import { enclosingWorktree } from "../platform/git"
import { Home } from "../platform/home"
import { loadSettings } from "../platform/settings"
import { settlesWithin } from "../platform/wait"
import type { ProjectSummary } from "../tools/list-projects"
import { describeProgress, megabytes, plural } from "../tools/wording"
import { askJson } from "./ask"
import { type Commands, command, JSON_FLAG } from "./command"
import { isTerminal, printEither, writeAside } from "./output"
import { ProgressBar } from "./progress-bar"

const PATH = {
  path: { type: "positional", required: false, description: "A folder of the repository; by default this one" },
} as const
const POLL_MS = 200

async function openStore(): Promise<TeamStore> {
  const settings = loadSettings(Home.fromEnvironment())
  return new (await import("../indexer/share/team-store")).TeamStore(addressOf(settings), settings)
}

function rootOf(path = "."): string {
  const root = enclosingWorktree(resolve(path))
  if (root && existsSync(path)) return realpathSync(root)
  throw new CairnError(
    "invalid_argument",
    `${resolve(path)} is not in a git repository, and indexes are shared by commit`,
  )
}

/** A bar on a terminal, and in a log, a line for each phase. */
function progressReporter(bar: ProgressBar): (progress: Progress) => void {
  let phase = ""
  return (progress) => {
    if (isTerminal("stderr"))
      bar.draw(progress.total > 0 ? progress.done / progress.total : 0, describeProgress(progress))
    else if (progress.phase !== phase) writeAside(`${progress.phase}\n`)
    phase = progress.phase
  }
}

const push = command({
  meta: { description: "Publish the index of the current commit: its committed files and nothing else" },
  args: { ...PATH, ...JSON_FLAG },
  async run({ args }) {
    const home = Home.fromEnvironment()
    const store = await openStore()
    using bar = new ProgressBar()
    for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(2)) // which removes its scratch files
    const request = {
      root: rootOf(args.path),
      home,
      settings: loadSettings(home),
      store,
      report: progressReporter(bar),
    }
    const { commit, packedBytes: bytes } = await (await import("../indexer/share/push")).push(request)
    bar[Symbol.dispose]()
    printEither(args.json, { commit, bytes }, `Pushed ${commit.slice(0, 12)} to ${store.url}, ${megabytes(bytes)}`)
  },
})

const pull = command({
  meta: { description: "Start from the index of the nearest pushed commit, and parse only the difference" },
  args: { ...PATH, ...JSON_FLAG },
  async run({ args }) {
    const root = rootOf(args.path)
    const pulling = postAsOwner<Pulled>("/api/pull", { root, address: addressOf(loadSettings(Home.fromEnvironment())) })
    if (isTerminal("stderr")) await showBuild(root, pulling)
    const { commit, parsedFiles } = await pulling
    printEither(
      args.json,
      { commit, parsedFiles },
      `Pulled ${commit.slice(0, 12)}, and parsed ${plural(parsedFiles, "file")}`,
    )
  },
})

async function showBuild(root: string, done: Promise<unknown>): Promise<void> {
  using bar = new ProgressBar()
  const report = progressReporter(bar)
  while (!(await settlesWithin(done, POLL_MS))) {
    const { projects } = await askJson<{ projects: ProjectSummary[] }>("list_projects", {})
    const building = projects.find((project) => project.root === root)?.watch?.building
    if (building) report(building)
  }
}

const list = command({
  meta: { description: "List the pushed indexes, newest first" },
  args: JSON_FLAG,
  async run({ args }) {
    const store = await openStore()
    const objects = await store.objects()
    const sizes = new Map(objects.map(({ key, bytes }) => [key.replace(/-\w{64}\.db\.zst$/, ""), bytes]))
    const { pushedAmong } = await import("../indexer/share/team-store")
    const indexes = pushedAmong(objects).map(({ recipe, commit, pushedAt }) => ({
      commit,
      pushedAt: new Date(pushedAt).toISOString(),
      bytes: sizes.get(`${recipe}/${commit}`) ?? 0,
      usable: recipe === store.recipe,
    }))
    const rows = indexes.map(
      ({ commit, pushedAt, bytes, usable }) =>
        `${commit} ${pushedAt} ${megabytes(bytes)}${usable ? "" : ", of another build or other settings"}`,
    )
    printEither(
      args.json,
      { indexes },
      [`${plural(indexes.length, "index", "indexes")} in ${store.url}`, ...rows].join("\n"),
    )
  },
})

const prune = command({
  meta: { description: "Remove all but the newest indexes, and what failed pushes left over a day ago" },
  args: { keep: { type: "string", default: "20", description: "How many to keep" }, ...JSON_FLAG },
  async run({ args }) {
    if (!/^\d+$/.test(args.keep))
      throw new CairnError("invalid_argument", `--keep must be a whole number, not "${args.keep}"`)
    const pruned = await (await import("../indexer/share/prune")).prune(await openStore(), Number(args.keep))
    const removed = plural(pruned.removed.length, "index", "indexes")
    printEither(args.json, pruned, `Removed ${removed}, ${megabytes(pruned.bytes)}; kept ${pruned.kept}`)
  },
})

const share = command({
  meta: {
    description: "Share indexes through the team's store, which the shareUrl setting names",
    examples: ["push", "pull", "prune --keep 10"],
  },
  default: "list",
  subCommands: { push, pull, list, prune },
})

export const shareCommands: Commands = { share }
