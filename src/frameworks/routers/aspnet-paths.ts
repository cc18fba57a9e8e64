import { ANY, pathOfParts, UNKNOWN_PART } from "../http/paths"
import type { RouteSite } from "../sites"

/**
 * The shared router whose prefixes are the patterns of conventional routes. One that serves only one area starts with
 * `{area=Name!}`, which is no part of its paths.
 */
export const CONVENTIONS = "aspnet conventions"
/** And the one whose prefix is the name of the class that respells tokens. */
export const TRANSFORMER = "aspnet transformer"
const MAKES_SLUGS = /slug|kebab|dash|hyphen/i

/** That of an action which takes an `id`. */
export const idKey = (path: string, action: number): string => `aspnet id ${path} ${action}`
export const areaKey = (path: string, controller: number): string => `aspnet area ${path} ${controller}`

const slugOf = (name: string): string => name.replace(/([a-z])([A-Z])/g, "$1-$2").toLowerCase()

/** What a template's tokens stand for. */
type Tokens = Map<string, string | undefined>

export function settle({ context, symbol, route, path, prefixesOf }: RouteSite): string[] {
  const action = route.name ? context.parentOf(symbol) : undefined
  const controller = action && context.parentOf(action)
  if (!action || !controller) return [path]
  const [area] = prefixesOf(areaKey(context.file.path, controller.index))
  const tokens: Tokens = new Map([
    ["area", area],
    ["controller", controller.decl.name.replace(/Controller$/, "")],
    ["action", route.name],
  ])
  const [transformer] = prefixesOf(TRANSFORMER)
  const fill = (_: string, token: string): string => {
    const value = tokens.get(token.toLowerCase()) ?? UNKNOWN_PART
    if (transformer === undefined) return value
    return MAKES_SLUGS.test(transformer) ? slugOf(value) : UNKNOWN_PART
  }
  if (path !== "/" || route.path.length > 0) return [path.replace(/\[(area|controller|action)\]/gi, fill)]
  // An attribute that names a method shows that some convention is in force, even if it was not seen.
  const seen = prefixesOf(CONVENTIONS)
  const patterns = seen.length === 0 && route.method !== ANY ? ["{controller}/{action}"] : seen
  const hasId = prefixesOf(idKey(context.file.path, action.index)).length > 0
  return patterns.flatMap((pattern) => byConvention(hasId ? pattern : pattern.replace("{id?}", ""), tokens))
}

/** `{controller=Home}/{action=Index}/{id?}` serves `Home.Index` at `/Home/Index`, `/Home` and `/`. */
function byConvention(pattern: string, tokens: Tokens): string[] {
  const segments = pattern.split("/").filter(Boolean)
  const parts = segments.map((segment) => {
    const [, token = "", fallback, isFixed] =
      /^\{(area|controller|action)(?::\w+)*(?:=(\w+)(!)?)?\}$/.exec(segment) ?? []
    const value = tokens.get(token)
    const spelled = value && MAKES_SLUGS.test(segment) ? slugOf(value) : value
    return {
      token,
      text: token ? spelled : segment,
      isFixed,
      isDefault: segment.endsWith("?}") || (value && value === fallback),
    }
  })
  const fits = [...tokens].every(
    ([token, value]) => (value !== undefined) === parts.some((part) => part.token === token),
  )
  if (!fits || parts.some(({ isFixed, isDefault }) => isFixed && !isDefault)) return []
  const shown = parts.filter(({ isFixed }) => !isFixed)
  const required = shown.findLastIndex(({ isDefault }) => !isDefault) + 1
  // A path without an optional parameter is already meant by the one with it.
  const ends = shown.keys().filter((end) => end >= required && shown[end]?.token)
  return [shown.length, ...ends].map((end) => pathOfParts(...shown.slice(0, end).map(({ text }) => text ?? "")))
}
