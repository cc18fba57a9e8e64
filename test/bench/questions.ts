import { cpSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { BINARY, Sandbox } from "../support/sandbox"
import { corpus, GOLD } from "./corpora"

/** The questions are model-labelled. */
const FILES = ["questions.jsonl", "questions-held-out.jsonl"]
/** The weights are tuned on these corpora only. */
const TUNING = ["mongodb", "rich", "go-git"]

/** Asks `explore` each question. An answer symbol is shown if the text has its file and its declaration line. */
export async function measureQuestions(binary) {
  await using sandbox = new Sandbox()
  sandbox.binary = binary
  const questions = FILES.flatMap((file) => Bun.JSONL.parse(readFileSync(join(GOLD, file), "utf8")))
  const { tuned, heldOut } = Object.groupBy(questions, ({ corpus }) => (TUNING.includes(corpus) ? "tuned" : "heldOut"))
  return { tuned: await measureSet(sandbox, tuned), heldOut: await measureSet(sandbox, heldOut) }
}

async function measureSet(sandbox, questions) {
  const [ranks, sizes] = [[], []]
  for (const [name, asked] of Map.groupBy(questions, (question) => question.corpus)) {
    const project = join(sandbox.dir, name)
    cpSync(await corpus(name), project, { recursive: true })
    await sandbox.run(["index", project])
    for (const { question: query, answers } of asked) {
      const text = await sandbox.text("explore", { project, query })
      const { symbols } = await sandbox.api("explore", { project, query })
      sizes.push(text.length)
      for (const { file, line } of answers) {
        const declaration = readFileSync(join(project, file), "utf8").split("\n")[line - 1].trim().slice(0, 60)
        const isShown = text.includes(file) && text.includes(declaration)
        ranks.push(isShown ? symbols.findIndex((symbol) => symbol.file === file && symbol.line === line) : -1)
      }
    }
  }
  const shown = ranks.filter((rank) => rank >= 0)
  return {
    questions: questions.length,
    answers: ranks.length,
    shown: shown.length,
    inFirstFive: shown.filter((rank) => rank < 5).length,
    medianCharacters: sizes.sort((one, other) => one - other)[sizes.length >> 1],
  }
}

if (import.meta.main) console.table(await measureQuestions(process.argv[2] ?? BINARY))
