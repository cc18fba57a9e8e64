import grammar from "tree-sitter-c/tree-sitter-c.wasm" with { type: "file" }
import { Flag } from "../../ir/facts"
import { boundName } from "../../lower/patterns"
import { defineLanguage } from "../language"
import { MANIFESTS } from "./compile-commands"
import { DECLARATIONS, translationUnit } from "./declarations"
import { declineDefineTable } from "./directives"
import { EXPRESSIONS } from "./expressions"
import { prepareSource } from "./prepare"
import { repairC } from "./repair"
import { cRules } from "./rules"
import { TYPES } from "./types"
import { CWalk } from "./walk"
import { C_WORDS } from "./words"

export const c = defineLanguage<CWalk>(
  {
    name: "c",
    tests: { runs: /(^|\/)test_[^/]*\.c$|[_-](unit)?tests?\.c$/ },
    extensions: [".c", ".h"],
    declines: declineDefineTable,
    manifests: MANIFESTS,
    checkManifest: (text) => JSON.parse(text),
    grammar,
    prepare: (source) => prepareSource(source, C_WORDS),
    repair: repairC,
    rules: cRules,
    file: translationUnit,
    nodes: { ...DECLARATIONS, ...EXPRESSIONS },
    types: TYPES,
    patterns: { identifier: boundName },
    placement: (_cx, _node, kind, name) => ({ flags: kind === "function" && name === "main" ? Flag.implicit : 0 }),
  },
  CWalk,
)
