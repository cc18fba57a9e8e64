// A file's calls as frameworks see them, the same in every language. In `app.get("/users/" + id, show)`, the
// invocation's name is `get`, its receiver is the term `app`, and its arguments are a text and a name. Terms are made
// only for files in which a framework is interested, and are not stored.
import type { Expr } from "./expr"
import type { Occurrence } from "./occurrence"
import type { Text } from "./wiring"

/** A stretch of the source. */
export interface Extent {
  start: number
  end: number
  line: number
  endLine: number
}

/** A written value. A local, or a variable of the same file, offers the parts of what it was last given. */
export interface Term extends Extent {
  /** What it means to the resolver. */
  value: Expr
  /** The name that it ends in, as `router` in `this.router`; else "". */
  name: string
  /** That of its name, unless it is a local. */
  occurrence: Occurrence | undefined
  /** What it is a member of. */
  holder: Term | undefined
  /** For a string or a symbol, also one that is joined, interpolated or formatted. */
  text: Text | undefined
  /** Its text, if all of it is written out. */
  string: string | undefined
  isSymbol: boolean
  /** Whether it is `None`, `nil` or `null`. */
  isNothing: boolean
  /** For `true` and `false`. */
  truth: boolean | undefined
  /** For a list or a tuple, or several that are added up. */
  items: Term[] | undefined
  /** For an object, a dictionary or a hash. What is spread into it has a key that starts with `...`. */
  entries: Map<string, Term> | undefined
  call: Invocation | undefined
  /** For a function that is written in place: where it is. */
  function: Extent | undefined
  parameter: ParameterTerm | undefined
  /** The names that are written inside it. */
  mentions: Occurrence[]
  /** What it is while these variables have these values, also where they are interpolated. */
  given(values: Values): Term
}

export type Values = ReadonlyMap<string, Term>

/** A call, or an annotation. */
export interface Invocation extends Extent {
  name: string
  /** Where its name is. */
  at: Extent
  occurrence: Occurrence
  /** What is called. */
  callee: Expr
  /** The expression that stands for its result throughout the file. */
  result: Expr
  receiver: Term | undefined
  /** Those without a label. */
  args: Term[]
  /** Those with one. */
  options: Map<string, Term>
  /** The names that are written inside it. */
  mentions: Occurrence[]
  /** A block that follows the arguments. */
  block: Term | undefined
  /** The call whose receiver it is. */
  next: Invocation | undefined
  /** The call that is given the function, or the block, in which it stands. */
  around: Invocation | undefined
  /** The nearest loop around it, if that goes over a written list. */
  loop: Loop | undefined
  /** The same call, with the arguments that it has while these variables have these values. */
  given(values: Values): Invocation
}

export interface Loop {
  variables: string[]
  rows: Term[]
}

export interface ParameterTerm extends Extent {
  name: string
  /** Among those that callers pass. */
  position: number
  type: Expr
  hasDefault: boolean
  /** An unknown of its own, by which it is told in a text. */
  standIn: Expr
  /** The function that has it. */
  function: Extent
  /** The index of that function's declaration, if it has one. */
  decl: number | undefined
}

/** A value that is given to a variable or a field, or that a function returns. */
export interface Assignment {
  /** The variable's or the function's name. */
  name: string
  /** Unknown for a local. */
  into: Expr
  value: Term
}

export interface Terms {
  /** Those whose names fit, or all. A call comes after those in its receiver and its arguments. */
  calls(names?: RegExp): Invocation[]
  assignments: Assignment[]
  parameters: ParameterTerm[]
}

/** A term that is no text may still be a constant, or a parameter, that holds one. */
export const textOrValue = (term: Term): Text => term.text ?? [term.parameter?.standIn ?? term.value]

export const contains = (outer: Extent, inner: Extent): boolean => outer.start <= inner.start && inner.end <= outer.end
