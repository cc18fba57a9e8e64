import { parseArgs } from "node:util"
import {
  aliasesOf,
  type Command,
  flagsOf,
  isRequired,
  optionsOf,
  type Parameter,
  positionalsOf,
  spelling,
} from "./command"
import { suggestion, usageError } from "./usage-error"

interface FlagToken {
  name: string
  rawName: string
  value: string | undefined
  inlineValue: boolean | undefined
}

/**
 * citty accepts anything: an unknown flag's value becomes a positional, and `--json=0` is true.
 * This refuses what is wrong, and rewrites the rest in the one form that citty cannot misread.
 */
export function checkArguments(title: string, command: Command, rawArgs: string[]): string[] {
  const flags = new Map<string, string[]>()
  const words: string[] = []
  for (const token of tokenize(command, rawArgs)) {
    if (token.kind === "positional") words.push(token.value)
    if (token.kind !== "option") continue
    const [name, parameter] = flagFor(title, command, token)
    if (parameter.type === "boolean") flags.set(name, [isOn(name, token) ? `--${name}` : `--no-${name}`])
    else if (flags.has(name) && !parameter.multiple) throw usageError(`--${name} was given twice; give it once`)
    else flags.set(name, [...(flags.get(name) ?? []), `--${name}=${valueFor(name, parameter, token)}`])
  }
  const [missing] = flagsOf(command).find(([name, parameter]) => isRequired(parameter) && !flags.has(name)) ?? []
  if (missing) throw usageError(`missing --${missing}; ${seeHelp(title)}`)
  checkWords(title, command, words)
  return [...[...flags.values()].flat(), "--", ...words]
}

/** Every value of a `multiple` flag, from the `rawArgs` that a command is run with. */
export function repeated(rawArgs: string[], name: string): string[] {
  const prefix = `--${name}=`
  return flagPart(rawArgs).flatMap((word) => (word.startsWith(prefix) ? word.slice(prefix.length) : []))
}

/** After `--`, nothing is a flag. */
export function flagPart(rawArgs: string[]): string[] {
  return rawArgs.includes("--") ? rawArgs.slice(0, rawArgs.indexOf("--")) : rawArgs
}

export function seeHelp(title: string): string {
  return `see \`${title} --help\``
}

function tokenize(command: Command, args: string[]) {
  const options = flagsOf(command).flatMap(([name, parameter]) => {
    const type = parameter.type === "boolean" ? ("boolean" as const) : ("string" as const)
    return [name, ...aliasesOf(parameter)].map((key) => [key, { type }] as const)
  })
  return parseArgs({ args, options: Object.fromEntries(options), strict: false, tokens: true }).tokens
}

function flagFor(title: string, command: Command, { name, rawName }: FlagToken): [string, Parameter] {
  const flags = flagsOf(command)
  const found = flags.find(
    ([key, parameter]) =>
      [key, ...aliasesOf(parameter)].includes(name) || (parameter.type === "boolean" && name === `no-${key}`),
  )
  if (found) return found
  const known = [...flags.map(([key, parameter]) => spelling(key, parameter)), "--help"]
  const asWord = positionalsOf(command).length > 0 ? ", or put -- before text that starts with -" : ""
  throw usageError(`unknown flag ${rawName}; ${suggestion(rawName, known, seeHelp(title) + asWord)}`)
}

function isOn(name: string, token: FlagToken): boolean {
  const value = token.value ?? "true"
  if (!/^(true|false|1|0)$/.test(value)) throw usageError(`${token.rawName} takes no value, but was given "${value}"`)
  return (value === "true" || value === "1") !== (token.name === `no-${name}`)
}

function valueFor(name: string, parameter: Parameter, { value, inlineValue }: FlagToken): string {
  if (!value || (!inlineValue && /^-\D/.test(value))) {
    throw usageError(`--${name} needs a value${value ? `; if ${value} is the value, write --${name}=${value}` : ""}`)
  }
  const options = optionsOf(parameter)
  if (options && !options.includes(value)) {
    throw usageError(`--${name} must be one of ${options.join(", ")}, not "${value}"`)
  }
  return value
}

function checkWords(title: string, command: Command, words: string[]): void {
  const positionals = positionalsOf(command)
  const [missing] = positionals.slice(words.length).find(([, parameter]) => isRequired(parameter)) ?? []
  if (missing) throw usageError(`missing ${missing.toUpperCase()}; ${seeHelp(title)}`)
  if (words.length > positionals.length && !positionals.at(-1)?.[1].multiple) {
    throw usageError(`unexpected argument "${words[positionals.length]}"; ${seeHelp(title)}`)
  }
}
