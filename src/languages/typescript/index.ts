import javascriptGrammar from "tree-sitter-javascript/tree-sitter-javascript.wasm" with { type: "file" }
import tsxGrammar from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" }
import typescriptGrammar from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" }
import type { Language } from "../legacy-language"
import { extractTypeScript } from "./extractor"
import { separateSignatures } from "./prepare"
import { typescriptRules } from "./rules"

export const typescript: Language = {
  name: "typescript",
  tests: {
    runs: /[._-](test|spec|cy|e2e)\.[cm]?[jt]sx?$|(^|\/)(__tests__\/|tests?\.[cm]?[jt]sx?$)/,
    supports: /^spec\//,
  },
  extensions: [".ts", ".mts", ".cts"],
  interpreters: ["bun", "deno", "tsx", "ts-node"],
  grammar: typescriptGrammar,
  prepare: separateSignatures,
  extract: extractTypeScript,
  rules: typescriptRules,
}

export const tsx: Language = { ...typescript, name: "tsx", extensions: [".tsx"], interpreters: [], grammar: tsxGrammar }

export const javascript: Language = {
  ...typescript,
  name: "javascript",
  extensions: [".js", ".mjs", ".cjs", ".jsx"],
  interpreters: ["node", "nodejs"],
  grammar: javascriptGrammar,
  prepare: undefined,
}
