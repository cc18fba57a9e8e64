import grammar from "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm" with { type: "file" }
import { defineLanguage } from "../language"
import { jvmPackageOf } from "../packages"
import { DECLARATIONS, placement, sourceFile } from "./declarations"
import { EXPRESSIONS } from "./expressions"
import { avoidMisreadings, hideNewSyntax } from "./prepare"
import { kotlinRules } from "./rules"
import { CONDITIONS, PATTERNS, STATEMENTS } from "./statements"
import { TYPES, typeParameters } from "./types"
import { KotlinWalk } from "./walk"

export const kotlin = defineLanguage<KotlinWalk>(
  {
    name: "kotlin",
    extensions: [".kt", ".kts"],
    interpreters: ["kotlin"],
    conventions: { publishedAs: jvmPackageOf },
    tests: { runs: /[a-z\d](Tests?|IT)\.kt$/, supports: /(^|\/)src\/(\w+Test|testFixtures)\// },
    grammar,
    prepare: avoidMisreadings,
    repair: hideNewSyntax,
    rules: kotlinRules,
    file: sourceFile,
    nodes: { ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS },
    types: TYPES,
    patterns: PATTERNS,
    conditions: CONDITIONS,
    placement,
    annotations: (node) => node.child("modifiers")?.childrenOf("annotation") ?? [],
    typeParameters,
  },
  KotlinWalk,
)
