import grammar from "@tree-sitter-grammars/tree-sitter-lua/tree-sitter-lua.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { selectAll, textOf } from "../../syntax/select"
import type { Description } from "./description"

const loads = /^require\s*\(?\s*["']([^"']+)["']\s*\)?(?!\s*\.\.)/
const assignsFunction = {
  kind: "function",
  when: "expression_list/function_definition",
  body: "expression_list/0/body",
} as const
const local = { name: "assignment_statement/variable_list/identifier variable_list/identifier", private: /^local/ }

export const lua: Description = {
  name: "lua",
  extensions: [".lua"],
  interpreters: ["lua", "luajit"],
  tests: { runs: /_spec\.lua$/ },
  grammar,
  declarations: {
    function_declaration: [
      { kind: "function", name: "name/field name/method", owner: "name/table" },
      { kind: "function", name: "name", private: /^local/ },
    ],
    variable_declaration: [
      { ...local, kind: "function", when: "0/expression_list/function_definition", body: "0/expression_list/0/body" },
      { ...local, kind: "variable", value: "0/expression_list/0" },
    ],
    assignment_statement: [
      { ...assignsFunction, name: "variable_list/0/field", owner: "variable_list/0/table", topLevel: true },
      { ...assignsFunction, name: "variable_list/identifier", topLevel: true },
      {
        kind: "variable",
        name: "variable_list/identifier",
        value: "expression_list/0",
        topLevel: true,
        when: ({ parent }) => parent?.type === "chunk",
      },
    ],
  },
  calls: { function_call: "name" },
  locals: {
    parameters: "name",
    for_generic_clause: "variable_list",
    for_numeric_clause: "name",
  },
  scopes: ["function_definition", "for_statement"],
  imports: {
    function_call: (node) => [{ from: (textOf(node, "name") === "require" && loads.exec(textOf(node))?.[1]) || "" }],
  },
  exports: { return_statement: returned },
  loads,
  files: (specifier) => [".lua", "/init.lua"].map((ending) => specifier.replaceAll(".", "/") + ending),
  searchPath: true,
  separator: /[.:]/,
  self: ["self"],
}

/** What the file returns is what `require` yields. */
function returned(node: SyntaxNode): [string, string][] {
  if (node.parent?.type !== "chunk") return []
  const table = textOf(node, "0/identifier")
  return table
    ? [["*", table]]
    : selectAll(node, "0/table_constructor/field").map((field) => [textOf(field, "name"), textOf(field, "value")])
}
