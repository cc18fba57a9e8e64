import grammar from "tree-sitter-c/tree-sitter-c.wasm" with { type: "file" }
import type { Language } from "../language"

export const c: Language = { name: "c", extensions: [".c", ".h"], grammar, extract: () => {}, rules: {} }
