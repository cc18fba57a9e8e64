// Kills the daemon or its worker at random moments, while an edit, a build and writes of three kinds are under way.
// Every write that was acknowledged must then be there, a repeated one only once, and the index must equal a clean build.
import { copyFileSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs"
import { join } from "node:path"
import fc from "fast-check"
import { BINARY, chainOfModules, Sandbox, until, writeFiles } from "../support/sandbox"
import { report } from "./measure"

const MODULES = 60
const KILLS_BETWEEN_CHECKS = 20
const OBSERVED = { "observed.py": "def caller():\n    pass\n\ndef callee():\n    pass\n" }

/** Returns the faults that it found. */
export async function measureCrashes(kills = 1000, seed = 1) {
  await using sandbox = new Sandbox({ CAIRN_FRESH_WAIT_MS: "120000", CAIRN_BUILD_WAIT_MS: "120000" })
  sandbox.binary = join(sandbox.dir, "cairn")
  copyFileSync(BINARY, sandbox.binary)
  const project = sandbox.project({ ...chainOfModules(MODULES), ...OBSERVED })
  const numbers = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: kills * 100 })
  const random = () => numbers.pop() / 1e6
  const ledger = new Ledger(sandbox, project)
  const hits = { daemon: 0, worker: 0, "during an edit": 0, "during a build": 0, "during a write": 0 }
  const faults = []
  await sandbox.run(["daemon", "start"])
  const { cost } = await sandbox.api("index_repository", { project })

  for (let round = 1, checks = 1; hits.daemon + hits.worker < kills; round++) {
    const inHand = new Set()
    /** Starts work so that the kill falls anywhere from its start to `spanMs` later, early moments no less often. */
    const before = (spanMs, kind, work) => ({
      leadMs: kind === "a build" ? spanMs * random() : spanMs ** random(),
      async run() {
        inHand.add(this)
        await work()
        inHand.delete(this)
      },
      kind,
    })
    const ask = (tool, args) => sandbox.api(tool, { project, ...args }).catch(() => undefined) // it was killed
    const change = editOf(project, round, random)
    const tasks = [
      before(cost.elapsedMs, "an edit", () => ask("index_status", change())),
      ...(random() < 0.25
        ? [before(cost.elapsedMs * 1.5, "a build", () => ask("index_repository", { full: true }))]
        : []),
      ...ledger.writes(round).flatMap((write) => (random() < 0.5 ? before(100, "a write", write) : [])),
    ]
    const killAt = Math.max(...tasks.map(({ leadMs }) => leadMs))
    const work = tasks.map((task) => Bun.sleep(killAt - task.leadMs).then(() => task.run()))
    await Bun.sleep(killAt)

    const { pid } = sandbox.daemon
    const [worker] = childrenOf(pid)
    const victim = worker && random() < 0.6 ? worker : pid
    if (inHand.size > 0 && kill(victim)) {
      hits[victim === pid ? "daemon" : "worker"]++
      for (const kind of new Set(inHand.values().map(({ kind }) => kind))) hits[`during ${kind}`]++
      await until(() => !isRunning(victim))
    }
    await Promise.all(work)
    if (!isRunning(pid)) await sandbox.run(["daemon", "start"])
    faults.push(...(await ledger.audit()).map((fault) => `round ${round}: ${fault}`))
    if (hits.daemon + hits.worker < Math.min(kills, checks * KILLS_BETWEEN_CHECKS)) continue
    checks++
    faults.push(...(await differences(sandbox, project)).map((fault) => `round ${round}: ${fault}`))
    // What `doctor` prescribes after a crash must leave it nothing to report.
    for (const command of [["gc"], ["index", project]]) await sandbox.run(command)
    const { findings } = JSON.parse((await sandbox.run(["doctor", "--json"])).stdout)
    faults.push(
      ...findings.flatMap(({ verdict, detail }) => (verdict === "problem" ? `round ${round}: ${detail}` : [])),
    )
  }
  const exact = (counts) => Object.fromEntries(Object.entries(counts).map(([name, count]) => [name, String(count)]))
  report("kills", exact(hits))
  report("writes", exact(ledger.counts))
  report("faults", exact({ found: faults.length }))
  for (const fault of faults.slice(0, 20)) console.log(`    ${fault}`)
  return faults
}

/** The writes that were asked for, and what must therefore be stored. */
class Ledger {
  counts = { acknowledged: 0, repeated: 0 }
  #samples = 0
  #titles = []
  #tokens = []
  #unanswered = []

  constructor(sandbox, project) {
    Object.assign(this, { sandbox, project })
  }

  writes(round) {
    const idempotency_key = `round ${round}`
    const title = `Decision ${round}`
    return [
      () => this.#keyed("ingest_traces", { content: "caller;callee 1", idempotency_key }, () => this.#samples++),
      () => this.#keyed("manage_adr", { action: "create", title, idempotency_key }, () => this.#titles.push(title)),
      async () => {
        const init = { method: "POST", body: JSON.stringify({ chore: "create-token", readOnly: true }) }
        const reply = this.sandbox.fetch("/api/chores", init).then((response) => response.json())
        const { token } = await reply.catch(() => ({})) // it was killed
        if (!token) return
        this.#tokens.push(token)
        this.counts.acknowledged++
      },
    ]
  }

  /** Repeats the writes that had no answer, as their callers would, and compares the stores with the ledger. */
  async audit() {
    const repeats = this.#unanswered.splice(0)
    this.counts.repeated += repeats.length
    for (const repeat of repeats) await repeat()
    const { sandbox, project } = this
    const { edges } = await sandbox.api("trace_path", { project, symbol: "observed.py:callee" })
    const samples = edges?.[0]?.samples ?? 0
    const { records = [] } = await sandbox.api("manage_adr", { project, action: "list", limit: 10_000 })
    const titles = records.map(({ title }) => title)
    const statusOf = async (token) =>
      (
        await sandbox.fetch("/api/tools/list_projects", {
          method: "POST",
          headers: { authorization: `Bearer ${token}` },
        })
      ).status
    // A token that is lost stays lost, so the oldest and the newest speak for the rest.
    const statuses = await Promise.all([...this.#tokens.slice(0, 1), ...this.#tokens.slice(-5)].map(statusOf))
    return [
      this.#unanswered.splice(0).length > 0 && "a repeated write failed",
      samples !== this.#samples && `${samples} samples are stored, not ${this.#samples}`,
      !Bun.deepEquals(titles.sort(), this.#titles.toSorted()) && `${titles.length} records, not ${this.#titles.length}`,
      statuses.some((status) => status !== 200) && "a token was lost",
    ].filter(Boolean)
  }

  async #keyed(tool, args, onDone) {
    const answer = await this.sandbox.api(tool, { project: this.project, ...args }).catch((error) => ({ error }))
    if (answer.error) return this.#unanswered.push(() => this.#keyed(tool, args, onDone))
    this.counts.acknowledged++
    onDone()
  }
}

/** A change to one module, or to many as by a checkout. Most alter what other modules resolve to. */
function editOf(project, round, random) {
  const at = Math.floor(random() * MODULES)
  const path = `src/m${at}.ts`
  const original = chainOfModules(MODULES, `round ${round}`)
  const edits = [
    () => writeFiles(project, { [path]: original[path] }),
    () => writeFiles(project, { [path]: original[path].replace(`function step${at}`, `function other${round}`) }),
    () => rmSync(join(project, path), { force: true }),
    () => writeFiles(project, Object.fromEntries(Object.entries(original).slice(at, at + 20))),
    () => {
      writeFiles(project, { [`new${round}/deep/a.ts`]: `import { step${at} } from "../../src/m${at}"\nstep${at}()\n` })
      rmSync(join(project, "moved"), { recursive: true, force: true })
      renameSync(join(project, `new${round}`), join(project, "moved"))
    },
  ]
  const edit = edits[Math.floor(random() * edits.length)]
  return () => void edit()
}

/** What the index says that a clean build of the same tree does not. */
async function differences(sandbox, project) {
  await using clean = new Sandbox()
  clean.binary = sandbox.binary
  await clean.run(["index", project])
  const contentOf = async (on) => ({
    symbols: (await on.run(["export", "symbols", "--project", project])).stdout,
    calls: (await on.run(["export", "calls", "--project", project])).stdout,
    text: (await on.api("search_code", { project, pattern: "round", limit: 10_000 })).matches,
    files: (await on.api("get_outline", { project, limit: 10_000 })).files,
    counts: (await on.api("index_status", { project })).counts,
  })
  const [ours, theirs] = [await contentOf(sandbox), await contentOf(clean)]
  const differing = Object.keys(ours).filter((part) => !theirs[part] || !Bun.deepEquals(ours[part], theirs[part]))
  return differing.map((part) => `the index's ${part} differ from a clean build's`)
}

/** From /proc, since starting `ps` would take longer than the moment that is aimed at. */
function childrenOf(pid) {
  const listOf = (task) => readQuietly(`/proc/${pid}/task/${task}/children`).split(" ")
  return readdirSync(`/proc/${pid}/task`).flatMap(listOf).filter(Boolean).map(Number).filter(isRunning)
}

function isRunning(pid) {
  return /\) [^ZX]/.test(readQuietly(`/proc/${pid}/stat`))
}

function readQuietly(path) {
  try {
    return readFileSync(path, "utf8")
  } catch {
    return "" // it has just ended
  }
}

function kill(pid) {
  try {
    return process.kill(pid, "SIGKILL")
  } catch {
    return false // it has just ended
  }
}
