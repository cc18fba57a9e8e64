// A language is one definition, at whatever depth it reaches: which files are its, how they are parsed, what the nodes
// of its tree mean, and how its names are found. `registry.ts` lists them all.

import type { FactsBuilder } from "../lower/builder"
import { Lowering } from "../lower/lowering"
import type { Meaning } from "../lower/meaning"
import { type Tables, tablesOf } from "../lower/tables"
import type { Rules } from "../resolve/rules"
import type { SyntaxNode } from "../syntax/node"
import type { Tags } from "../syntax/tags"
import type { Translation } from "../syntax/translation"
import type { Conventions } from "./conventions"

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
  /** Its own conventions for tests, beyond the folders that every language uses. */
  tests?: TestConventions
  conventions?: Conventions
  /** Its files are documents or data, so no name in them is a use. */
  isProse?: boolean
  /** Why this file cannot be parsed, if it cannot. */
  declines?(source: string): string | undefined
}

/** Patterns of paths. */
export interface TestConventions {
  /** The files that its test runners pick by name. */
  runs?: RegExp
  /** Other files that only tests use. */
  supports?: RegExp
}

interface Common extends Recognition {
  /** The embedded WebAssembly grammar. */
  grammar?: string
  /** Rewrites source that the grammar would stumble on. Every offset and line must stay as it is. */
  prepare?(source: string): string
  /**
   * The same, but tried only on a file with syntax errors, and kept only if it leaves fewer. Only the parser sees it,
   * so a name that it disguises keeps its text.
   */
  repair?(code: string): string
  /** For a template: the code that it stands for, which is parsed in its place. */
  translate?(source: string): Translation
  /** The paths whose text its rules may read. */
  manifests?: RegExp
  /** Where a package is imported whole: the folder whose import brings in this file. */
  packageOf?(path: string): string | undefined
  /** Throws on one of those that its rules can make nothing of, or not all. */
  checkManifest?(text: string, name: string): void
}

export interface Language extends Common {
  rules: Rules
  /** The path of a tags query, whose matches `lower` is given. */
  tags?: string
  lower(root: SyntaxNode, facts: FactsBuilder, tags?: Tags): void
}

export interface Definition<C> extends Common, Meaning<C> {
  rules?: Rules
  /** Walks a whole file, where there is more to that than walking its root. */
  file?(cx: C, root: SyntaxNode): void
}

/** A subclass of `Lowering`, for a language whose walk has state of its own. */
type Walk<C> = new (facts: FactsBuilder, meaning: Tables<Lowering>) => C

export function defineLanguage(definition: Definition<Lowering>): Language
export function defineLanguage<C extends Lowering>(definition: Definition<C>, walk: Walk<C>): Language
export function defineLanguage(definition: Definition<Lowering>, Walk: Walk<Lowering> = Lowering): Language {
  let tables: Tables<Lowering> | undefined
  return {
    ...definition,
    rules: definition.rules ?? {},
    lower(root, facts) {
      tables ??= tablesOf(definition)
      const cx = new Walk(facts, tables)
      if (definition.file) definition.file(cx, root)
      else cx.visit(root)
    },
  }
}
