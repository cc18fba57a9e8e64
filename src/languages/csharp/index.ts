import grammar from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "file" }
import type { Language } from "../language"

export const csharp: Language = { name: "csharp", extensions: [".cs"], grammar, extract: () => {}, rules: {} }
