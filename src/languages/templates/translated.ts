import type { Expr } from "../../ir/expr"
import type { FactsBuilder } from "../../lower/builder"
import type { Translation } from "../../syntax/translation"
import { nodeAt } from "./scan"

/** Completes the facts of a translation's code with what only the template shows. */
export function addTemplate(facts: FactsBuilder, translation: Translation): void {
  // The names of the scaffolding are written nowhere.
  const written = facts.occurrences.splice(0).filter(({ name, role }) => name !== "" || role === "call")
  for (const occurrence of written) facts.occurrences.push(occurrence)
  for (const link of translation.links) {
    const at = nodeAt(facts, link)
    const target: Expr = { k: "module", name: link.specifier, scope: -1 }
    facts.import(at, target)
    if (link.role === "type") facts.occur(at, "type", target)
  }
  for (const { start, end } of translation.comments) facts.markSpan("comment", start, end)
  for (const { start, end } of translation.text) facts.markSpan("string", start, end)
}
