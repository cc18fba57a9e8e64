import grammar from "tree-sitter-wasm/swift/tree-sitter-swift.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { SwiftExtractor } from "./extractor"
import { hideNewSyntax } from "./prepare"
import { swiftRules } from "./rules"

export const swift: Language = {
  name: "swift",
  tests: { runs: /Tests?\.swift$/, supports: /(^|\/)\w*Tests\// },
  extensions: [".swift"],
  interpreters: ["swift"],
  grammar,
  prepare: hideNewSyntax,
  extract: (root, facts) => new SwiftExtractor(facts).visit(root),
  rules: swiftRules,
}
