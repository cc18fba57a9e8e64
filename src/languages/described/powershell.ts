import grammar from "tree-sitter-powershell/tree-sitter-powershell.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { select, textOf } from "../../syntax/select"
import type { Description, Import } from "./description"
import { sourced } from "./scripts"

export const powershell: Description = {
  name: "powershell",
  extensions: [".ps1", ".psm1"],
  interpreters: ["pwsh", "powershell"],
  tests: { runs: /\.Tests\.ps1$/i },
  grammar,
  declarations: {
    function_statement: { kind: "function", name: "function_name", spell: (_, name) => name.text.replace(/^\w+:/, "") },
    class_statement: { kind: "class", name: "simple_name" },
    class_method_definition: { kind: "function", name: "simple_name" },
    class_property_definition: { kind: "field", name: "variable", spell: (_, name) => name.text.slice(1) },
    enum_statement: { kind: "enum", name: "simple_name" },
    enum_member: { kind: "variant", name: "simple_name" },
  },
  calls: {
    command: "command_name",
    invokation_expression: (node) => {
      const at = select(node, "member_name")
      return at && { at, path: [textOf(node, "0").replace(/^\[(\w+)\]$/, "$1"), textOf(at)] }
    },
  },
  imports: { command: importsOf },
  files: (specifier) => [specifier, `${specifier}.psm1`, `${specifier}/${specifier}.psm1`],
  self: ["$this"],
}

function importsOf(node: SyntaxNode): Import[] {
  return sourced(/^(?:\.|import-module(?:\s+-name)?|using module)\s+("[^"]*"|\S+)/i.exec(textOf(node))?.[1] ?? "")
}
