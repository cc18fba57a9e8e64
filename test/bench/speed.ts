import { Sandbox } from "../support/sandbox"
import { StdioClient } from "../support/stdio-client"
import { codegraphOn } from "./codegraph"
import { medianTime, report, timed } from "./measure"

const QUESTIONS = [
  "How does a request reach its handler?",
  "Where is a timeout detected and reported?",
  "How are headers parsed and validated?",
]
const NO_LITERAL = "[a-z]+_[0-9]{2}\\b"
const COMMON_WORD = "return"

/** A cold build of a tree, then questions about it, beside ripgrep and, if asked for, codegraph. */
export async function measureSpeed(tree, { withPeer, builds }) {
  await using peer = withPeer ? await codegraphOn(tree) : undefined
  await using sandbox = new Sandbox()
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
    "time to text": cost.textMs / cost.elapsedMs,
  })
  report("peak memory", beside("peakBytes", 1e6, "MB"))
  report("index size", beside("indexBytes", 1e6, "MB"))

  await using client = new StdioClient(sandbox, { cwd: tree })
  await using peerClient = await peer?.connect()
  const names = await rareNames(client)
  const ripgrep = (...args) => Bun.$`rg --hidden --no-require-git -n ${args} ${tree} > /dev/null`.nothrow()
  const compare = async (label, inputs, rounds, ask, peerName, askPeer) => {
    await medianTime(inputs, 1, ask)
    const ms = await medianTime(inputs, rounds, ask)
    await askPeer?.(inputs[0])
    const peerMs =
      askPeer && (await medianTime(inputs, peerName === "ripgrep" ? Math.ceil(5 / inputs.length) : rounds, askPeer))
    report(label, { ms, [peerName]: peerMs, [`${peerName}/cairn`]: peerMs && peerMs / ms })
  }
  const viaPeer = (tool, argument) => peerClient && ((input) => peerClient.text(tool, { [argument]: input }))
  await compare(
    "rare literal",
    names,
    10,
    (pattern) => client.text("search_code", { pattern }),
    "ripgrep",
    (pattern) => ripgrep("-F", pattern),
  )
  await compare(
    "regex without a literal",
    [NO_LITERAL],
    9,
    (pattern) => client.text("search_code", { pattern, regex: true }),
    "ripgrep",
    ripgrep,
  )
  await compare(
    "common word",
    [COMMON_WORD],
    9,
    (pattern) => client.text("search_code", { pattern, word: true }),
    "ripgrep",
    (word) => ripgrep("-w", word),
  )
  await compare(
    "symbol",
    names,
    10,
    (query) => client.text("search_graph", { query }),
    "codegraph",
    viaPeer("codegraph_search", "query"),
  )
  await compare(
    "callers",
    names,
    10,
    (symbol) => client.text("trace_path", { symbol }),
    "codegraph",
    viaPeer("codegraph_callers", "symbol"),
  )
  await compare(
    "explore",
    QUESTIONS,
    5,
    (query) => client.text("explore", { query }),
    "codegraph",
    viaPeer("codegraph_explore", "query"),
  )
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

/** Twenty long function names, evenly spaced through the tree. */
async function rareNames(client) {
  const query = { name_pattern: "^\\w{16,24}$", kind: "function", limit: 1 }
  const { total } = await client.call("search_graph", query)
  const names = []
  for (let at = 0; at < 20; at++)
    names.push((await client.call("search_graph", { ...query, offset: Math.floor((at * total) / 20) })).symbols[0].name)
  return names
}
