import grammar from "tree-sitter-python/tree-sitter-python.wasm" with { type: "file" }
import { defineLanguage } from "../language"
import { TARGETS } from "./assignments"
import { CONDITIONS } from "./conditions"
import { conventions } from "./conventions"
import { block } from "./definitions"
import { EXPRESSIONS } from "./expressions"
import { flagExports } from "./imports"
import { hideNewSyntax } from "./repair"
import { checkManifest, MANIFESTS } from "./roots"
import { pythonRules } from "./rules"
import { STATEMENTS } from "./statements"
import { PythonWalk } from "./walk"

export const python = defineLanguage<PythonWalk>(
  {
    name: "python",
    extensions: [".py", ".pyi", ".pyw"],
    interpreters: ["python", "pypy"],
    conventions,
    tests: { runs: /(^|\/)(test_[^/]*|[^/]*_test|tests)\.py$/, supports: /(^|\/)conftest\.py$/ },
    manifests: MANIFESTS,
    checkManifest,
    grammar,
    repair: hideNewSyntax,
    rules: pythonRules,
    file(cx, root) {
      block(cx, root)
      flagExports(cx)
    },
    nodes: { ...STATEMENTS, ...EXPRESSIONS },
    patterns: TARGETS,
    conditions: CONDITIONS,
    argument: (node) =>
      node.type === "keyword_argument" ? { label: node.field("name"), value: node.field("value") } : { value: node },
  },
  PythonWalk,
)
