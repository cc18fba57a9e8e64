import grammar from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "file" }
import type { Language } from "../language"
import { CSharpExtractor } from "./extractor"
import { joinBranches } from "./prepare"
import { csharpRules } from "./rules"

export const csharp: Language = {
  name: "csharp",
  extensions: [".cs", ".csx"],
  grammar,
  prepare: joinBranches,
  extract: (root, facts) => new CSharpExtractor(facts).file(root),
  rules: csharpRules,
}
