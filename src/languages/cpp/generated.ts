// What macros declare. With `#define PROPERTY(type, name) type name() const;`, a class that says `PROPERTY(Color, fill)`
// has a method `fill` that returns a `Color`, and with `#define HANDLE(name) typedef name* name##Ptr;` there are types
// that no file spells.
import { type Expr, functionOf, UNKNOWN } from "../../ir/expr"
import type { Binding } from "../../ir/facts"
import { firstOf } from "../../platform/lists"
import type { Resolver, Site } from "../../resolve/rules"
import { type Instance, type SourceFile, type Sym, substitute, typeArgsOf, type Value } from "../../resolve/values"
import { Linkage } from "../c/linkage"
import { definedIn, templateOfMacro } from "../c/spaces"
import { invocationsIn } from "./invocations"
import { closerOf, type Snippet, snippetOf, splitList, statementsIn, tokensOf, typeOf } from "./snippets"

/** How many macros one invocation may go through, how long it may grow, and how many headers are searched for types. */
const MAX_EXPANSIONS = 32
const MAX_TOKENS = 4000
const MAX_HEADERS = 48

interface Generated {
  file: SourceFile
  kind: Snippet["kind"]
  type: Expr
  /** The argument that it is named after. */
  standIn: Sym | undefined
}

type ByName = Map<string, Generated>

/** By class, or by a namespace's path. They live as long as one file's resolver. */
const expansions = new WeakMap<Resolver, Map<Sym | string, ByName>>()

function remembered(resolver: Resolver, holder: Sym | string, expand: () => ByName): ByName {
  return expansions.getOrInsertComputed(resolver, () => new Map()).getOrInsertComputed(holder, expand)
}

export function generatedMember(of: Instance, name: string, { resolver, role }: Site): Value | undefined {
  const { file, index } = of.type
  const invocations = resolver.boundIn(file, index, invocationsIn())
  if (invocations.length === 0) return undefined
  const found = remembered(resolver, of.type, () => declaredBy(file, invocations, resolver)).get(name)
  if (!found || (role === "type") !== (found.kind === "type")) return undefined
  const generated = substitute(resolver.evaluate(file, found.type), typeArgsOf(of))
  const { standIn } = found
  if (!standIn || found.kind === "type" || !name.includes(standIn.decl.name)) return generated
  // `set_fill` and `fill_` are made from `fill`, but are not it.
  return { k: "symbols", symbols: [standIn], generated, isGuess: name !== standIn.decl.name }
}

/** A type that a macro declares in a namespace, in the resolved file or one of its nearest headers. */
export function generatedType(namespace: string, name: string, resolver: Resolver): Value | undefined {
  const found = remembered(resolver, namespace, () => {
    const paths = [...Linkage.of(resolver).sight(resolver.file).files].slice(0, MAX_HEADERS)
    const entries = paths.flatMap((path) => {
      const module = resolver.moduleAt(path)
      if (module?.k !== "module") return []
      return [...declaredBy(module.file, resolver.boundIn(module.file, -1, invocationsIn(namespace)), resolver)]
    })
    return new Map(entries)
  }).get(name)
  return found?.kind === "type" ? resolver.evaluate(found.file, found.type) : undefined
}

function declaredBy(file: SourceFile, invocations: Binding[], resolver: Resolver): ByName {
  const generated: ByName = new Map()
  for (const { value } of invocations) {
    const [macro, args, argument] = value.k === "tuple" ? value.items : []
    if (macro?.k !== "name" || args?.k !== "builtin") continue
    const standIn = argument?.k === "decl" ? resolver.symbolAt(file, argument.index) : undefined
    const snippets = expand([macro.name, "(", ...tokensOf(args.name), ")"], file, resolver)
    for (const [name, namesakes] of Map.groupBy(snippets, ({ name }) => name)) {
      const kind = namesakes[0]?.kind ?? "field"
      const type = agreedType(namesakes, macro.scope)
      generated.set(name, { file, kind, standIn, type: kind === "function" ? functionOf([], type) : type })
    }
  }
  return generated
}

/** A setter may return nothing where its getter returns a value. Overloads that differ more than that tell nothing. */
function agreedType(namesakes: Snippet[], scope: number): Expr {
  const [first, ...rest] = namesakes.filter(({ type }) => type.at(-1) !== "void")
  const spelled = ({ type }: Snippet): string => type.filter((token) => token !== "const" && token !== "&").join()
  return first && rest.every((other) => spelled(other) === spelled(first)) ? typeOf(first.type, scope) : UNKNOWN
}

function expand(invocation: string[], file: SourceFile, resolver: Resolver): Snippet[] {
  const snippets: Snippet[] = []
  const statements = [invocation]
  let expanded = 0
  for (const statement of statements) {
    const [macro = "", next] = statement
    const template = next === "(" && expanded++ < MAX_EXPANSIONS ? templateOf(macro, file, resolver) : undefined
    const snippet = template ? undefined : snippetOf(statement)
    if (template) statements.push(...statementsIn(fillIn(template, splitList(statement.slice(2, -1)))))
    else if (snippet) snippets.push(snippet)
  }
  return snippets
}

/** A macro's parameter list and body. Of several definitions, the last is the one that needs no option. */
function templateOf(macro: string, from: SourceFile, resolver: Resolver): string[] | undefined {
  const inFile = (file: SourceFile): Expr | undefined =>
    resolver.boundIn(file, -1, templateOfMacro(macro)).at(-1)?.value
  const headers = (): Sym[] => Linkage.of(resolver).inHeaders(definedIn(""), macro, from, () => true)
  const text = inFile(from) ?? firstOf(headers(), ({ file }) => inFile(file))
  return text?.k === "builtin" ? tokensOf(text.name) : undefined
}

/** Puts arguments in the place of parameters, and pastes the tokens around each `##`. */
function fillIn(template: string[], args: string[][]): string[] {
  const close = closerOf(template, 0)
  const values = new Map<string, string[]>()
  for (const [at, [name = ""]] of splitList(template.slice(1, close)).entries()) {
    if (name === "...")
      values.set(
        "__VA_ARGS__",
        args
          .slice(at)
          .flatMap((one) => [",", ...one])
          .slice(1),
      )
    else values.set(name, args[at] ?? [])
  }
  const tokens: string[] = []
  const body = template.slice(close + 1)
  for (const [at, token] of body.entries()) {
    if (token === "##" || tokens.length > MAX_TOKENS) continue
    const [first = "", ...rest] = values.get(token) ?? [token]
    const joined = body[at - 1] === "##" ? (tokens.pop() ?? "") + first : first
    tokens.push(...[joined, ...rest].filter(Boolean))
  }
  return tokens
}
