import grammar from "tree-sitter-wasm/dart/tree-sitter-dart.wasm" with { type: "file" }
import { folderOf, joinPath } from "../../platform/paths"
import type { Workspace } from "../../resolve/rules"
import type { SyntaxNode } from "../../syntax/node"
import { select, textOf, unquote } from "../../syntax/select"
import type { CallReader, Description, Import, Shape } from "./description"

const MAX_CHAIN = 6
const takes = { next: "function_body" }
const bases = "superclass/type_identifier superclass/mixins/type_identifier interfaces/type_identifier"
const members: Shape[] = [
  {
    kind: "constructor",
    name: "constructor_signature/identifier constant_constructor_signature/identifier factory_constructor_signature/identifier redirecting_factory_constructor_signature/identifier",
    // The unnamed one is called `new`, so that it does not hide its class.
    spell: (_, name) => name.parent?.children.filter(({ type }) => type === "identifier")[1]?.text ?? "new",
    takes,
  },
  { kind: "property", name: "getter_signature/name setter_signature/name", takes },
  { kind: "function", name: "function_signature/name", takes },
]

/** The grammar lays `a.b(c)` out flat: a name, then a selector for each member and each argument list. */
const selectorCall: CallReader = (node, place) => {
  if (!node.child("argument_part")) return undefined
  const { siblings, position } = place()
  const at = siblings[position - 1]
  if (!at) return undefined
  let first = position - 1
  while (first > 0 && position - first < MAX_CHAIN && siblings[first]?.type.endsWith("selector")) first--
  const chain = siblings.slice(first, position)
  return { at, path: chain.map((part) => (part.child("argument_part") ? "()" : textOf(part))).join("") }
}

export const dart: Description = {
  name: "dart",
  extensions: [".dart"],
  interpreters: ["dart"],
  tests: { runs: /_test\.dart$/ },
  grammar,
  declarations: {
    class_definition: { kind: "class", name: "name", bases },
    mixin_declaration: { kind: "trait", name: "identifier", body: "class_body" },
    extension_declaration: { kind: "class", name: "name" },
    enum_declaration: { kind: "enum", name: "name" },
    enum_constant: { kind: "variant", name: "name" },
    type_alias: { kind: "type", name: "type_identifier" },
    method_signature: members,
    declaration: members.map((shape) => ({ ...shape, abstract: shape.kind === "function" })),
    function_signature: { kind: "function", name: "name", takes, when: ({ parent }) => !isMember(parent) },
    getter_signature: { kind: "property", name: "name", takes, when: ({ parent }) => !isMember(parent) },
    initialized_identifier: { kind: "variable", name: "identifier" },
    static_final_declaration: { kind: "constant", name: "identifier" },
    initialized_variable_definition: { kind: "variable", name: "name" },
  },
  calls: { selector: selectorCall, new_expression: "type_identifier", const_object_expression: "type_identifier" },
  locals: {
    formal_parameter: "identifier",
    for_loop_parts: "name",
    catch_parameters: "identifier",
    variable_pattern: "identifier",
    pattern_variable_declaration: "0",
  },
  scopes: ["function_expression", "block"],
  imports: {
    import_specification: importsOf,
    library_export: importsOf,
    part_directive: importsOf,
    part_of_directive: importsOf,
  },
  files,
  manifests: /(^|\/)pubspec\.yaml$/,
  self: ["this"],
  implicitReceiver: true,
}

function isMember(holder: SyntaxNode | undefined): boolean {
  return holder?.type === "method_signature" || holder?.type === "declaration"
}

function importsOf(node: SyntaxNode): Import[] {
  const from = unquote(textOf(node, "configurable_uri/uri uri"))
  const as = select(node, "identifier")?.text
  const shown = /\bshow\s+([\w\s,]+)/.exec(textOf(node))?.[1]?.match(/\w+/g)
  const passedOn = node.type === "library_export" || node.type === "part_directive"
  return [as ? { from, as } : { from, names: shown ?? ["*"], passedOn }]
}

function files(specifier: string, workspace: Workspace): string[] {
  const [, name, path] = /^package:(\w+)\/(.+)/.exec(specifier) ?? []
  if (!path) return [`./${specifier}`]
  return workspace
    .named("pubspec.yaml")
    .filter((manifest) => /^name:\s*["']?(\w+)/m.exec(workspace.manifest(manifest) ?? "")?.[1] === name)
    .map((manifest) => `/${joinPath(folderOf(manifest), "lib", path)}`)
}
