import { type ArgDef, type ArgsDef, type CommandDef, defineCommand, type ParsedArgs } from "citty"

/** `multiple` lets a flag repeat (see `repeated`), or the last positional take all remaining words (`args._`). */
export type Parameter = ArgDef & { multiple?: boolean }

interface Meta {
  description: string
  /** What follows the command's name; an empty one shows the bare command. */
  examples?: string[]
  alias?: string
  hidden?: boolean
  /** The process lives on after `run` returns. */
  lingers?: boolean
}

interface Definition<Args extends ArgsDef> {
  meta: Meta
  args?: Args
  /** A command has either `subCommands` or `run`. */
  subCommands?: Commands
  /** The subcommand that runs when none is named. */
  default?: string
  /** A number that it returns is the exit status. What it throws becomes one line and status 2. */
  run?(context: { args: ParsedArgs<Args>; rawArgs: string[] }): unknown
}

export type Command = Definition<Record<string, Parameter>>
export type Commands = Record<string, Command>

export interface Group {
  title: string
  commands: Commands
}

export function command<const Args extends Record<string, Parameter>>(definition: Definition<Args>): Command {
  return defineCommand(definition as CommandDef<Args>) as unknown as Command
}

export const JSON_FLAG = { json: { type: "boolean", description: "Print JSON" } } as const

export function flagsOf({ args = {} }: Command): [string, Parameter][] {
  return Object.entries(args).filter(([, { type }]) => type !== "positional")
}

export function positionalsOf({ args = {} }: Command): [string, Parameter][] {
  return Object.entries(args).filter(([, { type }]) => type === "positional")
}

export function aliasesOf(parameter: Parameter): string[] {
  return "alias" in parameter ? [parameter.alias ?? []].flat() : []
}

export function optionsOf(parameter: Parameter): string[] | undefined {
  return "options" in parameter ? parameter.options : undefined
}

export function isRequired({ type, required, default: fallback }: Parameter): boolean {
  return fallback === undefined && (required ?? type === "positional")
}

/** A switch that is on by default is typed in its negative form. */
export function spelling(name: string, parameter: Parameter): string {
  return parameter.type === "boolean" && parameter.default === true ? `--no-${name}` : `--${name}`
}

export function visible(commands: Commands): [string, Command][] {
  return Object.entries(commands).filter(([, { meta }]) => !meta.hidden)
}

export function commandNamed(commands: Commands, name: string): Command | undefined {
  return Object.entries(commands).find(([key, { meta }]) => key === name || meta.alias === name)?.[1]
}
