import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join, resolve } from "node:path"
import { corpus, GOLD, parseTable, readManifest, run } from "./corpora"
import { scoreCalls } from "./score"

/** Indexes each corpus with `binary`, and prints how its certain calls compare with a compiler's. */
export async function measureAccuracy(binary, names = []) {
  const scratch = mkdtempSync(join(tmpdir(), "cairn-accuracy-"))
  const env = { ...process.env, CAIRN_HOME: join(scratch, "home"), CAIRN_PORT: "0" }
  const cairn = (...args) => run([resolve(binary), ...args], { cwd: scratch, env })
  const results = []
  console.log("| Corpus | Compiler | Pairs | Precision | Recall |\n|---|---|---|---|---|")
  try {
    for (const { name, version, oracle } of readManifest("corpora.tsv")) {
      if (names.length > 0 && !names.includes(name)) continue
      const tree = join(scratch, name)
      cpSync(await corpus(name), tree, { recursive: true })
      await cairn("index", tree)
      const calls = Bun.JSONL.parse(await cairn("export", "calls", "--project", tree))
      const gold = new TextDecoder().decode(Bun.gunzipSync(readFileSync(join(GOLD, `${name}.tsv.gz`))))
      const { pairs, precision, recall } = scoreCalls(parseTable(gold), calls)
      console.log(`| ${name} ${version} | ${oracle} | ${pairs} | ${precision.toFixed(3)} | ${recall.toFixed(3)} |`)
      results.push({ name, pairs, precision, recall })
    }
  } finally {
    await cairn("daemon", "stop").finally(() => rmSync(scratch, { recursive: true, force: true }))
  }
  return results
}

if (import.meta.main) await measureAccuracy(join(import.meta.dir, "../../dist/cairn"), process.argv.slice(2))
