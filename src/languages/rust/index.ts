import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" }
import type { Language } from "../language"

export const rust: Language = { name: "rust", extensions: [".rs"], grammar, extract: () => {}, rules: {} }
