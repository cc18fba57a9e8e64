import grammar from "tree-sitter-php/tree-sitter-php.wasm" with { type: "file" }
import { type Definition, defineLanguage } from "../language"
import { DECLARATIONS, header, placement } from "./declarations"
import { CONDITIONS, EXPRESSIONS } from "./expressions"
import { phpRules } from "./rules"
import { STATEMENTS, TARGETS } from "./statements"
import { TYPES } from "./types"
import { PhpWalk } from "./walk"

export const PHP: Definition<PhpWalk> = {
  name: "php",
  extensions: [".php", ".phtml"],
  interpreters: ["php"],
  tests: { runs: /(Test|Cest)\.php$|(^|\/)spec\/.*Spec\.php$/ },
  grammar,
  rules: phpRules,
  nodes: { ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS },
  types: TYPES,
  patterns: TARGETS,
  conditions: CONDITIONS,
  placement,
  annotations: (node) => node.fields("attributes"),
  header,
  argument: (node) => ({ label: node.field("name"), value: node.children.at(-1) }),
}

export const php = defineLanguage(PHP, PhpWalk)
