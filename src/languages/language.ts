import type { FactsBuilder } from "../lower/builder"
import type { Rules } from "../resolve/rules"
import type { SyntaxNode } from "../syntax/node"

/** Everything that cairn knows about a language. `registry.ts` lists them all. */
export type Language = ParsedLanguage | ScannedLanguage

/** Which files are written in a language. */
export interface Recognition {
  name: string
  /** In lower case, with the dot. */
  extensions: string[]
  /** Whole file names, such as `Makefile`. */
  filenames?: RegExp
  /** What the `#!` line of a script runs, without a version number. */
  interpreters?: string[]
  /** Decides between languages that share an extension. One without it is the default. */
  claims?(source: string): boolean
  /** Whether a file with a fitting name is plain text all the same, which is no problem to report. */
  ignores?(name: string, source: string): boolean
  /** Why this file cannot be parsed, if it cannot. */
  declines?(source: string): string | undefined
}

export interface ParsedLanguage extends Recognition {
  rules: Rules
  /** The embedded WebAssembly grammar. */
  grammar: string
  /** Rewrites source that the grammar would stumble on. Every offset and line must stay as it is. */
  prepare?(source: string): string
  extract(root: SyntaxNode, facts: FactsBuilder): void
  scan?: undefined
}

/** Outlined straight from `facts.source`. */
interface ScannedLanguage extends Recognition {
  rules: Rules
  scan(facts: FactsBuilder): void
  grammar?: undefined
  prepare?: undefined
}
