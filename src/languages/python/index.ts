import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { extractPython } from "./extractor"
import { pythonRules } from "./rules"

export const python: Language = {
  name: "python",
  tests: { runs: /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/, supports: /(^|\/)conftest\.py$/ },
  extensions: [".py", ".pyi", ".pyw"],
  interpreters: ["python", "pypy"],
  grammar,
  extract: extractPython,
  rules: pythonRules,
}
