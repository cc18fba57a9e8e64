// A namespace is written as its dotted path, and the global one as "".

export const typesIn = (namespace: string): string => `cs:${namespace}`
export const extensionsIn = (namespace: string): string => `cs extensions:${namespace}`
/** Exists if the namespace does. */
export const blocksOf = (namespace: string): string => `cs blocks:${namespace}`
/** The members of all the parts of a partial type. */
export const partsOf = (type: string): string => `cs parts:${type}`

/** Both the space and the name of the declaration that stands for a file's global usings. */
export const GLOBAL_USINGS = "global using"
/** The end of the name of a built-in type that is nullable. */
export const NULLABLE = "?"
export const INDEXER = "this[]"
