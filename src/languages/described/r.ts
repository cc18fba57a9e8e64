import grammar from "@davisvaughan/tree-sitter-r/tree-sitter-r.wasm" with { type: "file" }
import { folderOf } from "../../platform/paths"
import type { SyntaxNode } from "../../syntax/node"
import { textOf, unquote } from "../../syntax/select"
import type { Description, Import } from "./description"
import { sourced } from "./scripts"

const assigns = (node: SyntaxNode): boolean =>
  node.field("lhs")?.type === "identifier" && (node.hasToken("<-") || node.hasToken("="))

export const r: Description = {
  name: "r",
  extensions: [".r"],
  filenames: /^\.Rprofile$/,
  interpreters: ["Rscript"],
  tests: { runs: /(^|\/)test[-_][^/]*\.r$/i },
  grammar,
  declarations: {
    binary_operator: [
      {
        kind: "function",
        name: "lhs",
        body: "rhs/body",
        when: (node) => assigns(node) && node.field("rhs")?.type === "function_definition",
      },
      { kind: "variable", name: "lhs", when: assigns },
    ],
  },
  calls: { call: "function" },
  locals: { parameter: "name", for_statement: "variable" },
  scopes: ["function_definition"],
  imports: { call: importsOf },
  files: (specifier) => [specifier],
  // The files of a package's `R` folder share one namespace.
  packageOf: (path) => (/(^|\/)R\/[^/]+$/.test(path) ? folderOf(path) : undefined),
  qualified: /^([\w.]+):::?([\w.]+)$/,
  separator: /[$@]/,
}

function importsOf(node: SyntaxNode): Import[] {
  const callee = textOf(node, "function")
  if (callee === "source") return sourced(textOf(node, "arguments/0/string"))
  return callee === "library" || callee === "require" ? [{ from: unquote(textOf(node, "arguments/0/value")) }] : []
}
