import grammar from "tree-sitter-c/tree-sitter-c.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { declineDefineTable } from "./directives"
import { CExtractor } from "./extractor"
import { prepareSource } from "./prepare"
import { cRules } from "./rules"
import { C_WORDS } from "./words"

export const c: Language = {
  name: "c",
  tests: { runs: /(^|\/)test_[^/]*\.c$|[_-](unit)?tests?\.c$/ },
  extensions: [".c", ".h"],
  declines: declineDefineTable,
  grammar,
  prepare: (source) => prepareSource(source, C_WORDS),
  extract: (root, facts) => new CExtractor(facts).file(root),
  rules: cRules,
}
