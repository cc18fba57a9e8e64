import grammar from "tree-sitter-scala/tree-sitter-scala.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { selectAll, textOf, textsOf } from "../../syntax/select"
import type { Description, Import, Shape } from "./description"

const named = { name: "name", private: /\bprivate\s/ }
const bases = "extend/type_identifier extend/stable_type_identifier extend/generic_type/0"
const value: Shape = {
  ...named,
  kind: "variable",
  name: "pattern name",
  when: (node) => /^[\w$]+$/.test(textOf(node, "pattern name")),
}

export const scala: Description = {
  name: "scala",
  extensions: [".scala", ".sc", ".sbt"],
  interpreters: ["scala"],
  grammar,
  declarations: {
    class_definition: { ...named, kind: "class", bases },
    trait_definition: { ...named, kind: "trait", bases },
    enum_definition: { ...named, kind: "enum", bases },
    object_definition: { ...named, kind: "module" },
    package_object: { ...named, kind: "module" },
    simple_enum_case: { kind: "variant", name: "name" },
    full_enum_case: { kind: "variant", name: "name" },
    type_definition: { ...named, kind: "type" },
    function_definition: { ...named, kind: "function" },
    function_declaration: { ...named, kind: "function", abstract: true },
    given_definition: { ...named, kind: "variable" },
    val_definition: value,
    val_declaration: value,
    var_definition: value,
  },
  calls: {
    call_expression: (node) => {
      const at = selectAll(node, "generic_function/function function")[0]
      return at && at.type !== "call_expression" ? { at: at.field("field") ?? at, path: textOf(at) } : undefined
    },
    instance_expression: "type_identifier stable_type_identifier generic_type/0",
  },
  locals: {
    parameter: "name",
    class_parameter: "name",
    lambda_expression: "parameters",
    case_clause: "pattern",
    enumerator: "0",
    val_definition: "tuple_pattern case_class_pattern",
  },
  scopes: ["lambda_expression", "case_clause", "for_expression", "block"],
  packages: { package_clause: "name" },
  packageOf: () => "",
  imports: { import_declaration: importsOf },
  self: ["this"],
  implicitReceiver: true,
}

function importsOf(node: SyntaxNode): Import[] {
  const path = textsOf(node, "path")
  const names = selectAll(node, "namespace_selectors/* namespace_wildcard as_renamed_identifier").map((selector) =>
    selector.field("alias")
      ? ([textOf(selector, "name"), textOf(selector, "alias")] as [string, string])
      : selector.text.replace(/^_$/, "*"),
  )
  return [
    names.length > 0 ? { from: path.join("."), names } : { from: path.slice(0, -1).join("."), names: path.slice(-1) },
  ]
}
