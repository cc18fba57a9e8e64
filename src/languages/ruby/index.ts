import grammar from "tree-sitter-ruby/tree-sitter-ruby.wasm" with { type: "file" }
import type { Language } from "../language"

export const ruby: Language = { name: "ruby", extensions: [".rb"], grammar, extract: () => {}, rules: {} }
