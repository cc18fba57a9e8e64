import { Flag, has } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import { Fit, type Resolver } from "../../resolve/rules"
import {
  type External,
  type Instance,
  qualifiersOf,
  type Sym,
  type Symbols,
  substitute,
  typeArgsOf,
  type Value,
} from "../../resolve/values"
import { PACK, spelling } from "../c/spaces"
import { PLAIN_ARRAY } from "./prelude"

const INTEGER = /^(?:(?:un)?signed|short|int|long|char$|bool$|s?size_t$|u?int(?:\d+|ptr|max)_t$|ptrdiff_t$)/
const STRINGS = new Set(["char*", "string", "string_view"])

type Family = "integer" | "real" | "string"

function familyOf(value: Value): Family | undefined {
  if (value.k === "instance") return value.type.decl.kind === "enum" ? "integer" : undefined
  if (value.k !== "external") return undefined
  if (/^(?:float|double|long double)$/.test(value.name)) return "real"
  if (INTEGER.test(value.name)) return "integer"
  return STRINGS.has(value.name) ? "string" : undefined
}

/** C++'s implicit conversions: between numbers, between strings, and through a constructor. */
export function fit(param: Value, argument: Value, resolver: Resolver): number | undefined {
  const [element] = argument.k === "instance" && argument.type.decl.name === PLAIN_ARRAY ? argument.items : []
  if (element)
    return param.k === "instance" && element.k === "instance" && param.type === element.type ? Fit.exact : Fit.possible
  const [wanted, given] = [familyOf(param), familyOf(argument)]
  if (param.k === "instance" && !wanted) return classFit(param, argument, resolver)
  if (param.k === "instance" && argument.k === "instance" && param.type === argument.type) return undefined
  if (param.k !== "external" || !wanted) return undefined
  if (argument.k === "external" && argument.name === param.name) return Fit.exact
  if (!given) return argument.k === "instance" ? scalarFit(param, argument, resolver) : undefined
  if (wanted === "string" || given === "string") return wanted === given && param.name !== "char*" ? 1 : Fit.never
  return wanted === given ? 1 : 2
}

function scalarFit(param: External, argument: Instance, resolver: Resolver): number {
  if (argument.pointers) return param.name === "bool" ? Fit.converted : Fit.never
  return conversionFit(param, argument, resolver)
}

function classFit(param: Instance, argument: Value, resolver: Resolver): number | undefined {
  if (argument.k === "external") return param.pointers ? undefined : constructorFit(param, argument, resolver)
  if (argument.k !== "instance") return undefined
  const lineage = resolver.lineage(argument)
  const same = lineage.find((base) => base.k === "instance" && base.type === param.type)
  const isAsDeep = (param.pointers ?? 0) === (argument.pointers ?? 0)
  if (same?.k === "instance" && isAsDeep && haveSameItems(param, same)) return undefined
  const converted = Math.min(conversionFit(param, argument, resolver), constructorFit(param, argument, resolver))
  // A pointer is not always known for one, so a wrong depth only comes last.
  if (same) return Math.min(converted, Fit.anything)
  return converted === Fit.never ? undefined : converted
}

function haveSameItems(one: Instance, other: Instance): boolean {
  return one.items.every((item, at) => {
    const given = other.items[at]
    return item.k !== "instance" || given?.k !== "instance" || item.type === given.type
  })
}

/** At most one conversion of a class's own applies to an argument, so none is sought inside another. */
const CONVERTING = {}

/** Through the argument's `operator T()`. */
function conversionFit(param: Value, argument: Instance, resolver: Resolver): number {
  const operators = resolver.membersOf(argument.type).filter(({ decl }) => /^operator (?!new|delete)/.test(decl.name))
  const fitOf = ({ file, decl }: Sym): number =>
    resolver.fit(param, substitute(resolver.evaluate(file, decl.type), typeArgsOf(argument)))
  const best = argument.pointers ? undefined : resolver.guarded(CONVERTING, () => Math.min(...operators.map(fitOf)))
  return best !== undefined && best < Fit.converted ? Fit.converted + best : Fit.never
}

/** Through a constructor of the parameter's class that takes one argument. */
function constructorFit(param: Instance, argument: Value, resolver: Resolver): number {
  const converting = resolver
    .membersOf(param.type)
    .filter(({ decl }) => decl.kind === "constructor" && decl.params?.length && (decl.required ?? 0) <= 1)
  const fitOf = ({ file, decl }: Sym): number =>
    resolver.fit(substitute(resolver.evaluate(file, decl.params?.[0]), typeArgsOf(param)), argument)
  const best = param.pointers ? undefined : resolver.guarded(CONVERTING, () => Math.min(...converting.map(fitOf)))
  return best !== undefined && best < Fit.never ? Fit.possible + 1 + best / Fit.anything : Fit.never
}

/** Of overloads that fit alike: one with room for the template arguments, then one that is as `const` as the call. */
export function prefer(
  tied: Sym[],
  { given, receiver }: Symbols,
  argumentsOf: (overload: Sym) => Value[],
  resolver: Resolver,
): Sym[] {
  const isAsConstant = (overload: Sym): boolean =>
    argumentsOf(overload).every((argument, at) => {
      const param = resolver.evaluate(overload.file, overload.decl.params?.[at])
      return argument.k !== "instance" || Boolean(qualifiersOf(param).isConstant) === Boolean(argument.isConstant)
    })
  const templateCount = ({ decl }: Sym): number => decl.typeParams?.length ?? 0
  const roomy = given ? preferring(tied, (one) => templateCount(one) >= given.length || hasPack(one)) : tied
  const exact = given ? preferring(roomy, (one) => templateCount(one) === given.length && !hasPack(one)) : roomy
  // Arguments that are not known may tell the overloads apart, so `const` decides only between twins.
  const areTwins = new Set(exact.map(({ decl }) => spelling(decl.params).replaceAll(" constant", ""))).size === 1
  if (!areTwins) return exact
  const onConstant = Boolean(qualifiersOf(receiver).isConstant)
  const callable = receiver ? preferring(exact, ({ decl }) => has(decl, Flag.constant) === onConstant) : exact
  return preferring(callable, isAsConstant)
}

const hasPack = ({ decl }: Sym): boolean => decl.labels?.includes(PACK) === true
