import { Fit, type Resolver } from "../../resolve/rules"
import type { Value } from "../../resolve/values"
import { PLAIN_ARRAY } from "./prelude"

const INTEGER = /^(?:(?:un)?signed|short|int|long|char$|bool$|s?size_t$|u?int(?:\d+|ptr|max)_t$|ptrdiff_t$)/
const STRINGS = new Set(["char*", "string", "string_view"])

type Family = "integer" | "real" | "string"

function familyOf(value: Value): Family | undefined {
  if (value.k === "instance") return value.type.decl.kind === "enum" ? "integer" : undefined
  if (value.k !== "external") return undefined
  if (/^(?:float|double|long double)$/.test(value.name)) return "real"
  return INTEGER.test(value.name) ? "integer" : STRINGS.has(value.name) ? "string" : undefined
}

/** C++'s implicit conversions: between numbers, between strings, and through a constructor. */
export function fit(param: Value, argument: Value, resolver: Resolver): number | undefined {
  const [element] = argument.k === "instance" && argument.type.decl.name === PLAIN_ARRAY ? argument.items : []
  if (element)
    return param.k === "instance" && element.k === "instance" && param.type === element.type ? Fit.exact : Fit.possible
  const [wanted, given] = [familyOf(param), familyOf(argument)]
  if (param.k === "instance" && argument.k === "instance" && param.type === argument.type) return undefined
  if (param.k === "instance" && !wanted) {
    const isKnown = argument.k === "external" || (argument.k === "instance" && resolver.basesOf(argument).length === 0)
    const converts = resolver
      .membersOf(param.type)
      .some(({ decl }) => decl.kind === "constructor" && decl.params?.length && (decl.required ?? 0) <= 1)
    return isKnown && converts ? Fit.possible + 1 : undefined
  }
  if (param.k !== "external" || !wanted) return undefined
  if (argument.k === "external" && argument.name === param.name) return Fit.exact
  if (!given) return argument.k === "instance" ? Fit.never : undefined
  if (wanted === "string" || given === "string") return wanted === given && param.name !== "char*" ? 1 : Fit.never
  return wanted === given ? 1 : 2
}
