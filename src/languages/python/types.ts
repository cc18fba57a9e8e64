import {
  builtin,
  type Expr,
  functionOf,
  instance,
  member,
  NOTHING,
  Op,
  self,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import type { SyntaxNode } from "../../syntax/node"
import { predicate } from "../narrowing"
import type { Context } from "./context"

const same = ([type]: Expr[]): Expr => type ?? UNKNOWN
const each = <T>(names: string, value: T): [string, T][] => names.split(" ").map((name) => [name, value])
const container =
  (name: string) =>
  (args: Expr[]): Expr =>
    builtin(name, ...args)

/** The standard library's type forms, by their name there. */
const FORMS = new Map<string, (args: Expr[]) => Expr>([
  ...each("Optional Union Literal", union),
  ...each("ClassVar Final Annotated Required NotRequired ReadOnly InitVar", same),
  ...each("Any object TypeAlias Generic", () => UNKNOWN),
  ...each("None NoReturn Never", () => NOTHING),
  ...each("TypeGuard TypeIs", (args: Expr[]) => predicate(0, same(args))),
  ...each("Type type", (args: Expr[]) => member(same(args), Op.class)),
  ...each("Tuple tuple", tupleType),
  ["Callable", ([params, result]) => functionOf(params?.k === "tuple" ? params.items : [], result ?? UNKNOWN)],
  ...each("List list Deque deque", container("list")),
  ...each("Sequence MutableSequence", container("Sequence")),
  ...each("Set set FrozenSet frozenset AbstractSet MutableSet WeakSet", container("set")),
  ...each("Dict dict DefaultDict defaultdict OrderedDict ChainMap Counter", container("dict")),
  ...each("Mapping MutableMapping WeakKeyDictionary WeakValueDictionary", container("Mapping")),
  ...each("Iterable Collection Reversible KeysView ValuesView AsyncIterable", container("Iterable")),
  ...each("Iterator Generator AsyncIterator AsyncGenerator", container("Iterator")),
  ...each("Awaitable Future Task", container("Awaitable")),
  ["Coroutine", (args) => builtin("Awaitable", args[2] ?? UNKNOWN)],
  ...each(
    "ContextManager AbstractContextManager AsyncContextManager AbstractAsyncContextManager",
    container("ContextManager"),
  ),
  ...each("Queue SimpleQueue LifoQueue PriorityQueue", container("Queue")),
  ["str", () => builtin("str")],
])

const ELLIPSIS = builtin("...")
/** Quotes are passed over, so a forward reference reads as what it holds. */
const TOKEN = /#.*|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|\.\.\.|[[\](),|\n]/gu
const MAX_LENGTH = 4000
const MAX_NESTING = 40
/** How a type variable from another module is told from a class. */
const TYPE_VARIABLE = /^_?(?:[A-Z]{1,2}\d?|\w*[a-z_]T|T[A-Z_][a-z]\w*|\w+_co|\w+_contra)$/

export const isTypeForm = (cx: Context, written: string): boolean => FORMS.has(cx.standardName(written) ?? "")
export const literalType = (text: string): Expr => builtin(`"${text}"`)
export const selfType = (index: number): Expr => typeParam("Self", self(index))

/** A value of the type that is written at `node`. The type variables that it mentions are added to `variables`. */
export function typeOf(cx: Context, node: SyntaxNode | undefined, variables?: Set<string>): Expr {
  return node && node.end - node.start <= MAX_LENGTH ? new TypeReader(cx, node, variables).read() : UNKNOWN
}

function tupleType(args: Expr[]): Expr {
  return args.length === 0 || args[1] === ELLIPSIS ? builtin("tuple", same(args)) : tuple(args)
}

/** Annotations are read from their text, since any part of one may be inside a string. */
class TypeReader {
  private readonly tokens: { text: string; line: number }[] = []
  private at = 0
  private depth = 0

  constructor(
    private readonly cx: Context,
    node: SyntaxNode,
    private readonly variables: Set<string> | undefined,
  ) {
    let { line } = node
    for (const text of node.text.match(TOKEN) ?? [])
      if (text === "\n") line++
      else if (text[0] !== "#") this.tokens.push({ text, line })
  }

  read(): Expr {
    const options = [this.single()]
    while (this.take("|")) options.push(this.single())
    return union(options)
  }

  private single(): Expr {
    if (this.take("[")) return tuple(this.list("]"))
    if (this.take("(")) return union(this.list(")"))
    if (this.take("...")) return ELLIPSIS
    const token = this.tokens[this.at++]
    if (!token || !/^[\p{L}_]/u.test(token.text)) return UNKNOWN
    const { cx } = this
    const { text, line } = token
    const variable = cx.flow.find(`type ${text}`)?.value ?? cx.typeVariables.get(text)
    if (variable || (cx.imports.has(text) && TYPE_VARIABLE.test(text))) this.variables?.add(text)
    if (variable) return variable
    const standard = cx.standardName(text)
    if (standard === "Self") return cx.flow.find("type Self")?.value ?? UNKNOWN
    const args = !this.take("[")
      ? []
      : standard === "Literal"
        ? this.literals()
        : this.list("]", standard === "Annotated")
    const form = FORMS.get(standard ?? "")
    if (form) return form(args)
    const [head, ...rest] = text.split(".")
    const local = cx.flow.find(head!)?.value
    // In a class, a field may be named after its own type.
    const isField = local?.k === "decl" && cx.facts.decls[local.index]!.kind !== "class" && cx.childOf(-1, head!)
    const target = rest.reduce<Expr>(member, local && !isField ? local : cx.lookup(head!))
    cx.facts.inner.occurrences.push({
      role: "type",
      line,
      column: 0,
      name: text,
      flags: 0,
      literals: undefined,
      source: cx.facts.scope,
      target,
    })
    return instance(target, args)
  }

  private list(close: string, firstOnly = false): Expr[] {
    const items: Expr[] = []
    if (++this.depth < MAX_NESTING)
      while (this.at < this.tokens.length && this.tokens[this.at]!.text !== close) {
        items.push(this.read())
        if (firstOnly || !this.take(",")) break
      }
    this.depth--
    this.skipPast(close)
    return items
  }

  private literals(): Expr[] {
    const start = this.at
    this.skipPast("]")
    return this.tokens.slice(start, this.at - 1).flatMap(({ text }) => (text === "," ? [] : literalType(text)))
  }

  private skipPast(close: string): void {
    for (let open = 0; this.at < this.tokens.length; ) {
      const { text } = this.tokens[this.at++]!
      if (open <= 0 && text === close) return
      if (text === "[" || text === "(") open++
      else if (text === "]" || text === ")") open--
    }
  }

  private take(text: string): boolean {
    const found = this.tokens[this.at]?.text === text
    if (found) this.at++
    return found
  }
}
