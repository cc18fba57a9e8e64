import { Flag } from "../ir/facts"
import type { Rules as CurrentRules } from "../resolve/rules"
import type { SyntaxNode } from "../syntax/node"
import type { Language as Current, Recognition } from "./language"
import { FactsBuilder } from "./legacy-builder"
import type { Rules } from "./legacy-rules"

/** Everything that cairn knows about a language. `registry.ts` lists them all. */
export type Language = ParsedLanguage | ScannedLanguage

export type { Recognition }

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

/** Adapts an extractor that does not use `lower/` yet. */
export function adapted(language: Language): Current {
  const { rules } = language
  const traits = {
    type:
      (rules.implicitReceiver ? Flag.membersInScope : 0) |
      (rules.functionalInterfaces ? Flag.functional : 0) |
      (rules.conversions ? Flag.converts | Flag.embeds : 0),
    callable: rules.overloads ? Flag.overloaded : 0,
    module: rules.sealedModules ? Flag.sealed : 0,
    callMember: rules.callMember,
  }
  const extract = language.scan ? (_root: SyntaxNode, facts: FactsBuilder) => language.scan(facts) : language.extract
  return {
    ...language,
    manifests: rules.manifests,
    rules: adaptedRules(rules),
    lower: (root, facts) => extract(root, new FactsBuilder(facts, traits)),
  }
}

function adaptedRules(rules: Rules): CurrentRules {
  // biome-ignore lint/suspicious/noExplicitAny: the two sets of types differ only in strictness
  const old = rules as any
  return {
    prelude: rules.prelude,
    fit: old.fit,
    definitionsOf: old.definitionsOf,
    implicitBases: old.implicitBases,
    lookUp: old.lookUp,
    resolveModule(specifier, { from, resolver, scope }) {
      const found = old.resolveModule?.(specifier, from, resolver, scope)
      return found?.k === "space" ? { ...found, files: () => old.filesOfSpace?.(found.name, resolver) ?? [] } : found
    },
    findName(name, site) {
      const { role, from, scope, resolver } = site
      if (old.findName) return old.findName(name, role, from, scope, resolver)
      const found = resolver.inSight(name, site) ?? old.missingName?.(name, from, resolver, scope)
      return found ?? (old.openNames ? { k: "unknown" } : undefined)
    },
    findMember: (of, name, { resolver, from, role }) => old.missingMember?.(of, name, resolver, from, role),
    choose:
      (old.suits || old.narrow) &&
      ((symbols, role, from) => {
        const possible = symbols.filter(({ decl }) => old.suits?.(decl, role) ?? true)
        return possible.length > 1 && old.narrow ? old.narrow(possible, from) : possible
      }),
  }
}
