import grammar from "tree-sitter-julia/tree-sitter-julia.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { selectAll, textOf } from "../../syntax/select"
import type { Description, Import, Shape } from "./description"
import { sourced } from "./scripts"

/** A return type and a `where` clause each wrap the call that is a function's head. */
const inHead = (root: string, rest: string): string =>
  ["", "typed_expression/", "where_expression/", "where_expression/typed_expression/"]
    .map((wrapper) => `${root}/${wrapper}call_expression/${rest}`)
    .join(" ")
const TYPE_NAME = "type_head/identifier type_head/0/0/0 type_head/0/0"
const isShortFunction = ({ children: [left] }: SyntaxNode): boolean =>
  left?.type === "call_expression" ||
  (left?.type === "where_expression" && left.children[0]?.type === "call_expression")
const long: Omit<Shape, "kind"> = {
  name: `${inHead("signature", "0")} signature/identifier`,
  head: "signature",
  body: "block",
}

export const julia: Description = {
  name: "julia",
  extensions: [".jl"],
  interpreters: ["julia"],
  grammar,
  declarations: {
    module_definition: { kind: "module", name: "name" },
    struct_definition: { kind: "struct", name: TYPE_NAME },
    abstract_definition: { kind: "type", name: TYPE_NAME },
    function_definition: { ...long, kind: "function" },
    macro_definition: { ...long, kind: "macro", spell: (_, name) => `@${name.text}` },
    assignment: [
      {
        kind: "function",
        name: "where_expression/call_expression/0 call_expression/0",
        head: "0",
        when: isShortFunction,
      },
      {
        kind: "variable",
        name: "0",
        when: ({ children, parent }) => children[0]?.type === "identifier" && parent?.type !== "argument_list",
      },
    ],
  },
  calls: { call_expression: "0", broadcast_call_expression: "0" },
  locals: {
    function_definition: inHead("signature", "argument_list"),
    assignment: "0/argument_list 0/call_expression/argument_list open_tuple",
    arrow_function_expression: "0",
    do_clause: "argument_list",
    for_binding: "0",
    let_binding: "0",
  },
  scopes: ["arrow_function_expression", "do_clause", "let_statement", "for_statement"],
  imports: {
    call_expression: (node) =>
      textOf(node, "0") === "include" ? sourced(textOf(node, "argument_list/string_literal")) : [],
    using_statement: importsOf,
    import_statement: importsOf,
  },
  files: (specifier) => (specifier.endsWith(".jl") ? [`./${specifier}`] : []),
  docstring: /^"+([^"]*)/,
  globalModules: true,
  clauses: true,
}

function importsOf(node: SyntaxNode): Import[] {
  return node.children.map((entry) => {
    const isSelection = entry.type === "selected_import"
    const from = textOf(entry, isSelection ? "0" : ".").replace(/^\.+/, "")
    if (isSelection)
      return {
        from,
        names: selectAll(entry, "*")
          .slice(1)
          .map(({ text }) => text),
      }
    return { from, as: from.split(".").at(-1), names: node.type === "using_statement" ? ["*"] : [] }
  })
}
