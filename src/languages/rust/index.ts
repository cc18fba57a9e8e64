import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { RustItems } from "./items"
import { rustRules } from "./rules"

export const rust: Language = {
  name: "rust",
  tests: { runs: /(^|\/)tests\/[^/]+\.rs$|(^|\/|_)tests?\.rs$/ },
  extensions: [".rs"],
  grammar,
  extract: (root, facts) => new RustItems(facts).body(root),
  rules: rustRules,
}
