import javascriptGrammar from "tree-sitter-javascript/tree-sitter-javascript.wasm" with { type: "file" }
import tsxGrammar from "tree-sitter-typescript/tree-sitter-tsx.wasm" with { type: "file" }
import typescriptGrammar from "tree-sitter-typescript/tree-sitter-typescript.wasm" with { type: "file" }
import { type Definition, defineLanguage, type Language } from "../language"
import { CONDITIONS } from "./conditions"
import { conventions } from "./conventions"
import { DECLARATIONS } from "./declarations"
import { EXPRESSIONS, STATEMENTS } from "./expressions"
import { header } from "./functions"
import { MODULE_STATEMENTS } from "./imports"
import { checkManifest, MANIFESTS } from "./manifests"
import { PATTERNS } from "./patterns"
import { hideNewSyntax, separateSignatures } from "./prepare"
import { program } from "./program"
import { typescriptRules } from "./rules"
import { TYPES, typeParameters } from "./types"
import { ScriptWalk } from "./walk"

export const SCRIPT: Definition<ScriptWalk> = {
  name: "typescript",
  extensions: [".ts", ".mts", ".cts"],
  interpreters: ["bun", "deno", "tsx", "ts-node"],
  conventions,
  tests: {
    runs: /[._-](test|spec|cy|e2e)\.[cm]?[jt]sx?$|(^|\/)(__tests__\/.*|tests?)\.[cm]?[jt]sx?$/,
    supports: /^spec\//,
  },
  manifests: MANIFESTS,
  checkManifest,
  grammar: typescriptGrammar,
  prepare: separateSignatures,
  repair: hideNewSyntax,
  rules: typescriptRules,
  file: program,
  nodes: { ...DECLARATIONS, ...MODULE_STATEMENTS, ...STATEMENTS, ...EXPRESSIONS },
  types: TYPES,
  patterns: PATTERNS,
  conditions: CONDITIONS,
  header,
  typeParameters,
}

export const typescript = defineLanguage(SCRIPT, ScriptWalk)

export const tsx: Language = { ...typescript, name: "tsx", extensions: [".tsx"], interpreters: [], grammar: tsxGrammar }

export const javascript: Language = {
  ...typescript,
  name: "javascript",
  extensions: [".js", ".mjs", ".cjs", ".jsx"],
  interpreters: ["node", "nodejs"],
  grammar: javascriptGrammar,
  prepare: undefined,
}
