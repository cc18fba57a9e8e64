import grammar from "tree-sitter-java/tree-sitter-java.wasm" with { type: "file" }
import { boundName } from "../../lower/patterns"
import { defineLanguage } from "../language"
import { jvmPackageOf } from "../packages"
import { compilationUnit, DECLARATIONS, header, placement } from "./declarations"
import { EXPRESSIONS } from "./expressions"
import { javaRules } from "./rules"
import { STATEMENTS } from "./statements"
import { TYPES, typeParameters } from "./types"

export const java = defineLanguage({
  name: "java",
  extensions: [".java"],
  conventions: { publishedAs: jvmPackageOf },
  tests: { runs: /[a-z\d](Tests?|TestCase|IT)\.java$/, supports: /(^|\/)src\/(\w+Test|it|testFixtures)\// },
  grammar,
  rules: javaRules,
  file: compilationUnit,
  nodes: { ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS },
  types: TYPES,
  patterns: { identifier: boundName },
  placement,
  annotations: (node) => node.child("modifiers")?.children ?? [],
  header,
  typeParameters,
})
