import {
  aliasesOf,
  type Command,
  type Commands,
  flagsOf,
  type Group,
  isRequired,
  optionsOf,
  type Parameter,
  positionalsOf,
  spelling,
  visible,
} from "./command"
import { paint } from "./output"

export type Row = [label: string, description: string]

const EXAMPLES = ["cairn setup", "cairn search 'connection refused'", "cairn callers Cart.total"]
const WIDEST_LABEL = 30

export function overview(groups: Group[]): string {
  return [
    "cairn: a code index for coding agents",
    section("Usage", ["cairn COMMAND [flags]", "cairn COMMAND --help", "cairn --version"]),
    ...groups.map(({ title, commands }) => section(title, columns(commandRows(commands)))),
    section("Examples", EXAMPLES),
    "The exit status is 0 on success, 1 for no match, and 2 for bad usage or a failure.",
  ].join("\n\n")
}

export function commandHelp(title: string, command: Command): string {
  return [
    command.meta.description,
    section("Usage", [usageLine(title, command)]),
    section("Commands", columns(commandRows(command.subCommands ?? {}))),
    section("Arguments", columns(positionalRows(command))),
    section("Flags", columns(flagRows(command))),
    section("Examples", examplesOf(title, command)),
  ]
    .filter(Boolean)
    .join("\n\n")
}

export function usageLine(title: string, command: Command): string {
  if (command.subCommands) return `${title} ${command.default ? "[COMMAND]" : "COMMAND"}`
  const words = positionalsOf(command).map(([name, parameter]) => {
    const word = `${name.toUpperCase()}${parameter.multiple ? "..." : ""}`
    return isRequired(parameter) ? word : `[${word}]`
  })
  return [title, ...(flagsOf(command).length > 0 ? ["[flags]"] : []), ...words].join(" ")
}

export function examplesOf(title: string, { meta }: Command): string[] {
  return (meta.examples ?? []).map((example) => `${title} ${example}`.trimEnd())
}

export function commandRows(commands: Commands): Row[] {
  return visible(commands).map(([name, { meta }]) => [name, meta.description])
}

export function positionalRows(command: Command): Row[] {
  return positionalsOf(command).flatMap(([name, { description }]): Row[] =>
    description ? [[name.toUpperCase(), description]] : [],
  )
}

export function flagRows(command: Command): Row[] {
  return flagsOf(command).map(([name, parameter]) => {
    const aliases = aliasesOf(parameter).map((alias) => `${alias.length === 1 ? "-" : "--"}${alias}, `)
    return [`${aliases.join("")}${spelling(name, parameter)}${valueHint(name, parameter)}`, describeFlag(parameter)]
  })
}

export function describeFlag(parameter: Parameter): string {
  const { type, description, default: fallback, multiple } = parameter
  if (type === "boolean") return (fallback === true && parameter.negativeDescription) || (description ?? "")
  const remarks = [optionsOf(parameter)?.join(", "), fallback && `default ${fallback}`, multiple && "repeatable"]
  const remark = remarks.filter(Boolean).join("; ")
  return [description, remark && `(${remark})`].filter(Boolean).join(" ")
}

function valueHint(name: string, parameter: Parameter): string {
  return parameter.type === "boolean"
    ? ""
    : ` ${(parameter.valueHint ?? name.slice(name.lastIndexOf("-") + 1)).toUpperCase()}`
}

function section(title: string, lines: string[]): string {
  return lines.length === 0 ? "" : [paint("bold", `${title}:`), ...lines.map((line) => `  ${line}`)].join("\n")
}

function columns(rows: Row[]): string[] {
  const width = Math.min(WIDEST_LABEL, Math.max(12, ...rows.map(([label]) => label.length)))
  return rows.map(([label, description]) => `${paint("cyan", label.padEnd(width))}  ${description}`.trimEnd())
}
