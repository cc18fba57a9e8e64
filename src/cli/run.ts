import { type CommandDef, runCommand } from "citty"
import { FINGERPRINT, PROTOCOL, VERSION } from "../platform/build-info"
import { errorBody } from "../platform/errors"
import { checkArguments, flagPart, seeHelp } from "./check-arguments"
import { type Command, type Commands, commandNamed, visible } from "./command"
import { findCommand, loadCommands, loadGroups } from "./groups"
import { commandHelp, overview } from "./help"
import { print, printJson, warn } from "./output"
import { suggestion, usageError } from "./usage-error"

const HELP_FLAGS = ["--help", "-h"]
const VERSION_WORDS = ["--version", "-v", "-V", "version"]

/** Runs a command line, and ends the process: read threads or sockets may linger after the work is done. */
export async function runCli(rawArgs: string[]): Promise<void> {
  try {
    if ((await dispatch(rawArgs)) === "lingers") return
  } catch (error) {
    const failure = errorBody(error)
    process.exitCode = 2
    warn(`cairn: ${failure.message}`)
    if (wantsJson(rawArgs)) printJson({ error: failure })
  }
  process.exit()
}

async function dispatch([name = "help", ...rest]: string[]): Promise<unknown> {
  if (VERSION_WORDS.includes(name)) {
    if (wantsJson(rest)) return printJson({ version: VERSION, build: FINGERPRINT, protocolVersion: PROTOCOL })
    return print(`cairn ${VERSION}`)
  }
  if (name === "help" || HELP_FLAGS.includes(name)) {
    const topic = rest.filter((word) => !word.startsWith("-"))
    return topic.length > 0 ? dispatch([...topic, "--help"]) : print(overview(await loadGroups()))
  }
  const command = await findCommand(name)
  if (!command) throw unknownCommand("cairn", name, await loadCommands())
  return execute(`cairn ${name}`, command, rest)
}

async function execute(title: string, command: Command, rawArgs: string[]): Promise<unknown> {
  const { subCommands } = command
  const [word, ...rest] = rawArgs
  if (subCommands && word !== undefined && !word.startsWith("-")) {
    const named = commandNamed(subCommands, word)
    if (!named) throw unknownCommand(title, word, subCommands)
    return execute(`${title} ${word}`, named, rest)
  }
  if (flagPart(rawArgs).some((flag) => HELP_FLAGS.includes(flag))) return print(commandHelp(title, command))
  if (subCommands) {
    const fallback = command.default && commandNamed(subCommands, command.default)
    if (fallback) return execute(title, fallback, rawArgs)
    throw usageError(`missing command; follow \`${title}\` with one of ${namesOf(subCommands).join(", ")}`)
  }
  const { result } = await runCommand(command as CommandDef, { rawArgs: checkArguments(title, command, rawArgs) })
  if (typeof result === "number") process.exitCode = result
  return command.meta.lingers && "lingers"
}

function unknownCommand(title: string, word: string, commands: Commands): Error {
  if (word.startsWith("-")) {
    const hint = suggestion(word, ["--help", "--version"], `name a command first, or ${seeHelp(title)}`)
    return usageError(`unknown flag ${word}; ${hint}`)
  }
  const hint = suggestion(word, namesOf(commands), seeHelp(title))
  return usageError(`unknown command ${JSON.stringify(word)}; ${hint}`)
}

function namesOf(commands: Commands): string[] {
  return visible(commands).map(([name]) => name)
}

function wantsJson(rawArgs: string[]): boolean {
  const last = flagPart(rawArgs).findLast((word) => /^--(no-)?json(=|$)/.test(word))
  return /^--json(=true|=1)?$/.test(last ?? "")
}
