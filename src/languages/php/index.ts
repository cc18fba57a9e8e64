import grammar from "tree-sitter-php/tree-sitter-php.wasm" with { type: "file" }
import type { Language } from "../language"
import { PhpExtractor } from "./extractor"
import { phpRules } from "./rules"

export const php: Language = {
  name: "php",
  extensions: [".php", ".phtml"],
  interpreters: ["php"],
  grammar,
  extract: (root, facts) => new PhpExtractor(facts).visit(root),
  rules: phpRules,
}
