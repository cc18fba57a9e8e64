import grammar from "tree-sitter-php/tree-sitter-php.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { PhpExtractor } from "./extractor"
import { phpRules } from "./rules"

export const php: Language = {
  name: "php",
  tests: { runs: /(Test|Cest)\.php$|(^|\/)spec\/.*Spec\.php$/ },
  extensions: [".php", ".phtml"],
  interpreters: ["php"],
  grammar,
  extract: (root, facts) => new PhpExtractor(facts).visit(root),
  rules: phpRules,
}
