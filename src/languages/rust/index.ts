import grammar from "tree-sitter-rust/tree-sitter-rust.wasm" with { type: "file" }
import { defineLanguage } from "../language"
import { conventions } from "./conventions"
import { EXPRESSIONS } from "./expressions"
import { header, ITEMS, itemsAndStatements, placement } from "./items"
import { PATTERNS } from "./patterns"
import { rustRules } from "./rules"
import { TYPES, typeParameters } from "./types"
import { RustWalk } from "./walk"

export const rust = defineLanguage<RustWalk>(
  {
    name: "rust",
    extensions: [".rs"],
    conventions,
    tests: { runs: /(^|\/)tests\/[^/]+\.rs$|(^|\/|_)tests?\.rs$/ },
    manifests: /(^|\/)Cargo\.toml$/,
    checkManifest: (text) => Bun.TOML.parse(text),
    grammar,
    rules: rustRules,
    file: itemsAndStatements,
    nodes: { ...ITEMS, ...EXPRESSIONS },
    types: TYPES,
    patterns: PATTERNS,
    placement,
    header,
    typeParameters,
  },
  RustWalk,
)
