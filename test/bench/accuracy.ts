// Scores the built binary against compilers' answers, and fails when a figure is below gold/baseline.json.
//   bun test/bench/accuracy.ts [--record] [CORPUS...]

import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { parseArgs } from "node:util"
import { Sandbox } from "../support/sandbox"
import { compareFigures, rounded } from "./baseline"
import { corpus, GOLD, parseTable, readManifest } from "./corpora"
import { scoreCalls } from "./score"
import { scoreUses } from "./score-uses"

const BASELINE = join(GOLD, "baseline.json")

/** Each is taken on the corpora that have its gold file, and gives figures of which higher is better. */
const MEASURES = {
  calls: {
    suffix: ".tsv.gz",
    async score(gold, project) {
      const { precision, recall } = scoreCalls(gold, await project.export("calls"))
      return { precision, recall }
    },
  },
  uses: {
    suffix: ".uses.tsv.gz",
    score: async (gold, project) => scoreUses(gold, await project.export("symbols"), project.references),
  },
}

/** Prints a line for each corpus and measure, then the counts as `bun test` does. Returns whether all is well. */
export async function checkAccuracy({ names = [], record = false } = {}) {
  const known = readManifest("corpora.tsv").map(({ name }) => name)
  const unknown = names.find((name) => !known.includes(name))
  if (unknown) throw new Error(`no corpus named ${unknown}; choose from ${known.join(", ")}`)
  const baseline = JSON.parse(readFileSync(BASELINE, "utf8"))
  const counts = { pass: 0, fail: 0 }
  await using sandbox = new Sandbox()
  for (const { name, folder } of await fetchAll(names.length > 0 ? names : known)) {
    const measured = await measure(sandbox, name, folder)
    if (record) baseline[name] = measured
    for (const [kind, figures] of Object.entries(measured)) {
      const { holds, summary } = compareFigures(figures, baseline[name]?.[kind])
      counts[holds ? "pass" : "fail"]++
      console.log(`(${holds ? "pass" : "fail"}) ${name} ${kind}: ${summary}`)
    }
  }
  if (counts.pass + counts.fail === 0) {
    console.log("(fail) no corpus could be fetched")
    counts.fail++
  }
  if (record) writeFileSync(BASELINE, `${JSON.stringify(baseline, null, 2)}\n`)
  console.log(`\n ${counts.pass} pass\n ${counts.fail} fail`)
  return counts.fail === 0
}

async function fetchAll(names) {
  const fetchOne = async (name) => {
    try {
      return [{ name, folder: await corpus(name) }]
    } catch (error) {
      const warning = process.env.GITHUB_ACTIONS ? "::warning::" : ""
      console.log(`${warning}(not scored) ${name}: ${error.message.replaceAll("\n", " ")}`)
      return []
    }
  }
  return (await Promise.all(names.map(fetchOne))).flat()
}

async function measure(sandbox, name, folder) {
  const project = await indexCopy(sandbox, name, folder)
  const measured = {}
  for (const [kind, { suffix, score }] of Object.entries(MEASURES)) {
    const path = join(GOLD, name + suffix)
    if (!existsSync(path)) continue
    const gold = parseTable(new TextDecoder().decode(Bun.gunzipSync(readFileSync(path))))
    measured[kind] = rounded(await score(gold, project))
  }
  return measured
}

async function indexCopy(sandbox, name, folder) {
  const project = join(sandbox.dir, name)
  cpSync(folder, project, { recursive: true })
  const cairn = async (...args) => {
    const { stdout, stderr, status } = await sandbox.run(args)
    if (status !== 0) throw new Error(`cairn ${args.join(" ")} failed: ${stderr}`)
    return stdout
  }
  await cairn("index", project)
  return {
    export: async (kind) => Bun.JSONL.parse(await cairn("export", kind, "--project", project)),
    async references({ id }) {
      const answer = await sandbox.api("trace_path", { project, symbol: id, relation: "references", limit: 10_000 })
      if (answer.error) throw new Error(`the references of ${id} in ${name}: ${answer.error.message}`)
      return answer
    },
  }
}

if (import.meta.main) {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { record: { type: "boolean" } } })
  if (!(await checkAccuracy({ names: positionals, record: values.record }))) process.exitCode = 1
}
