import grammar from "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { KotlinExtractor } from "./extractor"
import { avoidMisreadings } from "./prepare"
import { kotlinRules } from "./rules"

export const kotlin: Language = {
  name: "kotlin",
  tests: { runs: /[a-z\d](Tests?|IT)\.kt$/, supports: /(^|\/)src\/(\w+Test|testFixtures)\// },
  extensions: [".kt", ".kts"],
  interpreters: ["kotlin"],
  grammar,
  prepare: avoidMisreadings,
  extract: (root, facts) => new KotlinExtractor(facts).visit(root),
  rules: kotlinRules,
}
