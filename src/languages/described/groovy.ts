import grammar from "tree-sitter-wasm/groovy/tree-sitter-groovy.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { textOf } from "../../syntax/select"
import type { Description, Import } from "./description"

export const groovy: Description = {
  name: "groovy",
  extensions: [".groovy", ".gradle", ".gvy"],
  filenames: /^Jenkinsfile$/,
  interpreters: ["groovy"],
  tests: { runs: /[a-z](Tests?|Spec)\.groovy$/ },
  grammar,
  declarations: {
    class_definition: [
      { kind: "interface", name: "name", when: (node) => node.hasToken("interface") },
      { kind: "class", name: "name", bases: "superclass" },
    ],
    // What a script declares outside a class is its own.
    function_definition: { kind: "function", name: "function", private: /^(?!.*\bpublic\b)/s },
    function_declaration: { kind: "function", name: "function", abstract: true },
    declaration: { kind: "variable", name: "name", private: /^(?!.*\bpublic\b)/s },
  },
  calls: { function_call: "function", juxt_function_call: "function" },
  locals: { parameter: "name", for_in_loop: "variable" },
  scopes: ["argument_list"],
  packages: { groovy_package: "qualified_name" },
  packageOf: () => "",
  imports: { groovy_import: importsOf },
  self: ["this"],
  implicitReceiver: true,
}

function importsOf(node: SyntaxNode): Import[] {
  const [, from, name, alias] = /([\w.]+)\.(\w+|\*)(?:\s+as\s+(\w+))?/.exec(textOf(node)) ?? []
  return from && name ? [{ from, names: [[name, alias ?? name]] }] : []
}
