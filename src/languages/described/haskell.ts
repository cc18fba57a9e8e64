import grammar from "tree-sitter-haskell/tree-sitter-haskell.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { select, textOf, textsOf } from "../../syntax/select"
import { firstBranches } from "./conditionals"
import type { Description, Import } from "./description"

const isDeclared = ({ parent }: SyntaxNode): boolean => parent?.type.endsWith("declarations") ?? false
const isName = (node: SyntaxNode | undefined): node is SyntaxNode =>
  node?.type === "variable" || node?.type === "qualified"
/** `where` comes after the code that uses it, so its names are bound on entry. */
const BOUND = "patterns pattern infix binds/decl/name binds/decl/pattern"

export const haskell: Description = {
  name: "haskell",
  extensions: [".hs"],
  interpreters: ["runhaskell", "runghc"],
  tests: { runs: /[a-z]Spec\.hs$/ },
  grammar,
  prepare: firstBranches,
  declarations: {
    function: { kind: "function", name: "variable prefix_id", body: "match", head: "patterns", when: isDeclared },
    bind: { kind: "function", name: "variable prefix_id", body: "match", when: isDeclared },
    signature: {
      kind: "function",
      name: "variable",
      abstract: true,
      head: "type",
      when: ({ parent }) => parent?.type === "class_declarations",
    },
    data_type: { kind: "type", name: "name" },
    newtype: { kind: "type", name: "name" },
    type_synomym: { kind: "type", name: "name" },
    class: { kind: "interface", name: "name", body: "declarations" },
    instance: {
      kind: "impl",
      name: "name",
      body: "declarations",
      spell: (node, name) => `${name.text} ${textOf(node, "patterns")}`.replace(/\s+/g, " ").trim(),
    },
  },
  calls: {
    apply(node) {
      const at = select(node, "0")
      return isName(at) ? { at, path: at.text } : undefined
    },
    infix(node) {
      const at = textOf(node, "operator") === "$" ? select(node, "left_operand") : select(node, "infix_id/0")
      return isName(at) ? { at, path: at.text } : undefined
    },
  },
  locals: {
    function: BOUND,
    bind: BOUND,
    alternative: BOUND,
    let_in: BOUND,
    let: BOUND,
    lambda: "patterns",
    generator: "pattern",
    pattern_guard: "pattern",
  },
  names: ["variable"],
  scopes: ["lambda", "alternative", "let_in", "do", "function", "list_comprehension"],
  opaque: ({ type }) => type === "data_constructors" || type === "context",
  imports: { import: importsOf },
  qualified: /^([A-Z][\w']*(?:\.[A-Z][\w']*)*)\.([a-z_][\w']*)$/,
  files: (specifier) => [`${specifier.replaceAll(".", "/")}.hs`],
  searchPath: true,
  clauses: true,
  // Types choose the instance, so inside one a method's name need not mean that method.
  unseen: ({ parent }) => parent?.type === "instance_declarations",
}

function importsOf(node: SyntaxNode): Import[] {
  const [from, as] = node.children.filter(({ type }) => type === "module").map(({ text }) => text)
  const listed = node.field("names") && !node.hasToken("hiding") ? textsOf(node, "names/name/variable") : ["*"]
  return from ? [{ from, as, names: node.hasToken("qualified") ? [] : listed }] : []
}
