import grammar from "tree-sitter-wasm/swift/tree-sitter-swift.wasm" with { type: "file" }
import { boundName } from "../../lower/patterns"
import { defineLanguage } from "../language"
import { DECLARATIONS, placement } from "./declarations"
import { EXPRESSIONS } from "./expressions"
import { hideNewSyntax, repair } from "./prepare"
import { swiftRules } from "./rules"
import { bindPattern, STATEMENTS } from "./statements"
import { TYPES, typeParameters } from "./types"
import { SwiftWalk } from "./walk"

export const swift = defineLanguage<SwiftWalk>(
  {
    name: "swift",
    extensions: [".swift"],
    interpreters: ["swift"],
    tests: { runs: /Tests?\.swift$/, supports: /(^|\/)\w*Tests\// },
    manifests: /(^|\/)Package\.swift$/,
    grammar,
    prepare: hideNewSyntax,
    repair,
    rules: swiftRules,
    nodes: { ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS },
    types: TYPES,
    patterns: { simple_identifier: boundName, pattern: (cx, node, value) => bindPattern(cx, node, value, true) },
    placement,
    annotations: (node) => node.child("modifiers")?.childrenOf("attribute") ?? [],
    typeParameters,
  },
  SwiftWalk,
)
