import grammar from "tree-sitter-wasm/erlang/tree-sitter-erlang.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { select, selectAll, textOf, textsOf, unquote } from "../../syntax/select"
import type { Description, Import } from "./description"

const included = (node: SyntaxNode): Import[] => [{ from: unquote(textOf(node, "file")), names: ["*"], passedOn: true }]

export const erlang: Description = {
  name: "erlang",
  extensions: [".erl", ".hrl", ".escript"],
  interpreters: ["escript"],
  tests: { runs: /_(tests|SUITE)\.erl$/ },
  grammar,
  declarations: {
    fun_decl: {
      kind: "function",
      name: "clause/name",
      body: "clause/body",
      arity(node) {
        const { length } = selectAll(node, "clause/args/*")
        return [length, length]
      },
    },
    record_decl: { kind: "struct", name: "name" },
    type_alias: { kind: "type", name: "name/name", head: "ty" },
    opaque: { kind: "type", name: "name/name", head: "ty" },
    pp_define: { kind: "macro", name: "lhs/name", spell: (_, name) => `?${name.text}` },
  },
  calls: {
    call(node) {
      const at = select(node, "expr")
      const module = node.parent?.type === "remote" ? textOf(node.parent, "module/module").replace("?MODULE", "") : ""
      return (
        at && {
          at,
          path: module ? [module.replace(/^[A-Z]/, "?"), textOf(at)] : textOf(at),
          count: selectAll(node, "args/*").length,
        }
      )
    },
    macro_call_expr: (node) =>
      node.child("macro_call_args") ? { at: node, path: `?${textOf(node, "name")}` } : undefined,
  },
  opaque: ({ type }) => type === "spec" || type === "callback" || type === "field_type",
  imports: {
    pp_include: included,
    pp_include_lib: included,
    import_attribute: (node) => [{ from: textOf(node, "module"), names: textsOf(node, "funs/fun") }],
  },
  qualified: /^(\w+):(\w+)$/,
  files: (specifier) => (specifier.endsWith(".hrl") ? [specifier, `include/${specifier}`] : [`${specifier}.erl`]),
  searchPath: true,
  clauses: true,
  overloads: true,
}
