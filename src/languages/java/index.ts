import grammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { JavaExtractor } from "./extractor"
import { javaRules } from "./rules"

export const java: Language = {
  name: "java",
  tests: { runs: /[a-z\d](Tests?|TestCase|IT)\.java$/, supports: /(^|\/)src\/(\w+Test|it|testFixtures)\// },
  extensions: [".java"],
  grammar,
  extract: (root, facts) => new JavaExtractor(facts).file(root),
  rules: javaRules,
}
