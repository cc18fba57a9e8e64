import {
  builtin,
  classOf,
  type Expr,
  functionOf,
  instance,
  literalType,
  member,
  NOTHING,
  predicate,
  self,
  tuple,
  typeParam,
  UNKNOWN,
  union,
} from "../../ir/expr"
import { expand } from "../../lower/tables"
import type { SyntaxNode } from "../../syntax/node"
import type { PythonWalk } from "./walk"

const same = ([type]: Expr[]): Expr => type ?? UNKNOWN
const container =
  (name: string) =>
  (args: Expr[]): Expr =>
    builtin(name, ...args)

/** The standard library's type forms, by their name there. */
const FORMS = expand<(args: Expr[]) => Expr>({
  "Optional Union Literal": (args) => union(args),
  "ClassVar Final Annotated Required NotRequired ReadOnly InitVar": same,
  "Any object TypeAlias Generic": () => UNKNOWN,
  "None NoReturn Never": () => NOTHING,
  "TypeGuard TypeIs": (args) => predicate(0, same(args)),
  "Type type": (args) => classOf(same(args)),
  "Tuple tuple": tupleForm,
  Callable: ([params, result]) => functionOf(params?.k === "tuple" ? params.items : [], result ?? UNKNOWN),
  "List list Deque deque": container("list"),
  "Sequence MutableSequence": container("Sequence"),
  "Set set FrozenSet frozenset AbstractSet MutableSet WeakSet": container("set"),
  "Dict dict DefaultDict defaultdict OrderedDict ChainMap Counter": container("dict"),
  "Mapping MutableMapping WeakKeyDictionary WeakValueDictionary": container("Mapping"),
  "Iterable Collection Reversible KeysView ValuesView AsyncIterable": container("Iterable"),
  "Iterator Generator AsyncIterator AsyncGenerator": container("Iterator"),
  "Awaitable Future Task": container("Awaitable"),
  Coroutine: (args) => builtin("Awaitable", args[2] ?? UNKNOWN),
  "ContextManager AbstractContextManager AsyncContextManager AbstractAsyncContextManager": container("ContextManager"),
  "Queue SimpleQueue LifoQueue PriorityQueue": container("Queue"),
  str: () => builtin("str"),
})

const ELLIPSIS = builtin("...")
/** Quotes are passed over, so a forward reference reads as what it holds. */
const TOKEN = /#.*|[\p{L}\p{N}_]+(?:\.[\p{L}\p{N}_]+)*|\.\.\.|[[\](),|]/gu
const MAX_LENGTH = 4000
const MAX_NESTING = 40
/** How a type variable from another module is told from a class. */
const TYPE_VARIABLE = /^_?(?:[A-Z]{1,2}\d?|\w*[a-z_]T|T[A-Z_][a-z]\w*|\w+_co|\w+_contra)$/

export const isTypeForm = (cx: PythonWalk, written: string): boolean => FORMS.has(cx.standardName(written) ?? "")
export const selfType = (index: number): Expr => typeParam("Self", self(index))

/** A value of the type that is written at `node`. The type variables that it mentions are added to `variables`. */
export function typeOf(cx: PythonWalk, node: SyntaxNode | undefined, variables?: Set<string>): Expr {
  if (!node || node.end - node.start > MAX_LENGTH) return UNKNOWN
  walkCallsIn(cx, node)
  return new TypeReader(cx, node, variables).read()
}

/** The metadata of `Annotated[Session, Depends(connect)]` is code like any other. */
function walkCallsIn(cx: PythonWalk, node: SyntaxNode): void {
  if (node.type === "call") cx.visit(node)
  else for (const child of node.children) walkCallsIn(cx, child)
}

function tupleForm(args: Expr[]): Expr {
  return args.length === 0 || args[1] === ELLIPSIS ? builtin("tuple", same(args)) : tuple(args)
}

/** Annotations are read from their text, since any part of one may be inside a string. */
class TypeReader {
  private readonly tokens: RegExpExecArray[]
  private at = 0
  private depth = 0

  constructor(
    private readonly cx: PythonWalk,
    private readonly node: SyntaxNode,
    private readonly variables: Set<string> | undefined,
  ) {
    this.tokens = [...node.text.matchAll(TOKEN)].filter(([text]) => !text.startsWith("#"))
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
    if (!token || !/^[\p{L}_]/u.test(token[0])) return UNKNOWN
    const { cx } = this
    const [text] = token
    const bound = cx.locals.findType(text)
    const variable = bound ?? cx.typeVariables.get(text)
    if (text !== "Self" && (variable || (cx.imports.has(text) && TYPE_VARIABLE.test(text)))) this.variables?.add(text)
    if (bound && !cx.typeVariables.has(text) && text !== "Self") {
      cx.facts.markLocal(this.node.slice(token.index, text.length))
      return bound
    }
    const named = this.mention(token)
    const standard = cx.standardName(text)
    if (standard === "Self") return cx.locals.findType("Self") ?? UNKNOWN
    if (variable) return variable
    const args = this.take("[") ? this.typeArguments(standard) : []
    return FORMS.get(standard ?? "")?.(args) ?? instance(named, args)
  }

  /** Records each part of a dotted name, and returns what the whole names. */
  private mention({ 0: text, index }: RegExpExecArray): Expr {
    const { cx, node } = this
    const [head = "", ...rest] = text.split(".")
    const slot = cx.locals.find(head)
    const local = slot?.value
    // In a class, a field may be named after its own type.
    const isField =
      local?.k === "decl" &&
      cx.facts.decls[local.index]?.kind !== "class" &&
      (cx.childOf(-1, head) || cx.imports.has(head))
    let at = node.slice(index, head.length)
    let named = local && !isField ? local : cx.lookup(head)
    if (slot && !slot.symbol) cx.facts.markLocal(at)
    else cx.mention(at, named, "type")
    for (const name of rest) {
      at = node.slice(at.end + 1 - node.start, name.length)
      named = cx.mention(at, member(named, name), "type", node)
    }
    return named
  }

  private typeArguments(form: string | undefined): Expr[] {
    return form === "Literal" ? this.literals() : this.list("]", form === "Annotated")
  }

  private list(close: string, firstOnly = false): Expr[] {
    const items: Expr[] = []
    if (++this.depth < MAX_NESTING)
      while (this.at < this.tokens.length && this.tokens[this.at]?.[0] !== close) {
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
    return this.tokens.slice(start, this.at - 1).flatMap(([text]) => (text === "," ? [] : literalType(text)))
  }

  private skipPast(close: string): void {
    for (let open = 0; this.at < this.tokens.length; ) {
      const text = this.tokens[this.at++]?.[0]
      if (open <= 0 && text === close) return
      if (text === "[" || text === "(") open++
      else if (text === "]" || text === ")") open--
    }
  }

  private take(text: string): boolean {
    const found = this.tokens[this.at]?.[0] === text
    if (found) this.at++
    return found
  }
}
