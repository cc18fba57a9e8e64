import grammar from "tree-sitter-elixir/tree-sitter-elixir.wasm" with { type: "file" }
import type { SyntaxNode } from "../../syntax/node"
import { select, selectAll, textOf, textsOf } from "../../syntax/select"
import type { CallReader, Description, Import, Shape } from "./description"

/** With a guard, the head is the left side of `when`. */
const HEAD = "arguments/binary_operator/left arguments/0"
const SPECIAL_FORMS = /^(def\w*|if|unless|case|cond|with|for|try|receive|quote|unquote)$/
const TYPE_ATTRIBUTES = /^(spec|typep?|opaque|(macro)?callback)$/
const keyword = (pattern: RegExp) => (node: SyntaxNode) => pattern.test(textOf(node, "target"))
const callable: Omit<Shape, "kind"> = {
  name: "arguments/binary_operator/call/identifier arguments/call/identifier arguments/identifier",
  head: "arguments/0",
  body: "do_block",
  private: /^def\w*p\s/,
  arity(node) {
    const params = selectAll(select(node, HEAD) ?? node, "arguments/*")
    return [params.filter((param) => !param.hasToken("\\\\")).length, params.length]
  },
}

const call: CallReader = (node) => {
  const at = select(node, "target")
  const path = at ? textOf(at) : ""
  if (!at || SPECIAL_FORMS.test(path) || node.parent?.hasToken("@")) return undefined
  // `map.field` is a call to the grammar.
  if (!node.child("arguments") && /^[a-z_].*\./.test(path)) return undefined
  const piped = node.role === "right" && node.parent?.hasToken("|>")
  // Only a module has functions, so a variable before the dot is never looked up.
  return {
    at,
    path: path.replace(/^[a-z]\w*\./, "?."),
    count: selectAll(node, "arguments/* do_block").length + (piped ? 1 : 0),
  }
}

/** The options of `defdelegate bake(loaf), to: Oven, as: :heat` say what it calls. */
const delegation: CallReader = (options) => {
  const definition = options.parent?.parent
  const head = definition && textOf(definition, "target") === "defdelegate" ? select(definition, HEAD) : undefined
  const option = (key: string): SyntaxNode | undefined =>
    options.children.find((pair) => textOf(pair, "key").trim() === key)?.field("value")
  const module = option("to:")
  if (!head || !module) return undefined
  const renamed = option("as:")
  const name = renamed ? renamed.text.slice(1) : textOf(head, "target .")
  return { at: renamed ?? module, path: `${module.text}.${name}`, count: selectAll(head, "arguments/*").length }
}

export const elixir: Description = {
  name: "elixir",
  extensions: [".ex", ".exs"],
  interpreters: ["elixir"],
  tests: { runs: /_test\.exs$/ },
  grammar,
  declarations: {
    call: [
      { kind: "module", name: "arguments/alias", body: "do_block", when: keyword(/^def(module|protocol)$/) },
      { kind: "impl", name: "arguments/alias", body: "do_block", when: keyword(/^defimpl$/) },
      { ...callable, kind: "function", when: keyword(/^def(p|delegate)?$/) },
      { ...callable, kind: "macro", when: keyword(/^def(macro|guard)p?$/) },
    ],
  },
  calls: { call, keywords: delegation },
  opaque: (node) => node.type === "unary_operator" && TYPE_ATTRIBUTES.test(textOf(node, "operand/target")),
  imports: { call: importsOf },
  qualified: /^([A-Z]\w*(?:\.[A-Z]\w*)*)\.(\w+[!?]?)$/,
  self: ["__MODULE__"],
  docstring: /^@doc\s+(?:~[sS])?"+([^"]*)/,
  globalModules: true,
  clauses: true,
  overloads: true,
}

function importsOf(node: SyntaxNode): Import[] {
  const form = textOf(node, "target")
  if (!/^(alias|import|require|use)$/.test(form)) return []
  const grouped = textsOf(node, "arguments/dot/tuple/alias").map(
    (name) => `${textOf(node, "arguments/dot/left")}.${name}`,
  )
  const options = textOf(node, "arguments/keywords")
  return [...textsOf(node, "arguments/alias"), ...grouped].map((from) => {
    if (form === "alias") return { from, as: /\bas:\s*(\w+)/.exec(options)?.[1] ?? from.split(".").at(-1) }
    const only = /\bonly:\s*\[([^\]]*)/.exec(options)?.[1]?.match(/[\w!?]+(?=:)/g)
    return { from, names: form === "import" ? (only ?? ["*"]) : [] }
  })
}
