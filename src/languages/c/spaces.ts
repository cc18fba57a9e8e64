import type { Expr } from "../../ir/expr"

// C and C++ share these spaces. A namespace is written as its dotted path, and the global one as "".
// The `spaces` of a file are its includes, as they are written.

/** What headers define, and what source files define with external linkage. */
export const definedIn = (namespace: string): string => `c:${namespace}`
/** Headers' prototypes and `extern` variables. */
export const promisedIn = (namespace: string): string => `c promised:${namespace}`
/** What is defined as `qualifier::name`. Which class or namespace that is takes a lookup, so `owner` decides. */
export const qualifiedBy = (qualifier: string): string => `c qualified:${qualifier}`
/** Exists if the namespace does. */
export const blocksOf = (namespace: string): string => `c blocks:${namespace}`

/** Both the space and the name of a header's `using namespace` at the top level. */
export const LEAKS = "using namespace"
/** The binding that leads from `class Outer::Inner` to `Outer`. */
export const OUTER = "#outer"
/** The binding that holds the text of a macro that may declare something. */
export const templateOfMacro = (macro: string): string => `#define ${macro}`
/** What `prepare` leaves of a macro that stands for whole declarations of C++. */
export const INVOCATION_MARK = "$ $;"
/** Among the labels of a template that takes any number of arguments. */
export const PACK = "..."
/** The binding of a class's `using Base::name`. */
export const inherited = (name: string): string => `#using ${name}`
/** Starts a name that only a struct, union or enum can answer to. */
export const TAG = "struct "

export const isSourceFile = (path: string): boolean => /\.(?:c|cc|cpp|cxx|c\+\+)$/i.test(path)

/** Parameter types as far as a prototype and its definition must spell them alike. */
export function spelling(types: Expr[] = []): string {
  return types.map(spell).join()
}

function spell(type: Expr): string {
  if (type.k === "refined") return `${spell(type.of)} ${type.how}`
  if (type.k === "instance") return `${spell(type.of)}<${spelling(type.items)}>`
  if (type.k === "builtin") return `${type.name}<${spelling(type.items)}>`
  return type.k === "name" || type.k === "member" ? type.name.replace(TAG, "") : type.k
}
