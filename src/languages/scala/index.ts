import grammar from "tree-sitter-scala/tree-sitter-scala.wasm" with { type: "file" }
import { defineLanguage } from "../language"
import { DECLARATIONS, placement } from "./declarations"
import { EXPRESSIONS } from "./expressions"
import { compilationUnit, IMPORTS } from "./imports"
import { PATTERNS } from "./patterns"
import { hideNewSyntax } from "./repair"
import { scalaRules } from "./rules"
import { TYPES, typeParameters } from "./types"
import { ScalaWalk } from "./walk"

export const scala = defineLanguage<ScalaWalk>(
  {
    name: "scala",
    extensions: [".scala", ".sc", ".sbt"],
    interpreters: ["scala"],
    tests: { runs: /[a-z\d](Tests?|Spec|Suite)\.scala$/ },
    grammar,
    repair: hideNewSyntax,
    rules: scalaRules,
    file: compilationUnit,
    nodes: { ...IMPORTS, ...DECLARATIONS, ...EXPRESSIONS },
    types: TYPES,
    patterns: PATTERNS,
    placement,
    annotations: (node) => node.childrenOf("annotation"),
    typeParameters,
  },
  ScalaWalk,
)
