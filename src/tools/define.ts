import * as v from "valibot"
import type { Snapshot } from "../store/snapshot"
import type { Caller, Host, Owner, Profile, Reading } from "./host"

export const DEFAULT_BUDGET = 10_000

export const text = (description: string) => v.pipe(v.string(), v.nonEmpty(), v.description(description))
export const texts = (description: string) => v.pipe(v.array(v.string()), v.nonEmpty(), v.description(description))
export const flag = (description: string) => v.optional(v.pipe(v.boolean(), v.description(description)), false)
export const choice = <const Options extends string[]>(options: Options) => v.picklist(options)
export const whole = (least: number, most = Number.MAX_SAFE_INTEGER) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most))

/** The arguments of a tool whose answer is a list. */
export const paging = (limit: number) => ({ limit: v.optional(whole(1), limit), offset: v.optional(whole(0), 0) })

// The server's instructions describe these once, which keeps the tool list small.
const COMMON = {
  project: v.optional(v.pipe(v.string(), v.nonEmpty())),
  format: v.optional(choice(["text", "json"]), "text"),
}
const READING = {
  snapshot: v.optional(v.pipe(v.string(), v.nonEmpty())),
  budget: v.optional(whole(200), DEFAULT_BUDGET),
}

type Output<Entries extends v.ObjectEntries> = v.InferOutput<v.ObjectSchema<Entries, undefined>>
export type CommonArgs = Output<typeof COMMON> &
  Partial<Output<typeof READING>> & {
    limit?: number
    offset?: number
    /** How many projects the question goes to, which divide its allowance for counting. */
    shareOf?: number
  }

/** A CLI command that runs a tool. Every argument that it does not take otherwise becomes a flag. */
export interface Command {
  name: string
  description: string
  /** The argument that the command's words fill. A list takes each word; a text takes them all. */
  positional?: string
  fixed?: Record<string, unknown>
  /** One-letter flags. */
  short?: Record<string, string>
  examples: string[]
}

/** What a tool found, and where. */
export interface Outcome<Data> extends Partial<Reading<Data>> {
  data: Data
  /** The name of the group that was asked, or `*`. */
  group?: string
  /** The projects that a question to all of them leaves out. */
  unanswered?: string[]
}

/** Words the call that was made, with some arguments changed. */
export type Again = (changes: Record<string, unknown>) => string

export interface Context {
  host: Host
  caller: Caller
}

interface Shared<Entries extends v.ObjectEntries, Data, Args> {
  name: string
  description: string
  /** The smallest profile that has it. */
  profile: Profile
  /** For cairn's own clients: it can be called, but agents are not told of it. */
  unlisted?: boolean
  input: Entries
  /** Arguments that work, but are left out of the tool list. */
  unlistedArguments?: string[]
  commands: Command[]
  /** Runs in a read thread, on one snapshot. */
  read?(snapshot: Snapshot, args: Args): Data
  /** It can answer from the text alone, while a first build is still at work on the graph. */
  worksOnText?: boolean
  /**
   * The field, or the first of these that is set, that holds one page of rows. Text drops rows to fit.
   * A list named `files` has `filesTotal` rows in all if that is set, and else `total`.
   */
  list?: string[]
  /** A second list, which is paged with the same `offset`. */
  alongside?: string
  /** With `doubt`, the snapshot may lack something, and the text must not say that there is none. */
  render(data: Data, args: Args, doubt: string | undefined, again: Again): string
  /** The JSON answer, where that is not the data itself. */
  json?(data: Data, args: Args): object
  /** Whether nothing was found, if an empty `list` does not tell. */
  isEmpty?(data: Data, args: Args): boolean
  /** Whether these arguments ask for text that a script reads, which gets no footer and is never cut. */
  bare?(args: Args): boolean
  /** Whether they ask for bare text in which no character is escaped either. */
  exact?(args: Args): boolean
}

interface Reader<Data, Args> {
  kind: "reader"
  /** Replaces the usual way of finding a snapshot and calling `read`. */
  run?(context: Context, args: Args): Promise<Outcome<Data>>
  /** Joins the answers of several projects, for a group or `*`. Its list is joined already. */
  merge?(parts: Data[]): Data
}

/** It is refused wherever there is no owner to hand to it. */
interface Writer<Data, Args> {
  kind: "writer"
  write(owner: Owner, context: Context, args: Args): Promise<Outcome<Data>>
  /** It may delete or replace what the user stored. */
  destructive?: boolean
}

type Definition<Entries extends v.ObjectEntries, Data, Args = Output<Entries> & CommonArgs> = Shared<
  Entries,
  Data,
  Args
> &
  (Reader<Data, Args> | Writer<Data, Args>)

// biome-ignore lint/suspicious/noExplicitAny: each tool has its own arguments and data, checked where it is defined
export type Tool = Definition<v.ObjectEntries, any, any>

/** One definition drives MCP, the HTTP routes, the CLI and the reference page. */
export function defineTool<Entries extends v.ObjectEntries, Data extends object>(
  tool: Definition<Entries, Data>,
): Tool {
  const implied = tool.kind === "reader" ? { ...COMMON, ...READING } : COMMON
  // Its own arguments come first, and win over an implied one of the same name.
  return { ...tool, input: { ...tool.input, ...implied, ...tool.input } }
}
