import grammar from "tree-sitter-bash/tree-sitter-bash.wasm" with { type: "file" }
import { textOf } from "../../syntax/select"
import type { Description } from "./description"
import { sourced } from "./scripts"

export const bash: Description = {
  name: "bash",
  extensions: [".sh", ".bash", ".ksh"],
  filenames: /^(\.bash(rc|_profile|_aliases|_logout)|\.profile|PKGBUILD|APKBUILD)$/,
  interpreters: ["sh", "bash", "dash", "ksh", "ash"],
  grammar,
  declarations: {
    function_definition: { kind: "function", name: "name" },
    variable_assignment: {
      kind: "variable",
      name: "variable_name",
      topLevel: true,
      // Lower-case variables are a script's scratch values, and `A=1 command` sets nothing.
      when: (node) => /^[A-Z_][A-Z\d_]*$/.test(textOf(node, "name")) && node.parent?.type !== "command",
    },
  },
  calls: { command: "name" },
  imports: { command: (node) => (/^(source|\.)$/.test(textOf(node, "name")) ? sourced(textOf(node, "argument")) : []) },
  files: (specifier) => [specifier],
  separator: /\0/,
}
