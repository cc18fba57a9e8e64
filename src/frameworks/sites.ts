// What a framework is shown once names can be resolved.
import type { Occurrence } from "../ir/occurrence"
import type { WrittenRoute } from "../ir/wiring"
import type { Context } from "../resolve/context"
import type { Use } from "../resolve/occurrences"
import type { Sym, Value } from "../resolve/values"

/** What another project may be at the other end of: a request, an RPC, or a type that serves RPCs. */
export interface Wire {
  kind: "request" | "rpc" | "service"
  line: number
  /** A request's method, or the name of a service. */
  scope: string
  /** A URL, the name of an RPC, or that of a type. */
  key: string
  isSure: boolean
}

export interface LinkSite {
  context: Context
  /** Those that the language's own rules found in the file. */
  uses: Use[]
  /** What files offer under a key. */
  offered(key: string): Value[]
  /** Records that the code at an occurrence runs these. More than one is a guess. */
  calls(at: Occurrence, targets: Sym[]): void
  wires: Wire[]
}

export interface RouteSite {
  context: Context
  symbol: Sym
  route: WrittenRoute
  /** With its prefixes. */
  path: string
  /** Where the router that a declaration holds, or a shared one, is served: nowhere, if no file speaks of it. */
  prefixesOf(router: Sym | string | undefined): string[]
  /** Whether a declaration holds or returns a router that some call makes. */
  isRouter(holder: Sym): boolean
  /** Whether it is under a router that some call makes. */
  isMounted: boolean
  /** What each of the expressions that may be its handler names. */
  handlers: Value[]
}
