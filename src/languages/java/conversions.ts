import { Fit, type Resolver } from "../../resolve/rules"
import { typeName, type Value } from "../../resolve/values"

/** Each widens to those after it; `char` joins at `int`. */
const NUMBERS = ["byte", "short", "int", "long", "float", "double"]
const BOXES = new Map(
  Object.entries({
    Byte: "byte",
    Short: "short",
    Integer: "int",
    Long: "long",
    Float: "float",
    Double: "double",
    Character: "char",
    Boolean: "boolean",
  }),
)
const PRIMITIVES = new Set(BOXES.values())
const FINAL = new Set([...BOXES.keys(), "String", "StringBuilder", "Optional", "Class", "#array"])
const BASES_OF_FINAL = new Set(["Number", "Comparable", "CharSequence", "Serializable", "Appendable", "Type"])
const THROWABLE = /(Throwable|Exception|Error)$/
/** A library's constant is external too, but its name is not a type's. */
const TYPE_NAME = /^(#|[A-Z].*[a-z])/
/** Java tries every reference conversion, even to `Object`, before it unboxes. */
const UNBOXED = Fit.anything + 10

/** How an argument suits a parameter, for primitives, arrays and the library types whose hierarchy is common knowledge. */
export function javaFit(param: Value, argument: Value, resolver: Resolver): number | undefined {
  const wanted = nameOf(param)
  const given = nameOf(argument)
  if (argument.k === "external" && !PRIMITIVES.has(given) && !TYPE_NAME.test(given)) return Fit.exact
  if (argument.k === "union" && argument.items.length > 0) return undefined
  if (wanted === "Object" && given === "Object") return Fit.exact
  if (wanted === "Object") return isFunction(argument) ? Fit.never : Fit.anything
  const unboxed = BOXES.get(given)
  if (PRIMITIVES.has(wanted)) return unboxed ? UNBOXED + widening(unboxed, wanted) : widening(given, wanted)
  if (isFunction(argument)) return FINAL.has(wanted) || THROWABLE.test(wanted) ? Fit.never : undefined
  if (!wanted || !given) return undefined
  if (BOXES.get(wanted) === given) return Fit.converted
  if (PRIMITIVES.has(given)) return BASES_OF_FINAL.has(wanted) ? Fit.possible : Fit.never
  if (wanted === given) return wanted === "#array" ? elementFit(param, argument, resolver) : undefined
  if (FINAL.has(wanted) || given === "Object") return Fit.never
  if (FINAL.has(given)) return BASES_OF_FINAL.has(wanted) ? Fit.converted : Fit.never
  if (argument.k !== "external" || param.k !== "external") return undefined
  if (THROWABLE.test(wanted) !== THROWABLE.test(given)) return Fit.never
  if (wanted === "Throwable") return Fit.converted + 1
  return wanted === "Exception" && given.endsWith(wanted) ? Fit.converted : undefined
}

const isFunction = ({ k }: Value): boolean => k === "function" || k === "symbols"

function nameOf(value: Value): string {
  return typeName(value) ?? ""
}

function widening(from: string, to: string): number {
  if (from === to) return Fit.exact
  const start = NUMBERS.indexOf(from === "char" ? "short" : from)
  const steps = NUMBERS.indexOf(to) - start
  return start >= 0 && steps > 0 ? steps : Fit.never
}

function elementFit(param: Value, argument: Value, resolver: Resolver): number | undefined {
  const [wanted, given] = [param, argument].map((array) => (array.k === "instance" ? array.items[0] : undefined))
  if (!wanted || !given || given.k === "unknown") return undefined
  if (nameOf(wanted) === nameOf(given)) return Fit.exact
  if (PRIMITIVES.has(nameOf(wanted)) || PRIMITIVES.has(nameOf(given))) return Fit.never
  return javaFit(wanted, given, resolver) ?? Fit.possible
}
