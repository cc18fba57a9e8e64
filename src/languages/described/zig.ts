import grammar from "@tree-sitter-grammars/tree-sitter-zig/tree-sitter-zig.wasm" with { type: "file" }
import { textOf } from "../../syntax/select"
import type { Description } from "./description"

const loads = /^@import\("([^"]+)"\)/
const named = { name: "identifier", private: /^(?!pub\b|export\b)/ }

export const zig: Description = {
  name: "zig",
  extensions: [".zig"],
  grammar,
  declarations: {
    function_declaration: [
      // A generic type is a function that returns it.
      {
        ...named,
        kind: "struct",
        name: "name",
        when: "body/expression_statement/return_expression/struct_declaration",
      },
      { ...named, kind: "function", name: "name" },
    ],
    test_declaration: {
      kind: "function",
      name: "string identifier",
      body: "block",
      spell: (_, name) => `test ${name.text.replaceAll('"', "")}`,
    },
    variable_declaration: [
      { ...named, kind: "struct", when: "struct_declaration union_declaration opaque_declaration" },
      { ...named, kind: "enum", when: "enum_declaration error_set_declaration" },
      { ...named, kind: "constant", value: "1", when: (node) => node.hasToken("const") },
      { ...named, kind: "variable", when: (node) => node.hasToken("var") },
    ],
    container_field: { kind: "field", name: "name" },
  },
  calls: { call_expression: "function" },
  locals: { parameter: "name", payload: "identifier" },
  scopes: ["comptime_declaration"],
  imports: { builtin_function: (node) => [{ from: loads.exec(textOf(node))?.[1] ?? "" }] },
  loads,
  files: (specifier) => [`./${specifier}`],
  self: ["self"],
  implicitReceiver: true,
}
