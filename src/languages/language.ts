import type { FactsBuilder } from "./builder"
import type { Rules } from "./rules"
import type { SyntaxNode } from "./syntax"

/** Everything that cairn knows about a language. `registry.ts` lists them all. */
export interface Language {
  name: string
  /** In lower case, with the dot. */
  extensions: string[]
  /** Whole file names, such as `Makefile`. */
  filenames?: RegExp
  /** What the `#!` line of a script runs, without a version number. */
  interpreters?: string[]
  /** Decides between languages that share an extension. One without it is the default. */
  claims?(source: string): boolean
  /** Why this file should stay plain text, if it should. */
  declines?(source: string): string | undefined
  /** The embedded WebAssembly grammar. */
  grammar: string
  /** Rewrites source that the grammar would stumble on. Every offset and line must stay as it is. */
  prepare?(source: string): string
  extract(root: SyntaxNode, facts: FactsBuilder): void
  rules: Rules
}
