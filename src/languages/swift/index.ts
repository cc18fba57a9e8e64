import grammar from "tree-sitter-wasm/swift/tree-sitter-swift.wasm" with { type: "file" }
import type { Language } from "../language"

export const swift: Language = { name: "swift", extensions: [".swift"], grammar, extract: () => {}, rules: {} }
