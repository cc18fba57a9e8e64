// The methods that a Rails view has: those of all the application's helpers, and those that its controller lends it.
import { folderOf } from "../../platform/paths"
import type { Resolver, Site } from "../../resolve/rules"
import { filterSymbols, type Sym, symbolsOf, type Value } from "../../resolve/values"
import { Key, offersOf } from "../templates/offers"
import { findMethod, lookupOrder, sharedResolver, spaceIn, TOP } from "./methods"

/** `app` is the application's folder of that name. */
export function findHelper(name: string, app: string, controller: Value | undefined, site: Site): Value | undefined {
  const { resolver } = site
  if (isLent(name, controller, resolver)) return symbolsOf(declaredOn(controller, name, site), controller)
  const offering = known
    .getOrInsertComputed(resolver, () => new Map())
    .getOrInsertComputed(app, () => helpersOf(app, resolver))
  const methods = offering.get(name)?.flatMap((type) => declaredOn({ k: "instance", type, items: [] }, name, site))
  return methods && symbolsOf([...new Set(methods)])
}

/** Those that the project declares. */
export function declaredOn(receiver: Value | undefined, name: string, site: Site): Sym[] {
  const found = receiver && findMethod(receiver, name, "explicit", site)
  return filterSymbols(found, ({ decl }) => decl.space !== undefined)?.symbols ?? []
}

/** Whether the controller, a base or a concern of it says `helper_method :name`. */
function isLent(name: string, controller: Value | undefined, resolver: Resolver): boolean {
  const lenders = offersOf(Key.helperMethod(name), resolver).map((each) => resolver.parentOf(each)?.decl.opens)
  if (lenders.length === 0 || controller?.k !== "instance") return false
  return lookupOrder(controller.type, false, resolver).ancestors.some(({ space }) => lenders.includes(space))
}

type HelpersByMethod = Map<string, Sym[]>

const known = new WeakMap<Resolver, Map<string, HelpersByMethod>>()

/** An application has many helpers, and asking each for every name would cost more than all else in a view. */
function helpersOf(app: string, asking: Resolver): HelpersByMethod {
  return asking.workspace.memo(`helpers of ${app}`, () => {
    const resolver = sharedResolver(asking) ?? asking
    const byMethod: HelpersByMethod = new Map()
    for (const helper of offersOf(Key.helpers(app), resolver).flatMap((each) => resolver.parentOf(each) ?? [])) {
      const names = lookupOrder(helper, false, resolver).ancestors.flatMap(({ space }) =>
        namesInModule(space, resolver),
      )
      for (const name of new Set(names)) byMethod.getOrInsert(name, []).push(helper)
    }
    return byMethod
  })
}

function namesInModule(space: string, resolver: Resolver): string[] {
  const path = space.slice(TOP.length).split("::")
  const parts = resolver.providers(path.slice(0, -1).reduce(spaceIn, TOP), path.at(-1) ?? "")
  return [...new Set(parts.map(folderOf))].flatMap((folder) => resolver.namesIn(space, folder))
}
