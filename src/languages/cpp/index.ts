import grammar from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "file" }
import type { Language } from "../language"

export const cpp: Language = { name: "cpp", extensions: [".cpp", ".cc", ".hpp"], grammar, extract: () => {}, rules: {} }
