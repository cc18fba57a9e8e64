import grammar from "tree-sitter-go/tree-sitter-go.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { GoExtractor } from "./extractor"
import { goRules } from "./rules"

export const go: Language = {
  name: "go",
  tests: { runs: /_test\.go$/ },
  extensions: [".go"],
  grammar,
  extract: (root, facts) => new GoExtractor(facts, root.child("package_clause")?.children[0]?.text ?? "").file(root),
  rules: goRules,
}
