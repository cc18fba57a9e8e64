import grammar from "tree-sitter-ocaml/tree-sitter-ocaml.wasm" with { type: "file" }
import { textOf } from "../../syntax/select"
import type { Description } from "./description"

export const ocaml: Description = {
  name: "ocaml",
  extensions: [".ml"],
  interpreters: ["ocaml"],
  grammar,
  declarations: {
    let_binding: [
      { kind: "function", name: "value_name", when: "parameter fun_expression function_expression" },
      { kind: "variable", name: "value_name", value: "body" },
    ],
    external: { kind: "function", name: "value_name" },
    type_binding: { kind: "type", name: "name" },
    exception_definition: { kind: "type", name: "constructor_declaration/constructor_name" },
    module_binding: { kind: "module", name: "module_name", when: (node) => node.field("body")?.type !== "module_path" },
    module_type_definition: { kind: "interface", name: "module_type_name" },
    class_binding: { kind: "class", name: "class_name" },
    method_definition: { kind: "method", name: "method_name" },
  },
  calls: { application_expression: "function" },
  locals: { parameter: ".", match_case: "pattern", let_binding: "tuple_pattern parenthesized_pattern record_pattern" },
  names: ["value_pattern", "value_name", "field_name"],
  scopes: ["let_expression", "fun_expression", "match_case"],
  imports: {
    open_module: (node) => [{ from: textOf(node, "module_path"), names: ["*"] }],
    include_module: (node) => [{ from: textOf(node, "module_path"), names: ["*"], passedOn: true }],
    module_binding: (node) => [{ from: textOf(node, "module_path"), as: textOf(node, "module_name") }],
  },
  qualified: /^([A-Z][\w']*(?:\.[A-Z][\w']*)*)\.([a-z_][\w']*)$/,
  files: (specifier) => [`${specifier.charAt(0).toLowerCase()}${specifier.slice(1)}.ml`],
  searchPath: true,
  recursive: (node) => node.type === "let_binding" && node.parent?.hasToken("rec") === true,
}
