import { errorBody, messageOf } from "../platform/errors"
import { isJsonObject } from "../platform/json"
import type { ExportPage } from "../tools/export"
import { ask, askJson, CLIENT_FLAGS } from "./ask"
import { type Commands, command, JSON_FLAG } from "./command"
import { print, printJson, warn } from "./output"
import { SHARED_ARGUMENTS } from "./tool-wording"
import { usageError } from "./usage-error"

const PROJECT_FLAG = { project: { type: "string", description: SHARED_ARGUMENTS.project } } as const

const call = command({
  meta: {
    description: "Call any tool, and print its bare answer",
    examples: ["index_status", `search_code '{"pattern": "TODO", "format": "json"}'`, "query_graph - < query.json"],
  },
  args: {
    tool: { type: "positional", required: true, description: "The tool's name" },
    arguments: { type: "positional", required: false, description: "A JSON object, or - to read it from stdin" },
    ...PROJECT_FLAG,
    ...JSON_FLAG,
    ...CLIENT_FLAGS,
  },
  async run({ args }) {
    const given = parseObject(args.arguments === "-" ? await Bun.stdin.text() : (args.arguments ?? "{}"))
    if (args.project) given.project = args.project
    if (args.json) given.format = "json"
    try {
      const { text, status } = await ask(args.tool, given, args)
      print(text)
      return status
    } catch (error) {
      if (given.format !== "json") throw error
      warn(`cairn: ${messageOf(error)}`)
      printJson({ error: errorBody(error) })
      return 2
    }
  },
})

function parseObject(text: string): Record<string, unknown> {
  const fix = `write them like '{"pattern": "text"}'`
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (error) {
    throw usageError(`the arguments are not valid JSON (${messageOf(error)}); ${fix}`)
  }
  if (isJsonObject(value)) return value
  throw usageError(`the arguments must be a JSON object; ${fix}`)
}

function exportOf(kind: string, description: string) {
  return command({
    meta: { description },
    args: { ...PROJECT_FLAG, json: { type: "boolean", description: "Print a failure as JSON too" }, ...CLIENT_FLAGS },
    async run({ args }) {
      let after: string | undefined = ""
      let snapshot: string | undefined // pinned by the first page, so that edits cannot tear the export
      while (after !== undefined) {
        const request: object = { kind, project: args.project, after, snapshot }
        const page = await askJson<ExportPage & { snapshot: string }>("export", request, args)
        if (page.rows.length > 0) print(page.rows.map((row) => JSON.stringify(row)).join("\n"))
        after = page.last
        snapshot = page.snapshot
      }
    },
  })
}

export const scriptCommands: Commands = {
  call,
  export: command({
    meta: {
      description: "Print all symbols or all calls as sorted JSON Lines",
      examples: ["symbols > symbols.jsonl", "calls --project shop"],
    },
    subCommands: { symbols: exportOf("symbols", "Print every symbol"), calls: exportOf("calls", "Print every call") },
  }),
}
