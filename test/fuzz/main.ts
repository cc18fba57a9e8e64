// `npm run fuzz -- [TARGET...] [--seconds N] [--seed N]`: feeds hostile input to the parsers that cairn has of its own.
// A finding is an error that is not a CairnError, a broken promise of the target, or a time out of all proportion.
// Each is printed at its smallest. Fix it, and keep it in findings.test.ts.
import { parseArgs } from "node:util"
import fc from "fast-check"
import { TARGETS, tryInput } from "./targets"

/** No input is over a megabyte, and a linear parser takes a fraction of this for one. */
const SLOW_CPU_MS = 1000

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { seconds: { type: "string", default: "30" }, seed: { type: "string", default: String(Date.now() % 1e9) } },
})
const unknown = positionals.find((name) => !Object.hasOwn(TARGETS, name))
if (unknown) {
  console.error(`there is no target ${unknown}; choose from ${Object.keys(TARGETS).join(", ")}`)
  process.exit(2)
}

for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) {
  const property = fc.asyncProperty(TARGETS[name].inputs, async (input) => {
    const before = process.cpuUsage()
    await tryInput(name, input)
    const cpuMs = process.cpuUsage(before).user / 1000
    if (cpuMs > SLOW_CPU_MS) throw new Error(`it took ${Math.round(cpuMs)} ms`)
  })
  const { counterexample, errorInstance, numRuns } = await fc.check(property, {
    seed: Number(values.seed),
    numRuns: Number.MAX_SAFE_INTEGER,
    interruptAfterTimeLimit: Number(values.seconds) * 1000,
  })
  console.log(`${name}: ${numRuns} inputs from seed ${values.seed}, ${counterexample ? "a finding" : "no finding"}`)
  if (!counterexample) continue
  console.log(JSON.stringify(counterexample[0]), `\n${errorInstance.stack}`)
  process.exitCode = 1
}
