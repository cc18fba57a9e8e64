// A framework is one small file of patterns. When a file is parsed, `read` looks at its calls and annotations, and adds
// routes, requests and uses to its facts. The two other hooks run when it is resolved, for what depends on other files.
// `registry.ts` lists them all.
import type { FrameworkFile } from "./file"
import type { Hint } from "./hints"
import type { LinkSite, RouteSite } from "./sites"

export interface Framework {
  /** Answers show it beside each route and edge that it makes. */
  name: string
  languages: string[]
  /** It reads the files whose text has this, such as an import of it, and those whose path fits `paths`. */
  hint?: Hint
  paths?: RegExp
  /** It says what parameters without a type are given. */
  givesParameters?: boolean
  /** How a route's path follows its router's prefix. Without this, a route at `/` is served at the bare prefix. */
  join?(prefix: string, path: string): string
  /** A path that ends in a slash also serves all that lies under it. */
  hasSubtrees?: boolean
  read?(file: FrameworkFile): void
  link?(site: LinkSite): void
  /** The paths under which one of its routes is served. It may turn out to have none. */
  settle?(route: RouteSite): string[]
}

export const SCRIPTS = ["javascript", "typescript", "tsx", "vue", "svelte", "astro"]

/** Fits a script that imports one of these packages, or a part of one. */
export const importOf = (packages: string): RegExp => new RegExp(`(?:from |require\\()["'](?:${packages})["'/]`)
