// Code offers names to templates: a component its selector and its template's path, a view its context, a function the
// name of a filter. An offer is a hidden declaration in a shared space, so a template that asked for its key is
// resolved again when it comes or goes.
import type { Expr } from "../../ir/expr"
import { Flag } from "../../ir/facts"
import type { FactsBuilder } from "../../lower/builder"
import type { Resolver, Site } from "../../resolve/rules"
import { external, type Sym, unionOf, type Value } from "../../resolve/values"
import type { SyntaxNode } from "../../syntax/node"

const SPACE = "offered to templates"
/** Starts a specifier that asks for a key. */
export const ASKS = "template:"

/** A template that is rendered from more places than this takes the types of its names from the first. */
export const MAX_CONTEXTS = 64

export const Key = {
  /** An instance of the Angular component whose template has this path. */
  owner: (path: string): string => `templateUrl ${path}`,
  element: (name: string): string => `<${name}>`,
  attribute: (name: string, element = ""): string => `${element}[${name}]`,
  pipe: (name: string): string => `pipe ${name}`,
  /** A record of what a view passes to the template of this name. */
  context: (name: string): string => `render ${name}`,
  /** A `render` in Rails gives the template, as it names it, this local. */
  local: (template: string, name: string): string => `local ${name} of ${template}`,
  /** Each helper module under this `app` folder. */
  helpers: (app: string): string => `helpers of ${app}`,
  helperMethod: (name: string): string => `helper_method ${name}`,
  filter: (name: string): string => `filter ${name}`,
  test: (name: string): string => `is ${name}`,
  tag: (name: string): string => `{% ${name} %}`,
  global: (name: string): string => `{{ ${name} }}`,
}

export function offer(facts: FactsBuilder, at: SyntaxNode, key: string, value: Expr, parent = facts.scope): void {
  const flags = Flag.local | Flag.anonymous | Flag.implicit
  facts.declare(at, at, "key", { name: key, space: SPACE, type: value, parent, flags, signature: key, isUnnamed: true })
}

export const asking = (key: string): Expr => ({ k: "module", name: ASKS + key, scope: -1 })

export const offersOf = (key: string, resolver: Resolver): Sym[] => resolver.inSpace(SPACE, key)

/** What is offered under the key of a specifier. Anything else is a library's or the engine's own. */
export function answer(specifier: string, { resolver, role }: Site): Value {
  const key = specifier.slice(ASKS.length)
  return meaningOf(offersOf(key, resolver), resolver, role) ?? external(key)
}

/** Rivals are guesses. */
export function meaningOf(offers: Sym[], resolver: Resolver, role: Site["role"], isSure = true): Value | undefined {
  const isGuess = !isSure || offers.length > 1
  const values = offers.map(({ file, decl }): Value => {
    const found = decl.type ? resolver.find(file, decl.type, role) : { k: "unknown" as const }
    return found.k === "symbols" ? { ...found, isGuess } : found
  })
  return values.length > 0 ? unionOf(values) : undefined
}
