import grammar from "tree-sitter-php/tree-sitter-php.wasm" with { type: "file" }
import type { Language } from "../language"

export const php: Language = { name: "php", extensions: [".php"], grammar, extract: () => {}, rules: {} }
