import grammar from "tree-sitter-objc/tree-sitter-objc.wasm" with { type: "file" }
import { blank } from "../../syntax/blank"
import type { SyntaxNode } from "../../syntax/node"
import { select, textOf, textsOf, unquote } from "../../syntax/select"
import { firstBranches } from "./conditionals"
import type { Description, Shape } from "./description"

const DIRECTIVE = /^[ \t]*@(interface|implementation|protocol|import|class)\b|^[ \t]*#\s*import\s*["<]/m
/** Lines that the grammar cannot read, and that declare nothing which it could. */
const BARE_MACROS = /^(?:[A-Z]+_[A-Z_]+(?:\(.*\))?|using namespace .*)$/gm
const FUNCTION_NAME = "function_declarator/identifier pointer_declarator/function_declarator/identifier"

const selectorOf = (parts: string[], takesArguments: boolean): string =>
  takesArguments ? `${parts.join(":")}:` : (parts[0] ?? "")
const method: Shape = {
  kind: "method",
  name: "identifier",
  body: "compound_statement",
  spell: (node) =>
    selectorOf(
      textsOf(node, "identifier").slice(0, Math.max(1, textsOf(node, "method_parameter").length)),
      node.child("method_parameter") !== undefined,
    ),
}
const hasBody = (node: SyntaxNode): boolean => node.field("body") !== undefined

export const objc: Description = {
  name: "objc",
  extensions: [".m", ".mm", ".h"],
  claims: (source) => DIRECTIVE.test(source),
  // MATLAB has `.m` too.
  ignores: (name, source) => /\.m$/i.test(name) && !DIRECTIVE.test(source) && !/^[ \t]*#\s*include\b/m.test(source),
  tests: { runs: /[a-z]Tests\.mm?$/ },
  grammar,
  prepare: (source) => firstBranches(source).replace(BARE_MACROS, blank),
  declarations: {
    class_interface: { kind: "class", name: "identifier", bases: "superclass" },
    class_implementation: { kind: "class", name: "identifier" },
    protocol_declaration: { kind: "interface", name: "identifier" },
    method_definition: method,
    method_declaration: { ...method, abstract: true },
    property_declaration: {
      kind: "property",
      name: "struct_declaration/struct_declarator/identifier struct_declaration/struct_declarator/pointer_declarator/identifier",
    },
    function_definition: { kind: "function", name: FUNCTION_NAME, private: /\bstatic\s/ },
    struct_specifier: { kind: "struct", name: "name", when: hasBody },
    enum_specifier: { kind: "enum", name: "name", when: hasBody },
    type_definition: {
      kind: "type",
      name: "declarator",
      when: (node) => node.field("declarator")?.type === "type_identifier",
    },
    preproc_function_def: { kind: "macro", name: "name" },
  },
  calls: {
    call_expression: "function",
    message_expression(node) {
      const at = select(node, "method")
      return (
        at && {
          at,
          path: [
            textOf(node, "receiver").replace(/^\[[\s\S]*|.*\..*/, "?"),
            selectorOf(textsOf(node, "method"), node.hasToken(":")),
          ],
        }
      )
    },
  },
  locals: {
    method_parameter: "identifier",
    parameter_declaration: "declarator",
    compound_statement: "declaration/init_declarator/declarator declaration/identifier declaration/pointer_declarator",
  },
  scopes: ["block_literal", "compound_statement", "declaration"],
  imports: { preproc_include: (node) => [{ from: unquote(textOf(node, "path")), names: ["*"], passedOn: true }] },
  files: (specifier) => [specifier],
  searchPath: true,
  separator: /\.|->/,
  self: ["self"],
  openTypes: true,
}
