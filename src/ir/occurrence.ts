// Where names are written, and what else the text around them is. Together these account for a file's every word:
// in `total += price(item) // net`, `total` is a write, `price` a call, `item` a local and `net` prose.
import type { Expr } from "./expr"

/** These are stored by position, so only add to the end. */
export const OCCURRENCE_ROLES = ["call", "read", "write", "type", "import", "inherit", "declare"] as const
export type OccurrenceRole = (typeof OCCURRENCE_ROLES)[number]

/** Lines count from 1, and columns from 0 in UTF-16 code units. */
export interface Position {
  line: number
  column: number
}

export const OccurrenceFlag = {
  /** It is reached through `super`, so no override runs in its place. */
  super: 1,
  /** It names an annotation, attribute or decorator of the declaration `source`. */
  annotation: 2,
  /** It follows a receiver or a path, so it is not a name of the scopes around it. */
  qualified: 4,
  /** The code means it without naming it, as `super(…)` means a constructor. */
  implicit: 8,
  /** A call through a local. Its name is the local's, whatever it turns out to run. */
  local: 16,
  /** It is a use only if it turns out to have a target, as `+` is a call only where a class overloads it. */
  tentative: 32,
  /** Naming a function here runs it, as in Scala. */
  runs: 64,
} as const

/** The bits of an occurrence's flags from here up number the framework that made it, from 1. */
export const RULE_SHIFT = 8

/** A place where a name is written that is not a local's, or where a local is called. */
export interface Occurrence extends Position {
  /** As it is written, with any sigil or quotes. */
  name: string
  role: OccurrenceRole
  flags: number
  /** The index of the enclosing declaration, or -1. */
  source: number
  /** For a call, the `call` expression. */
  target: Expr
  /** For a call or an annotation: its arguments that are strings, or lists of them. */
  literals: LiteralArgument[] | undefined
}

export interface LiteralArgument {
  /** Its label, or else its position among the arguments. */
  key: string | number
  values: string[]
}

/** From `start` up to `end`. */
export interface Span {
  kind: "comment" | "string"
  start: Position
  end: Position
}

/** What is known of a file's text without resolving anything. Each list is in the order of the text. */
export interface Layout {
  /** Where a local, a parameter or a type parameter is declared or used. */
  locals: Position[]
  /** A string's span takes in its quotes, and leaves out the code that is interpolated in it. */
  spans: Span[]
}

export function comparePositions(one: Position, other: Position): number {
  return one.line - other.line || one.column - other.column
}
