// What an operator runs. `a + b` may be a member of a's class or a free function, and on pointers and numbers it is
// neither. Only an overload that its operands are known to fit is a target.
import type { Send } from "../../ir/expr"
import { Flag, has } from "../../ir/facts"
import { Fit, type Resolver, type Site } from "../../resolve/rules"
import {
  classOf,
  type Instance,
  optionsOf,
  qualified,
  qualifiersOf,
  type Sym,
  substitute,
  symbolsOf,
  type TypeArgs,
  typeArgsOf,
  UNKNOWN_VALUE,
  type Value,
} from "../../resolve/values"
import { NameSearch } from "./names"

/** Stands for the constructor that a declaration runs without naming it. */
export const CONSTRUCTOR = "#constructor"

/** The prelude's names for the operators that reach into a value. */
const ACCESSORS = new Map([
  ["operator->", "#arrow"],
  ["operator*", "#arrow"],
  ["operator[]", "#subscript"],
])

const giving = (result: Value): Value => ({ k: "function", items: [], result: () => result })

const isObject = (value: Value): value is Instance => value.k === "instance" && !value.pointers

export function findOperator({ name, receivers }: Send, site: Site): Value | undefined {
  const { from, resolver } = site
  const operands = receivers.map((operand) => resolver.evaluate(from, operand))
  const [left = UNKNOWN_VALUE, ...rest] = operands
  if (name === CONSTRUCTOR) return implicitConstructor(left, rest, resolver)
  const accessor = name === "operator*" && rest.length > 0 ? undefined : ACCESSORS.get(name)
  if (accessor) return access(left, name, accessor, resolver)

  const found = isObject(left) ? resolver.member(left, name, "call") : undefined
  const own = found?.k === "symbols" ? found : undefined
  const members = own?.symbols.filter((symbol) => takes(symbol, rest, own.typeArgs, resolver)) ?? []
  const free = name === "operator=" ? [] : freeOperators(name, operands, site)
  return symbolsOf([...members, ...free], left, own?.typeArgs)
}

function access(of: Value, name: string, accessor: string, resolver: Resolver): Value {
  if (optionsOf(of).some((option) => qualifiersOf(option).pointers)) return giving(qualified(of, { pointers: -1 }))
  const overload = resolver.member(of, name, "call")
  if (overload?.k === "symbols") return overload
  const standard = resolver.member(of, accessor, "call")
  // A pointer to a library's type is on record as what it points to.
  return standard?.k === "symbols" ? standard : giving(of)
}

/** Those beside the class of an operand, or in the global namespace, that name that class in a parameter. */
function freeOperators(name: string, operands: Value[], { from, resolver }: Site): Sym[] {
  const classes = operands.filter(isObject)
  if (classes.length === 0) return []
  const search = new NameSearch(name, "call", from, resolver)
  const places = [...classes.map(({ type }) => search.besideType(type)), search.inNamespace("")]
  const friends = classes.flatMap(({ type }) => resolver.declaredIn(type.file, type.index, name))
  const declared = places.flatMap((found) => (found?.k === "symbols" ? found.symbols : []))
  const namesClass = ({ file, decl }: Sym): boolean =>
    operands.some((operand, at) => {
      const param = resolver.evaluate(file, decl.params?.[at])
      return isObject(operand) && isObject(param) && resolver.fit(param, operand) < Fit.converted
    })
  return [...new Set([...declared, ...friends])].filter(
    (symbol) =>
      has(symbol.decl, Flag.explicitSelf) && namesClass(symbol) && takes(symbol, operands, undefined, resolver),
  )
}

function takes({ file, decl }: Sym, args: Value[], typeArgs: TypeArgs | undefined, resolver: Resolver): boolean {
  const { params = [], required = 0 } = decl
  if (args.length < required || args.length > params.length) return false
  return args.every((argument, at) => {
    const param = substitute(resolver.evaluate(file, params[at]), typeArgs)
    return resolver.fit(param, argument) < Fit.never
  })
}

/** A value of the class itself is copied, moved or made in place, and which of those is not known here. */
function implicitConstructor(made: Value, args: Value[], resolver: Resolver): Value | undefined {
  if (!isObject(made)) return undefined
  const [only] = args.length === 1 ? args : []
  const isConverted = only?.k === "external" || (only?.k === "instance" && (only.pointers || only.type !== made.type))
  if (only && !isConverted) return undefined
  const constructors = resolver.membersOf(made.type).filter(({ decl }) => decl.kind === "constructor")
  return constructors.some((one) => takes(one, args, typeArgsOf(made), resolver)) ? classOf(made) : undefined
}
