// A language of which only the grammar is known. It has symbols, and calls that are guessed from their names.
import { send } from "../../ir/expr"
import { Flag, isCallableKind, isTypeKind, isValueKind } from "../../ir/facts"
import { OccurrenceFlag } from "../../ir/occurrence"
import type { FactsBuilder } from "../../lower/builder"
import type { AddedLanguage } from "../../platform/added-languages"
import { preferring } from "../../platform/lists"
import type { Rules } from "../../resolve/rules"
import { symbolsOf } from "../../resolve/values"
import type { SyntaxNode } from "../../syntax/node"
import type { Language } from "../language"
import { type Reader, readerOf } from "./reader"

const spaceOf = (language: string): string => `added:${language}`

export function defineAdded({ name, extensions, grammar, tags }: AddedLanguage): Language {
  return {
    name,
    extensions,
    grammar,
    tags,
    rules: guessingRules,
    lower: (root, facts, found) => new Walk(facts, readerOf(found), spaceOf(name)).visit(root),
  }
}

/** A call may mean any function or type of its name in the language, and most likely one of its own file. */
export const guessingRules: Rules = {
  dispatch({ name }, { from, resolver }) {
    const namesakes = resolver.inSpace(spaceOf(from.surface.language), name)
    const found = symbolsOf(preferring(namesakes, ({ file }) => file === from))
    return found && { ...found, isGuess: true }
  },
}

class Walk {
  /** Where the names start that have been recorded. Nested nodes may each claim the same one. */
  private readonly taken = new Set<number>()

  constructor(
    private readonly facts: FactsBuilder,
    private readonly reader: Reader,
    private readonly space: string,
  ) {}

  visit(node: SyntaxNode): void {
    const { facts } = this
    const outer = facts.scope
    this.declare(node)
    const callee = this.reader.calleeOf(node)
    if (callee && this.claim(callee)) {
      const flags = callee.start > node.start ? OccurrenceFlag.qualified : 0
      facts.occur(callee, "call", { k: "call", of: send(callee.text, "implicit", []), items: [] }, flags)
    }
    for (const child of node.children) this.visit(child)
    facts.scope = outer
  }

  private declare(node: SyntaxNode): void {
    const { facts } = this
    const definition = this.reader.definitionOf(node)
    const around = facts.decls[facts.scope]?.kind ?? ""
    const isLocal = isCallableKind(around)
    if (!definition || (isLocal && isValueKind(definition.kind)) || !this.claim(definition.name)) return
    const kind = definition.kind === "function" && isTypeKind(around) ? "method" : definition.kind
    const space = isValueKind(kind) ? undefined : this.space
    facts.scope = facts.declare(node, definition.name, kind, {
      space,
      flags: isLocal ? Flag.local : Flag.exported,
    }).index
  }

  private claim({ start, end, line, endLine }: SyntaxNode): boolean {
    if (this.taken.has(start) || end === start || endLine > line) return false
    this.taken.add(start)
    return true
  }
}
