// Finds routes by the names that code asks for their URLs by, as in `reverse("shop:cart")` and `cart_path`.
import { OFFERS } from "../../ir/wiring"
import type { Context } from "../../resolve/context"
import type { Match, Routed } from "./match"
import { ANY } from "./paths"

/** What a file offers if it puts routes in this namespace. */
export const namespaceKey = (name: string): string => `namespace ${name}`

interface Named extends Routed {
  /** One that starts with `-` is a view set's action, and follows whichever name the view set is registered under. */
  name: string
}

export class RouteNames<R extends Named> {
  private readonly byName: Map<string, R[]>
  private readonly byPath: Map<string, R[]>

  constructor(routes: R[]) {
    this.byName = Map.groupBy(routes, ({ name }) => name)
    this.byName.delete("")
    this.byPath = Map.groupBy(routes, ({ path }) => path)
  }

  /** A name stands for a path, whatever the method. `method` is empty if it is not known. */
  match(context: Context, method: string, name: string): Match<R> {
    const sharing = (route: R): R[] => (route.method === ANY ? [route] : (this.byPath.get(route.path) ?? []))
    const allows = (route: R): boolean => !method || route.method === method || route.method === ANY
    return { routes: [...new Set(this.named(context, name).flatMap(sharing))].filter(allows), isWhole: true }
  }

  private named(context: Context, name: string): R[] {
    const found = this.inSpace(context, name)
    if (found.length > 0) return found
    return [...name.matchAll(/-/g)].flatMap(({ index }) => {
      const own = ["-list", "-detail"].flatMap((ending) => this.inSpace(context, name.slice(0, index) + ending))
      const actions = this.byName.get(name.slice(index)) ?? []
      return actions.filter((action) => own.some(({ path }) => action.path.startsWith(path)))
    })
  }

  /** A namespace that a route does not state may be a word of its path, or the project's. Any other is a library's. */
  private inSpace(context: Context, name: string): R[] {
    const exact = this.byName.get(name)
    const [, space, own = ""] = /([\w-]+):([^:]*)$/.exec(name) ?? /^(\w+)\.(\w+)$/.exec(name) ?? []
    if (exact || !space) return exact ?? []
    const routes = this.byName.get(`${space}:${own}`) ?? this.byName.get(own) ?? []
    const inPath = routes.filter(({ path }) => path.includes(`/${space}`))
    return inPath.length === 0 && context.providers(OFFERS, namespaceKey(space)).length > 0 ? routes : inPath
  }
}
