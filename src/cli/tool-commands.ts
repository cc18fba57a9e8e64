import { CairnError } from "../platform/errors"
import { type Argument, argumentsOf, parseArguments } from "../tools/arguments"
import { TOOLS } from "../tools/catalog"
import type { Tool, Command as ToolCommand } from "../tools/define"
import { MAX_ANSWER_LENGTH } from "../tools/limits"
import { type AskOptions, ask, CLIENT_FLAGS, orThrow } from "./ask"
import { repeated } from "./check-arguments"
import { type Command, type Commands, command, JSON_FLAG, type Parameter } from "./command"
import { withLocalPaths } from "./local-paths"
import { paint, print, printExactly } from "./output"
import { describeArgument } from "./tool-wording"
import { usageError } from "./usage-error"

/** `--json` and `--project` say the same. */
const NO_FLAG = ["format", "repo_path"]

export const toolCommands: Commands = Object.fromEntries(
  TOOLS.flatMap((tool) => tool.commands.map((definition) => [definition.name, commandFor(tool, definition)])),
)

function commandFor(tool: Tool, { description, examples, positional, fixed = {}, short = {} }: ToolCommand): Command {
  const open = argumentsOf(tool).filter(({ name }) => !NO_FLAG.includes(name) && !(name in fixed))
  const filled = open.find(({ name }) => name === positional)
  // Every command takes `--project`, also one whose word is the project.
  const flags = open.filter((argument) => argument !== filled || argument.name === "project")
  return command({
    meta: { description, examples },
    args: {
      ...(filled && { [filled.name === "project" ? "path" : filled.name]: positionalFor(filled) }),
      ...Object.fromEntries(flags.map((argument) => [flagName(argument.name), flagFor(argument, short)])),
      ...JSON_FLAG,
      ...CLIENT_FLAGS,
    },
    run({ args, rawArgs }) {
      const given: Record<string, unknown> = { ...fixed, ...(args.json && { format: "json" }) }
      for (const { name, type, fallback } of flags) {
        const value = type === "array" ? repeated(rawArgs, flagName(name)) : args[flagName(name)]
        const isDefault = Array.isArray(value) ? value.length === 0 : value === undefined || value === `${fallback}`
        if (!isDefault) given[name] = value
      }
      if (filled && args._.length > 0) {
        if (filled.name in given) throw usageError(`the ${filled.name} was given twice; drop --${filled.name}`)
        given[filled.name] = filled.type === "array" ? args._ : args._.join(" ")
      }
      if (given.limit && "budget" in tool.input && repeated(rawArgs, "budget").length === 0) {
        given.budget = MAX_ANSWER_LENGTH // someone who asks for a number of rows wants them all
      }
      return answer(tool, withLocalPaths(given), args as AskOptions).catch((error) => {
        throw inFlagTerms(error, flags)
      })
    },
  })
}

async function answer(tool: Tool, args: Record<string, unknown>, options: AskOptions): Promise<number> {
  const { args: checked } = parseArguments(tool, args) // a typing mistake should not start a daemon
  const { text, status } = orThrow(await ask(tool.name, args, options))
  if (args.format === "json") print(text)
  else if (tool.exact?.(checked)) printExactly(text)
  else print(text.replace(/^\[.*\]$(?!\n)/m, (footer) => paint("dim", footer)))
  return status
}

function positionalFor(argument: Argument): Parameter {
  const { name, required, options } = argument
  const multiple = !options && !["project", "path"].includes(name)
  const description = options ? `One of ${options.join(", ")}` : describeArgument(argument)
  return { type: "positional", required, multiple, description }
}

function flagFor(argument: Argument, short: Record<string, string>): Parameter {
  const { name, type, required, options, fallback } = argument
  const alias = Object.keys(short).filter((letter) => short[letter] === name)
  const shared = { description: describeArgument(argument), alias, required }
  if (type === "boolean") return { ...shared, type, default: fallback === true || undefined }
  if (type === "array") return { ...shared, type: "string", multiple: true }
  const value = { ...shared, default: fallback ? String(fallback) : undefined }
  if (options) return { ...value, type: "enum", options }
  return { ...value, type: "string", valueHint: type === "number" ? "N" : undefined }
}

function flagName(argument: string): string {
  return argument.replaceAll("_", "-")
}

/** A tool's complaint names `ignore_case` where its user typed `--ignore-case`. */
function inFlagTerms(error: unknown, flags: Argument[]): unknown {
  if (!(error instanceof CairnError)) return error
  const rename = (quoted: string, name: string): string =>
    flags.some((flag) => flag.name === name) ? `--${flagName(name)}` : quoted
  return new CairnError(error.code, error.message.replace(/`(\w+)`/g, rename))
}
