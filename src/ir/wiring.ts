// What frameworks add to a file's surface: links that are no calls. One place offers something, such as a route or a
// task, and another asks for it. Nothing here is resolved yet: `app.use("/api", users)` is a tie from whatever `users`
// turns out to name to whatever `app` does, and the project's ties together give each route its whole path.
import type { Expr } from "./expr"
import type { Position } from "./occurrence"

/** A string in parts: what is written out, and the expressions that are joined to it. */
export type Text = (string | Expr)[]

/** Something that holds routes, or a client that holds a base URL. Within its file it is known by its position. */
export type Router =
  /** A call makes it here. With `isPart`, it may be meant to be mounted on another. */
  | { k: "made"; framework: string; isPart: boolean }
  /** What a variable, a field, a class or a module holds, or what a function returns. */
  | { k: "named"; of: Expr }
  /**
   * With `isGroup`, its type says that callers have given it a prefix. Unless `pathAt` is -1, it is that router under
   * the path which the same caller passes there, as in `crud(router, "/users")`.
   */
  | { k: "parameter"; of: Expr; position: number; pathAt: number; isGroup: boolean }
  /** What a call returns: a router that the project's function has built, or else the router `receiver` itself. */
  | { k: "result"; of: Expr; receiver: number }
  /** One that a whole application shares, without any name in its code. */
  | { k: "shared"; name: string }

/**
 * `child` is `under` its parent and the prefix, or `instead` of its own prefix, or `otherwise`, if nothing mounts it;
 * it is the `same` router as its parent; or it has the prefix as its `own`, and no parent. It is `lent` the
 * parent's place only if that has a prefix of its own, and is then under nothing else.
 */
export const TIE_KINDS = ["under", "instead", "same", "own", "otherwise", "lent"] as const

export interface Tie {
  how: (typeof TIE_KINDS)[number]
  child: number
  parent: number
  prefix: Text
}

export interface WrittenRoute {
  /** The index of its declaration. */
  decl: number
  framework: string
  /** -1 if its path is whole. */
  router: number
  method: string
  path: Text
  /** What code asks for its URL by, or "". */
  name: string
  /** What may be its handler, likeliest first. There is none for one that is written in place. */
  handlers: Expr[]
}

/** Starts a URL that is written as a route's name. */
export const BY_NAME = "\uE001"

export interface Request extends Position {
  /** The index of the enclosing declaration, or -1. */
  source: number
  framework: string
  /** The router that holds its base URL, or -1. */
  client: number
  /** Empty if it is not known. */
  method: string
  url: Text
  /** False if only its shape says that it is a request. */
  isSure: boolean
}

/** Something that other files ask for by a key, such as a task by its name. */
export interface Offer {
  key: string
  target: Expr
}

export interface Wiring {
  /** Those that have read the file. */
  frameworks: string[]
  routers: Router[]
  ties: Tie[]
  routes: WrittenRoute[]
  requests: Request[]
  offers: Offer[]
}

/** The shared space in which files are found by their offers' keys, and by `ROUTING`. */
export const OFFERS = "#offers"
/** The key of every file that has a say in where routes are. */
export const ROUTING = "routing"

export function offeredKeys(wiring: Wiring | undefined): string[] {
  if (!wiring) return []
  const keys = wiring.offers.map(({ key }) => key)
  return wiring.routes.length + wiring.ties.length > 0 ? [ROUTING, ...keys] : keys
}
