// Publishes the index of a commit. It is made in a scratch folder that holds the commit's files and nothing else,
// starting from the project's own index where there is one, so that only what is not committed is parsed again.
import { createReadStream, createWriteStream, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { pipeline } from "node:stream/promises"
import { createZstdCompress } from "node:zlib"
import { CairnError } from "../../platform/errors"
import { headCommit } from "../../platform/git"
import type { Home } from "../../platform/home"
import type { Settings } from "../../platform/settings"
import { writePortableCopy } from "../../store/portable"
import { indexPath, knownProjects, type Project } from "../../store/registry"
import { Discovery } from "../discover"
import { buildIndex } from "../full-build"
import type { IndexContext, Progress } from "../pipeline"
import { newBuildId } from "../publish"
import { isSecretPath } from "../secrets"
import { seedFrom } from "../seed"
import { ThreadPool } from "../thread-pool"
import { writeCommittedTree } from "./committed-tree"
import type { Manifest, TeamStore } from "./team-store"

export interface Push {
  root: string
  home: Home
  settings: Settings
  store: TeamStore
  report(progress: Progress): void
}

export async function push(request: Push): Promise<Manifest> {
  const { root, store, report } = request
  const commit = commitOf(root)
  await store.objects(store.recipe) // a store that is away fails before the work, not after it
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "cairn-push-")))
  const cleanUp = (): void => rmSync(scratch, { recursive: true, force: true })
  process.once("exit", cleanUp)
  try {
    const portable = join(scratch, "portable.db")
    writePortableCopy(await indexOfCommit(request, commit, scratch), portable, commit)
    const packed = await pack(portable)
    const manifest: Manifest = { version: 1, commit, ...packed.checks, indexBytes: statSync(portable).size }
    await store.publish(manifest, Bun.file(packed.path), (done) =>
      report({ phase: "uploading", done, total: manifest.packedBytes }),
    )
    return manifest
  } finally {
    cleanUp()
  }
}

export function commitOf(root: string): string {
  const commit = headCommit(root)
  if (commit) return commit
  throw new CairnError(
    "invalid_argument",
    `${root} is no git repository with a commit, and indexes are shared by commit`,
  )
}

/** Returns the path of its file. */
async function indexOfCommit({ root, home, settings, report }: Push, commit: string, scratch: string): Promise<string> {
  const project: Project = { name: commit.slice(0, 12), root: join(scratch, "tree"), folder: scratch }
  const checkout = new Discovery(root, settings, home.dir)
  // What the user withholds here, by rules that may not be committed, is withheld from the team too.
  const isShared = ({ path, bytes }: { path: string; bytes: number }): boolean =>
    bytes <= settings.maxFileBytes && !isSecretPath(path) && !checkout.ignoredBy(path)?.endsWith(".cairnignore")
  writeCommittedTree(root, commit, project.root, isShared)
  const context: IndexContext = {
    project,
    settings: { ...settings, textFirstBytes: Number.POSITIVE_INFINITY },
    discovery: new Discovery(project.root, settings, home.dir, undefined, { isAllTracked: true }),
    pool: new ThreadPool(),
    log: console.error,
    report,
  }
  const build = newBuildId()
  const own = knownProjects(home).find((known) => known.root === root)
  try {
    if (!own || !(await seedFrom(context, build, own))) await buildIndex(context, build, () => {})
  } finally {
    context.pool.close()
  }
  return indexPath(project, build)
}

async function pack(index: string): Promise<{ path: string; checks: Pick<Manifest, "sha256" | "packedBytes"> }> {
  const path = `${index}.zst`
  const hasher = new Bun.CryptoHasher("sha256")
  const packing = createZstdCompress({ chunkSize: 1024 * 1024 }).on("data", (piece) => hasher.update(piece))
  await pipeline(createReadStream(index, { highWaterMark: 1024 * 1024 }), packing, createWriteStream(path))
  return { path, checks: { sha256: hasher.digest("hex"), packedBytes: statSync(path).size } }
}
