import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" }
import type { Language } from "../language"
import { extractPython } from "./extractor"
import { pythonRules } from "./rules"

export const python: Language = {
  name: "python",
  extensions: [".py", ".pyi", ".pyw"],
  interpreters: ["python", "pypy"],
  grammar,
  extract: extractPython,
  rules: pythonRules,
}
