import * as v from "valibot"
import { CairnError } from "../platform/errors"
import { withOwnNames } from "./aliases"
import type { CommonArgs, Tool } from "./define"
import { withinLimits } from "./limits"

/** Gemini CLI adds this to every call. */
const ADDED_BY_HOSTS = ["wait_for_previous"]

const TYPE_NAMES = {
  string: "a string",
  number: "a whole number",
  boolean: "true or false",
  array: "a list of strings",
}

export interface Argument {
  name: string
  type: "string" | "number" | "boolean" | "array" | "picklist"
  required: boolean
  description: string | undefined
  options: string[] | undefined
  fallback: unknown
}

export function argumentsOf(tool: Tool): Argument[] {
  return Object.entries(tool.input).map(([name, entry]) => describeArgument(name, entry))
}

function describeArgument(name: string, entry: v.ObjectEntries[string]): Argument {
  const optional = entry.type === "optional" ? (entry as v.OptionalSchema<v.GenericSchema, unknown>) : undefined
  const schema = optional?.wrapped ?? (entry as v.GenericSchema)
  const { options } = schema as { options?: string[] }
  const type = schema.type as Argument["type"]
  return {
    name,
    type,
    required: !optional,
    description: v.getDescription(schema),
    options,
    fallback: optional?.default,
  }
}

/** Checks arguments, forgiving what models and hosts commonly do to them. `ignored` names the unknown ones. */
export function parseArguments(tool: Tool, given: unknown): { args: CommonArgs; ignored: string[] } {
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new CairnError("invalid_argument", `the arguments of ${tool.name} must be a JSON object`)
  }
  const raw = withOwnNames(tool, given as Record<string, unknown>)
  const args: Record<string, unknown> = {}
  for (const [name, schema] of Object.entries(tool.input)) {
    const argument = describeArgument(name, schema)
    const value = coerce(raw[name], argument)
    const result = v.safeParse(schema, value)
    const isPlaceholder = value === "" || value === 0 || (Array.isArray(value) && value.length === 0)
    if (result.success) args[name] = withinLimits(name, result.output)
    else if (isPlaceholder && !argument.required) args[name] = argument.fallback
    else throw new CairnError("invalid_argument", complaint(tool, argument, value, result.issues[0]))
  }
  const ignored = Object.keys(raw).filter((name) => !Object.hasOwn(tool.input, name) && !ADDED_BY_HOSTS.includes(name))
  return { args: args as CommonArgs, ignored }
}

/** A call as an agent would write it, without the arguments that have their defaults: `get_outline(offset=200)`. */
export function callText(tool: Tool, args: object): string {
  const values = new Map(Object.entries(args))
  const written = argumentsOf(tool).flatMap(({ name, fallback }) => {
    const value = values.get(name)
    return value === undefined || value === fallback ? [] : `${name}=${JSON.stringify(value)}`
  })
  return `${tool.name}(${written.join(", ")})`
}

function coerce(value: unknown, { type }: Argument): unknown {
  if (value === null) return undefined
  if (Array.isArray(value) && value.length === 1 && type === "string") return value[0]
  if (typeof value === "number" && type === "string") return value === 0 ? "" : String(value)
  if (typeof value !== "string" || value === "") return value
  if (type === "number") return Number.isNaN(Number(value)) ? value : Number(value)
  if (type === "boolean") return /^(true|false)$/i.test(value) ? value.toLowerCase() === "true" : value
  if (type !== "array") return value
  try {
    return value.startsWith("[") ? JSON.parse(value) : [value]
  } catch {
    return [value] // a path such as [id].ts
  }
}

function complaint(tool: Tool, argument: Argument, value: unknown, issue: v.BaseIssue<unknown>): string {
  const { name, description } = argument
  if (value === undefined || value === "")
    return `${tool.name} needs \`${name}\`${description ? `: ${description}` : ""}`
  return `\`${name}\` must be ${expectation(argument, issue)}, not ${JSON.stringify(value).slice(0, 60)}`
}

function expectation({ type, options = [] }: Argument, issue: v.BaseIssue<unknown>): string {
  if (type === "picklist") return `one of ${options.join(", ")}`
  if (issue.type === "min_value") return `at least ${issue.requirement}`
  if (issue.type === "max_value") return `at most ${issue.requirement}`
  return TYPE_NAMES[type]
}
