import grammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" }
import type { Language } from "../language"

export const java: Language = { name: "java", extensions: [".java"], grammar, extract: () => {}, rules: {} }
