import { type Argument, argumentsOf } from "../../tools/arguments"
import { TOOLS, toolNamed } from "../../tools/catalog"
import type { Tool } from "../../tools/define"
import { describeArgument } from "../tool-wording"
import { ANSWER_FIELDS, SHAPES } from "./answer-shapes"
import { code, GENERATED, page, table } from "./markdown"

const SHARED = ["project", "format", "snapshot", "budget"]
const TYPES = { string: "string", number: "integer", boolean: "boolean", array: "list of strings", picklist: "" }

const INTRODUCTION = `The same tools answer over MCP, at \`POST /api/tools/NAME\`, and through \`cairn call NAME JSON\`.
\`cairn stdio --tool-profile\` picks which are offered: \`analysis\` includes \`scout\`, and \`all\`, the default, includes both.`

const CONVENTIONS = `Only reading tools take \`snapshot\` and \`budget\`. Numbers, booleans and lists may come as strings. An unknown argument is ignored and named in the answer. Sizes and counts have [limits](limits.md).

Paths are relative to the project, or absolute. One may lead through a symbolic link, and spell its accents in either normal form. Lines count from 1. A symbol can be named as \`name\`, \`Type.name\`, \`Type::name\`, \`file:name\`, \`file:line\` or by its \`id\`. Regexes are JavaScript's, matched a line at a time; a leading \`(?i)\` is accepted.`

const FAILURES = `In JSON a symbol is \`{id, name, qualifiedName, kind, file, line, endLine}\`, with \`signature\` where it has one. Its \`line\` is that of its name.

A failure sets \`isError\`, and is \`code: message\` in text or \`{error: {code, message, retryable}}\` in JSON. Codes include \`invalid_argument\`, \`not_found\`, \`building\`, \`snapshot_expired\`, \`read_only\`, \`index_corrupt\` and \`forbidden\`. A search with no hits is an empty list, not a failure.`

export function toolsPage(): string {
  const tools = TOOLS.filter(({ unlisted }) => !unlisted)
  return page([
    "# Tools",
    GENERATED,
    INTRODUCTION,
    table(["Tool", "Profile", "Writes", "Commands"], tools.map(summaryRow)),
    "## Shared arguments",
    argumentTable(argumentsOf(toolNamed("search_code")).filter(isShared)),
    CONVENTIONS,
    "## Answers",
    'An answer is one text block. With `format: "json"` it holds these fields beside the tool\'s own.',
    table(["Field", "Meaning"], Object.entries(ANSWER_FIELDS)),
    FAILURES,
    ...tools.flatMap(toolBlocks),
  ])
}

function summaryRow({ name, profile, kind, commands }: Tool): string[] {
  const commandNames = commands.map((command) => code(command.name)).join(", ")
  return [`[${code(name)}](#${name})`, profile, kind === "writer" ? "yes" : "", commandNames]
}

function toolBlocks(tool: Tool): string[] {
  const shape = SHAPES[tool.name]
  if (!shape) throw new Error(`answer-shapes.ts says nothing of ${tool.name}`)
  const own = argumentsOf(tool).filter((argument) => !isShared(argument))
  return [`## ${tool.name}`, tool.description, argumentTable(own), `JSON: ${shape}`]
}

function isShared({ name }: Argument): boolean {
  return SHARED.includes(name)
}

function argumentTable(known: Argument[]): string {
  const rows = known.map((argument) => {
    const { name, type, options, required, fallback } = argument
    const preset = fallback === undefined ? "" : code(JSON.stringify(fallback))
    return [
      code(name),
      options?.map(code).join(", ") ?? TYPES[type],
      required ? "required" : preset,
      describeArgument(argument) ?? "",
    ]
  })
  return table(["Argument", "Type", "Default", "Meaning"], rows)
}
