import grammar from "tree-sitter-wasm/nix/tree-sitter-nix.wasm" with { type: "file" }
import { select, textOf } from "../../syntax/select"
import type { Description } from "./description"

const loads = /^(?:import|(?:\w+\.)?callPackage)\s+(\.[\w./+-]*)/

export const nix: Description = {
  name: "nix",
  extensions: [".nix"],
  grammar,
  declarations: {
    binding: [
      { kind: "function", name: "attrpath", when: "function_expression" },
      { kind: "variable", name: "attrpath", value: "expression" },
    ],
  },
  calls: {
    apply_expression(node) {
      const at = select(node, "0")
      return at && at.type !== "apply_expression" ? { at, path: textOf(at) } : undefined
    },
  },
  locals: { function_expression: "universal formals/formal/name", let_expression: "binding_set/*/attrs" },
  imports: {
    apply_expression: (node) => [
      { from: (node.field("argument")?.type === "path_expression" && loads.exec(textOf(node))?.[1]) || "" },
    ],
  },
  loads,
  files: (specifier) => [specifier, `${specifier}/default.nix`],
  // The attributes of a plain set do not see each other.
  unseen: (node) => node.parent?.parent?.type === "attrset_expression",
}
