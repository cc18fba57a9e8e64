import grammar from "tree-sitter-c-sharp/tree-sitter-c_sharp.wasm" with { type: "file" }
import { boundName, comparedValue, positional } from "../../lower/patterns"
import { type Definition, defineLanguage } from "../language"
import { DECLARATIONS, header, placement } from "./declarations"
import { argumentOf, EXPRESSIONS } from "./expressions"
import { checkManifest, MANIFESTS } from "./msbuild"
import { compilationUnit, NAMESPACES } from "./namespaces"
import { joinBranches } from "./prepare"
import { csharpRules } from "./rules"
import { STATEMENTS } from "./statements"
import { TYPES, typeParameters } from "./types"
import { CSharpWalk } from "./walk"

export const CSHARP: Definition<CSharpWalk> = {
  name: "csharp",
  extensions: [".cs", ".csx"],
  tests: { runs: /[a-z\d]Tests?\.cs$/, supports: /(^|\/)[^/]*[a-z\d.](Tests?|Specs)\// },
  manifests: MANIFESTS,
  checkManifest,
  grammar,
  prepare: joinBranches,
  rules: csharpRules,
  file: compilationUnit,
  nodes: { ...NAMESPACES, ...DECLARATIONS, ...STATEMENTS, ...EXPRESSIONS },
  types: TYPES,
  patterns: { "identifier implicit_parameter": boundName, tuple_pattern: positional, "*": comparedValue },
  placement,
  annotations: (node) => node.childrenOf("attribute_list"),
  header,
  typeParameters,
  argument: argumentOf,
}

export const csharp = defineLanguage(CSHARP, CSharpWalk)
