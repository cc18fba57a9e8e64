import grammar from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "file" }
import { boundName, positional } from "../../lower/patterns"
import { DECLARATIONS, translationUnit } from "../c/declarations"
import { declineDefineTable } from "../c/directives"
import { EXPRESSIONS } from "../c/expressions"
import { prepareSource } from "../c/prepare"
import { repairCpp } from "../c/repair"
import { TYPES } from "../c/types"
import { CPP_WORDS } from "../c/words"
import { defineLanguage } from "../language"
import { CPP_DECLARATIONS, placement } from "./declarations"
import { CPP_EXPRESSIONS } from "./expressions"
import { asPlainCpp } from "./managed"
import { cppRules } from "./rules"
import { SCOPES } from "./scopes"
import { CPP_TYPES } from "./types"
import { CppWalk } from "./walk"

/** How lines start that C cannot have. */
const CPP_LINES = [
  /(?:inline )?namespace(?:[ \t]+[\w:]+)?\s*\{/,
  /template\s*</,
  /(?:public )?(?:ref|value|interface) (?:class|struct) \w/,
  /using (?:namespace )?\w[\w:]*\s*[;=]/,
  /(?:public|private|protected)\s*:/,
  /(?:enum )?class[ \t]+\w[\w ()"\r\n]{0,120}[:{;]/,
  /struct[ \t]+\w[\w ]*:\s*[a-zA-Z]/,
  /virtual \w.*\(/,
  /#[ \t]*include[ \t]*<\w+>/,
  /\w[\w <>,*&(]{0,120}\w::\w.{0,200}[;{]\r?$/,
  /(?!return|else)\w+ \w+\((?:const )?\w+(?:& | &)\w+[,)]/,
  // A function with a body, inside a struct.
  /struct\s[^;{}()=]{0,120}\{[^{}#/]*?\)\s*(?:const\s*)?\{/,
]
const ONLY_IN_CPP = new RegExp(`^[ \\t]*(?:${CPP_LINES.map(({ source }) => source).join("|")})`, "m")

export const cpp = defineLanguage<CppWalk>(
  {
    name: "cpp",
    tests: { runs: /((^|\/)test_[^/]*|[_-](unit)?tests?|[a-z]Tests?)\.(cc|cpp|cxx)$/ },
    extensions: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp", ".tcc", ".inl", ".h"],
    claims: (source) => ONLY_IN_CPP.test(source),
    declines: declineDefineTable,
    grammar,
    prepare: (source) => prepareSource(asPlainCpp(source), CPP_WORDS),
    repair: repairCpp,
    rules: cppRules,
    file: translationUnit,
    nodes: { ...DECLARATIONS, ...EXPRESSIONS, ...CPP_DECLARATIONS, ...CPP_EXPRESSIONS, ...SCOPES },
    types: { ...TYPES, ...CPP_TYPES },
    patterns: { identifier: boundName, structured_binding_declarator: positional },
    placement,
  },
  CppWalk,
)
