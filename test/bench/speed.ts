import { Sandbox } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"
import { codegraphOn } from "./codegraph"
import { copyInto, editLatency } from "./edits"
import { memoryOf, report, timed } from "./measure"
import { measureQueries } from "./queries"

/** A cold build of a tree, then questions about it, beside ripgrep and, if asked for, codegraph. Edits are made to a copy. */
export async function measureSpeed(original, { withPeer, builds, editedLanguage }) {
  await using peer = withPeer ? await codegraphOn(original) : undefined
  await using sandbox = new Sandbox({ CAIRN_READ_CACHE_BYTES: process.env.CAIRN_READ_CACHE_BYTES })
  const tree = editedLanguage ? copyInto(sandbox, original) : original
  await Bun.$`sync` // or the copies are written out during the builds
  const [ours, theirs] = [[], []]
  for (let round = 0; round < builds; round++) {
    ours.push(await coldBuild(sandbox, tree))
    if (peer) theirs.push(await peer.build())
  }
  const [own, other] = [ours, theirs].map(
    (runs) => runs.sort((one, two) => one.elapsedMs - two.elapsedMs)[runs.length >> 1],
  )
  const beside = (field, scale, unit) => ({
    [unit]: own[field] / scale,
    codegraph: other && other[field] / scale,
    "codegraph/cairn": other && other[field] / own[field],
  })
  const { cost } = own
  report("cold build", {
    ...beside("elapsedMs", 1000, "s"),
    files: own.counts.files,
    "MB parsed": cost.parsedBytes / 1e6,
    "s/MB": (own.elapsedMs / cost.parsedBytes) * 1000,
  })
  report("shares of the build", {
    "CPU in the parser": cost.parserMs / cost.cpuMs,
    serial: cost.serialMs / cost.elapsedMs,
    "CPU of the writing thread": cost.writerMs / cost.cpuMs,
    "time to text": cost.textMs / cost.elapsedMs,
  })
  report("peak memory", beside("peakBytes", 1e6, "MB"))
  report("index size", beside("indexBytes", 1e6, "MB"))

  await using client = new StdioClient(sandbox, { cwd: tree })
  await using peerClient = await peer?.connect()
  await measureQueries(tree, client, peerClient)
  const { pid } = sandbox.daemon
  report("the daemon after those", { "private MB": memoryOf(pid, "Anonymous") })
  if (editedLanguage) report("edit to answer", await editLatency(client, tree, editedLanguage))
}

/** From the command to its answer, with no daemon running and no index. */
async function coldBuild(sandbox, project) {
  await sandbox.run(["delete", project])
  await sandbox.run(["daemon", "stop"])
  const answer = {}
  const elapsedMs = await timed(async () => Object.assign(answer, await sandbox.call("index_repository", { project })))
  if (answer.error) throw new Error(answer.error.message)
  const [{ indexBytes }] = (await sandbox.api("list_projects", {})).projects
  return { ...answer, elapsedMs, indexBytes, peakBytes: answer.cost.peakMemoryBytes }
}
