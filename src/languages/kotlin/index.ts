import grammar from "tree-sitter-wasm/kotlin/tree-sitter-kotlin.wasm" with { type: "file" }
import type { Language } from "../language"

export const kotlin: Language = { name: "kotlin", extensions: [".kt"], grammar, extract: () => {}, rules: {} }
