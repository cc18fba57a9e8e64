import grammar from "tree-sitter-cpp/tree-sitter-cpp.wasm" with { type: "file" }
import { declineDefineTable } from "../c/directives"
import { prepareSource } from "../c/prepare"
import { CPP_WORDS } from "../c/words"
import type { Language } from "../legacy-language"
import { CppExtractor } from "./extractor"
import { cppRules } from "./rules"

/** How lines start that C cannot have. */
const CPP_LINES = [
  /(?:inline )?namespace(?:[ \t]+[\w:]+)?\s*\{/,
  /template\s*</,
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

export const cpp: Language = {
  name: "cpp",
  tests: { runs: /((^|\/)test_[^/]*|[_-](unit)?tests?|[a-z]Tests?)\.(cc|cpp|cxx)$/ },
  extensions: [".cpp", ".cc", ".cxx", ".c++", ".hpp", ".hh", ".hxx", ".h++", ".ipp", ".tpp", ".tcc", ".inl", ".h"],
  claims: (source) => ONLY_IN_CPP.test(source),
  declines: declineDefineTable,
  grammar,
  prepare: (source) => prepareSource(source, CPP_WORDS),
  extract: (root, facts) => new CppExtractor(facts).file(root),
  rules: cppRules,
}
