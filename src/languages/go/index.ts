import grammar from "tree-sitter-go/tree-sitter-go.wasm" with { type: "file" }
import { boundName } from "../../lower/patterns"
import { defineLanguage } from "../language"
import { conventions } from "./conventions"
import { DECLARATIONS, placement, sourceFile } from "./declarations"
import { EXPRESSIONS } from "./expressions"
import { checkManifest, packageOf } from "./packages"
import { goRules } from "./rules"
import { header, TYPES, typeParameters } from "./types"
import { GoWalk } from "./walk"

export const go = defineLanguage<GoWalk>(
  {
    name: "go",
    extensions: [".go"],
    conventions,
    tests: { runs: /_test\.go$/ },
    manifests: /(^|\/)go\.(mod|work)$/,
    checkManifest,
    packageOf,
    grammar,
    rules: goRules,
    file: sourceFile,
    nodes: { ...DECLARATIONS, ...EXPRESSIONS },
    types: TYPES,
    patterns: { identifier: boundName },
    placement,
    header,
    typeParameters,
  },
  GoWalk,
)
