import grammar from "tree-sitter-go/tree-sitter-go.wasm" with { type: "file" }
import type { Language } from "../language"
import { GoDeclarations } from "./declarations"
import { goRules } from "./rules"

export const go: Language = {
  name: "go",
  extensions: [".go"],
  grammar,
  extract: (root, facts) => new GoDeclarations(facts).file(root),
  rules: goRules,
}
