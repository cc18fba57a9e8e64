import grammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" }
import type { Language } from "../language"
import { JavaExtractor } from "./extractor"
import { javaRules } from "./rules"

export const java: Language = {
  name: "java",
  extensions: [".java"],
  grammar,
  extract: (root, facts) => new JavaExtractor(facts).file(root),
  rules: javaRules,
}
