import grammar from "tree-sitter-solidity/tree-sitter-solidity.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { select, selectAll, textOf, unquote } from "../../syntax/select"
import type { CallReader, Description, Import, Shape } from "./description"

const bases = "inheritance_specifier/ancestor"
const callable: Shape = {
  kind: "function",
  name: "name",
  arity(node) {
    const { length } = selectAll(node, "parameter")
    return [length, length]
  },
}
const call: CallReader = (node) => {
  const at = select(node, "0")
  return at && { at, path: textOf(at).replace(/^new\s+/, ""), count: selectAll(node, "call_argument").length }
}

export const solidity: Description = {
  name: "solidity",
  extensions: [".sol"],
  tests: { runs: /\.t\.sol$/ },
  grammar,
  declarations: {
    contract_declaration: { kind: "class", name: "name", bases },
    interface_declaration: { kind: "interface", name: "name", bases },
    library_declaration: { kind: "module", name: "name" },
    struct_declaration: { kind: "struct", name: "name" },
    struct_member: { kind: "field", name: "name" },
    enum_declaration: { kind: "enum", name: "name" },
    event_definition: { kind: "type", name: "name" },
    error_declaration: { kind: "type", name: "name" },
    user_defined_type_definition: { kind: "type", name: "name" },
    function_definition: [
      { ...callable, when: "body" },
      { ...callable, abstract: true },
    ],
    modifier_definition: callable,
    constructor_definition: { kind: "constructor", name: ".", spell: () => "constructor" },
    state_variable_declaration: { kind: "variable", name: "name" },
    constant_variable_declaration: { kind: "constant", name: "name" },
  },
  calls: { call_expression: call, modifier_invocation: call, emit_statement: call },
  locals: { parameter: "name", variable_declaration: "name" },
  imports: { import_directive: importsOf },
  files: (specifier) => [specifier],
  self: ["this"],
  implicitReceiver: true,
  overloads: true,
}

function importsOf(node: SyntaxNode): Import[] {
  const from = unquote(textOf(node, "source"))
  const listed = /\{([^}]*)/.exec(textOf(node))?.[1]
  if (listed === undefined)
    return [node.field("alias") ? { from, as: textOf(node, "alias") } : { from, names: ["*"], passedOn: true }]
  const names = [...listed.matchAll(/(\w+)(?:\s+as\s+(\w+))?/g)].map(
    ([whole, name = whole, alias = name]): [string, string] => [name, alias],
  )
  return [{ from, names, passedOn: true }]
}
