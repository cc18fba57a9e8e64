import grammar from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { CSharpExtractor } from "./extractor"
import { joinBranches } from "./prepare"
import { csharpRules } from "./rules"

export const csharp: Language = {
  name: "csharp",
  tests: { runs: /[a-z\d]Tests?\.cs$/, supports: /(^|\/)[^/]*[a-z\d.](Tests?|Specs)\// },
  extensions: [".cs", ".csx"],
  grammar,
  prepare: joinBranches,
  extract: (root, facts) => new CSharpExtractor(facts).file(root),
  rules: csharpRules,
}
