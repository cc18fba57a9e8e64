// MSBuild's conditions, once their properties are expanded: `'Shop.Tests' != '' and !Exists('a.props')`. A condition
// that rests on how the build is started, such as the configuration, is neither true nor false.

/** Undefined if it depends on the build. */
export type Truth = boolean | undefined

/** Stands in a text for a part that depends on the build. */
export const UNKNOWN_PART = "\0"

const TOKEN = /'[^']*'|[=!<>]=|[^\s'=!<>()]+|\S/g
const MAX_TOKENS = 200

export const both = (one: Truth, other: Truth): Truth => (one === false || other === false ? false : one && other)
export const not = (truth: Truth): Truth => (truth === undefined ? undefined : !truth)

export function truthOf(condition: string, exists: (path: string) => Truth): Truth {
  const tokens = [...(condition.match(TOKEN) ?? [])]
  if (tokens.length === 0) return true
  if (tokens.length > MAX_TOKENS) return undefined
  const accept = (word: string): boolean => tokens[0]?.toLowerCase() === word && tokens.shift() !== undefined
  const text = (): string => (tokens.shift() ?? UNKNOWN_PART).replace(/^'|'$/g, "")

  function any(): Truth {
    const first = all()
    return accept("or") ? not(both(not(first), not(any()))) : first
  }
  function all(): Truth {
    const first = single()
    return accept("and") ? both(first, all()) : first
  }
  function single(): Truth {
    if (accept("!")) return not(single())
    if (accept("(")) return closed(any())
    const left = text().toLowerCase()
    if (accept("(")) {
      const argument = text()
      return closed(left === "exists" && !argument.includes(UNKNOWN_PART) ? exists(argument) : undefined)
    }
    if (!/^[=!<>]=?$/.test(tokens[0] ?? "")) return /^(true|false)$/.test(left) ? left === "true" : undefined
    const [operator, right] = [text(), text().toLowerCase()]
    if (/[<>]/.test(operator) || (left + right).includes(UNKNOWN_PART)) return undefined
    return (left === right) === (operator === "==")
  }
  const closed = (truth: Truth): Truth => (accept(")") ? truth : undefined)

  const truth = any()
  return tokens.length === 0 ? truth : undefined
}
