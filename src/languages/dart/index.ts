import grammar from "tree-sitter-wasm/dart/tree-sitter-dart.wasm" with { type: "file" }
import { boundName } from "../../lower/patterns"
import { defineLanguage } from "../language"
import { DECLARATIONS, members, placement } from "./declarations"
import { DIRECTIVES } from "./directives"
import { EXPRESSIONS } from "./expressions"
import { dartRules } from "./rules"
import { CONDITIONS, STATEMENTS } from "./statements"
import { TYPES, typeParameters } from "./types"

export const dart = defineLanguage({
  name: "dart",
  extensions: [".dart"],
  interpreters: ["dart"],
  tests: { runs: /_test\.dart$/ },
  manifests: /(^|\/)pubspec\.yaml$/,
  checkManifest: (text) => Bun.YAML.parse(text),
  grammar,
  rules: dartRules,
  file: members,
  nodes: { ...DIRECTIVES, ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS },
  types: TYPES,
  patterns: { identifier: boundName },
  conditions: CONDITIONS,
  placement,
  typeParameters,
})
