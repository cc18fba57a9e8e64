import { cpus } from "node:os"
import { resolve } from "node:path"
import { parseArgs } from "node:util"
import { BINARY } from "../support/sandbox"
import { checkAccuracy } from "./accuracy"
import { measureAgents, measureFairness } from "./agents"
import { measureAnswers } from "./answers"
import { corpus } from "./corpora"
import { measureCrashes } from "./crashes"
import { measureChurn, measureEdits } from "./edits"
import { measureParity } from "./parity"
import { measureQuestions } from "./questions"
import { measureScaling } from "./scaling"
import { measureShapes } from "./shapes"
import { measureSpeed } from "./speed"
import { measureTeams } from "./teams"

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { kernel: { type: "string" }, "no-peer": { type: "boolean" } },
})
const withPeer = !values["no-peer"]
const kernel = values.kernel && resolve(values.kernel)

const PARTS = {
  agents: async () => measureAgents(await corpus("mongodb")),
  answers: async () => measureAnswers(await corpus("mongodb"), BINARY),
  django: async () => measureSpeed(await corpus("django"), { withPeer, builds: 3 }),
  go: async () => measureSpeed(await corpus("go"), { withPeer, builds: 1 }),
  edits: async () => measureEdits(await corpus("mongodb"), await corpus("go")),
  churn: async () => measureChurn(await corpus("mongodb")),
  scaling: async () => measureScaling(await corpus("django")),
  teams: async () => measureTeams(await corpus("go")),
  async shapes() {
    if ((await measureShapes()).length > 0) process.exitCode = 1
  },
  async parity() {
    for (const name of ["mongodb", "django", "go"])
      if ((await measureParity(await corpus(name))) > 0) process.exitCode = 1
  },
  async accuracy() {
    if (!(await checkAccuracy())) process.exitCode = 1
  },
  async crashes() {
    if ((await measureCrashes()).length > 0) process.exitCode = 1
  },
  questions: () => measureQuestions(BINARY),
  ...(kernel && {
    kernel: () => measureSpeed(kernel, { withPeer: false, builds: 1, editedLanguage: "c" }),
    fairness: async () => measureFairness(await corpus("mongodb"), kernel),
  }),
}

const unknown = positionals.find((part) => !(part in PARTS))
if (unknown) {
  console.error(
    `there is no part ${unknown}; choose from ${Object.keys(PARTS).join(", ")}, or kernel and fairness with --kernel DIR`,
  )
  process.exit(2)
}
console.log(`${cpus().length} cores of ${cpus()[0].model}`)
for (const part of positionals.length > 0 ? positionals : Object.keys(PARTS)) {
  console.log(part)
  await PARTS[part]()
}
