import { Fit } from "../../resolve/rules"
import type { Value } from "../../resolve/values"
import { NULLABLE } from "./spaces"

/** What each number converts to without a cast, best first. */
const WIDENINGS = new Map(
  Object.entries({
    sbyte: "short int long float double decimal",
    byte: "short ushort int uint long ulong float double decimal",
    short: "int long float double decimal",
    ushort: "int uint long ulong float double decimal",
    char: "ushort int uint long ulong float double decimal",
    // A constant converts to any integer that holds it.
    int: "long float double decimal uint ulong short ushort byte sbyte",
    uint: "long ulong float double decimal",
    long: "float double decimal",
    ulong: "float double decimal",
    float: "double",
    double: "",
    decimal: "",
    bool: "",
    string: "",
  }).map(([name, targets]) => [name, targets.split(" ")]),
)

export const withoutNull = (name: string): string => name.replace(NULLABLE, "")

/** The conversions between the types that have keywords. None of them can be extended. */
export function fit(param: Value, argument: Value): number | undefined {
  if (param.k !== "external" || argument.k === "param") return undefined
  if (argument.k === "union") {
    const isNull = argument.items.length === 0
    return isNull && WIDENINGS.has(param.name) && param.name !== "string" ? Fit.never : undefined
  }
  const wanted = withoutNull(param.name)
  if (wanted === "object" && !(argument.k === "external" && argument.name === wanted)) return Fit.anything
  if (argument.k !== "external") return WIDENINGS.has(wanted) ? Fit.never : undefined
  const given = withoutNull(argument.name)
  if (given === wanted) return Number(argument.name !== param.name)
  if (given === "object") return Fit.never
  // Any other name may be that of a library's property, which can be of any type.
  const widenings = WIDENINGS.get(given)
  if (!widenings) return WIDENINGS.has(wanted) ? Fit.possible : undefined
  if (!WIDENINGS.has(wanted)) return Fit.anything
  const steps = widenings.indexOf(wanted)
  return steps < 0 ? Fit.never : Fit.converted + steps * 2 + Number(wanted !== param.name)
}
