import grammar from "tree-sitter-wasm/perl/tree-sitter-perl.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { select, textOf } from "../../syntax/select"
import type { CallReader, Description, Import } from "./description"

const functionCall: CallReader = (node) => {
  const at = select(node, "function")
  return at && { at, path: textOf(at).replace(/^&/, "") }
}

export const perl: Description = {
  name: "perl",
  extensions: [".pl", ".pm", ".t"],
  interpreters: ["perl"],
  // Prolog has `.pl` too, and several kinds of templates and tests have `.t`.
  ignores: (name, source) =>
    /\.(pl|t)$/i.test(name) &&
    !/^#!.*perl|^[ \t]*(use\s+[\w:]+|sub\s+\w+|my\s+[$@%(]|package\s|require\s|print\b)/m.test(source),
  tests: { runs: /\.t$/ },
  grammar,
  declarations: {
    package_statement: [
      { kind: "module", name: "name", when: "block", body: "block" },
      { kind: "module", name: "name", takes: "rest" },
    ],
    class_statement: { kind: "module", name: "name", body: "block" },
    subroutine_declaration_statement: { kind: "function", name: "name" },
    method_declaration_statement: { kind: "method", name: "name" },
  },
  calls: {
    function_call_expression: functionCall,
    ambiguous_function_call_expression: functionCall,
    method_call_expression(node) {
      const at = select(node, "method")
      return at && { at, path: [textOf(node, "invocant").replace(/^__PACKAGE__$/, "$self"), textOf(at)] }
    },
  },
  imports: {
    use_statement: importsOf,
    require_expression: (node) => [{ from: textOf(node, "bareword") }],
  },
  qualified: /^(\w+(?:::\w+)*)::(\w+)$/,
  separator: /->/,
  self: ["$self", "$class"],
  globalModules: true,
}

function importsOf(node: SyntaxNode): Import[] {
  const from = textOf(node, "module")
  const names =
    textOf(node, "1")
      .replace(/^qw/, "")
      .match(/(?<![\w:$@%-])\w+(::\w+)*/g) ?? []
  if (from === "parent" || from === "base") return names.map((base) => ({ from: base }))
  return /^[a-z]+$/.test(from) ? [] : [{ from, names }]
}
