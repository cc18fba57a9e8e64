// Questions as agents ask them: each for the first time, and drawn from the tree's own text, so that common
// identifiers come up as often as they are written. Other draws warm up the process first.
import { readFileSync } from "node:fs"
import { join } from "node:path"
import { median, percentile, report, timed } from "./measure"

const ASKED = 60
const WARM_UP = 150
const QUESTIONS = [
  "How does a request reach its handler?",
  "Where is a timeout detected and reported?",
  "How are headers parsed and validated?",
  "What happens when a connection is closed?",
  "Where are temporary files removed?",
  "How is a template rendered?",
  "Where is the cache invalidated?",
]

export async function measureQueries(tree, client, peer) {
  const draw = drawing(tree)
  const ripgrep = (...args) => Bun.$`rg --hidden --no-require-git -n ${args} ${tree} > /dev/null`.nothrow()
  const viaPeer = (tool, argument) => peer && ((input) => peer.text(tool, { [argument]: input }))
  const search = (options) => (pattern) => client.text("search_code", { pattern, ...options })
  const trace = (relation) => (symbol) => client.text("trace_path", { symbol, relation })
  const declared = await declaredNames(client, draw, 3 * (ASKED + WARM_UP))
  const names = () => declared.splice(0, ASKED + WARM_UP)
  const many = (one) => draw.distinct(one, ASKED + WARM_UP)

  await compare("identifier", many(draw.identifier), search({}), "ripgrep", (word) => ripgrep("-F", word))
  await compare("whole word", many(draw.identifier), search({ word: true }), "ripgrep", (word) => ripgrep("-w", word))
  await compare("phrase", many(draw.phrase), search({}), "ripgrep", (phrase) => ripgrep("-F", "-e", phrase))
  const regexes = many(() => `${draw.identifier()}\\w*\\s*[(=]`)
  await compare("regex", regexes, search({ regex: true }), "ripgrep", ripgrep)
  const loose = [2, 3, 4, 5, 6, 7].map((digits) => `[a-z]+_[0-9]{${digits}}\\b`)
  await compare("regex without a literal", loose, search({ regex: true }), "ripgrep", ripgrep)
  await compare("references", names(), trace("references"), "ripgrep", (name) => ripgrep("-w", name))
  await compare("callers", names(), trace("callers"), "codegraph", viaPeer("codegraph_callers", "symbol"))
  const find = (query) => client.text("search_graph", { query })
  await compare("symbol", names(), find, "codegraph", viaPeer("codegraph_search", "query"))
  const explore = (query) => client.text("explore", { query })
  await compare("explore", QUESTIONS, explore, "codegraph", viaPeer("codegraph_explore", "query"))
}

/** The last inputs are timed, each once, by both in turn. */
async function compare(label, inputs, ask, peerName, askPeer) {
  const warmUp = inputs.length > ASKED ? inputs.length - ASKED : 1
  for (const input of inputs.slice(0, warmUp)) await ask(input)
  for (const input of inputs.slice(0, peerName === "ripgrep" ? 1 : warmUp)) await askPeer?.(input)
  const [ours, theirs] = [[], []]
  for (const input of inputs.slice(warmUp)) {
    ours.push(await timed(() => ask(input)))
    if (askPeer) theirs.push(await timed(() => askPeer(input)))
  }
  const [ms, peerMs] = [median(ours), askPeer && median(theirs)]
  report(label, { ms, p90: percentile(ours, 0.9), [peerName]: peerMs, [`${peerName}/cairn`]: peerMs && peerMs / ms })
}

/** Draws from random lines of the tree's code, by a fixed seed. */
export function drawing(tree) {
  const paths = [...new Bun.Glob("**/*.{go,py,c,h,ts}").scanSync(tree)].sort()
  let draws = 0
  const pick = (items) => items[Bun.hash.crc32(String(draws++)) % items.length]
  const matchOf = (pattern) =>
    pick(readFileSync(join(tree, pick(paths)), "utf8").match(pattern) ?? [undefined]) ?? matchOf(pattern)
  const seen = new Set()
  return {
    identifier: () => matchOf(/\b[A-Za-z_]\w{4,40}\b/g),
    called: () => matchOf(/\b[A-Za-z_]\w{3,40}(?=\()/g),
    phrase: () => matchOf(/\b\w{3,} \w{2,} \w{3,}\b/g),
    distinct(one, count) {
      const drawn = []
      while (drawn.length < count) {
        const next = one()
        if (!seen.has(next)) drawn.push(next)
        seen.add(next)
      }
      return drawn
    },
  }
}

/** Names that are called somewhere, and that the project declares. */
async function declaredNames(client, draw, count) {
  const names = []
  while (names.length < count) {
    const list = draw.distinct(draw.called, 100).map((name) => `'${name}'`)
    const sql = `SELECT DISTINCT name FROM symbols WHERE name COLLATE NOCASE IN (${list}) AND name IN (${list})`
    const found = new Set((await client.call("query_graph", { sql })).rows.flat())
    names.push(...list.map((quoted) => quoted.slice(1, -1)).filter((name) => found.has(name)))
  }
  return names
}
