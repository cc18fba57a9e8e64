// A barrel that has a thousand `export * from …` lines is read once, into an index of which line offers which name.
// Otherwise every import through it would try them all, and depend on them all.
import { Op } from "../ir/expr"
import type { Binding } from "../ir/facts"
import { MANY } from "./choice"
import type { Context } from "./context"
import { LookupKey } from "./lookup-keys"
import { type FileScopes, scopesOf } from "./scopes"

/** The positions of a scope's wildcards: by the names that they offer, and those that may offer any. */
interface WildcardIndex {
  byName: Map<string, number[]>
  open: number[]
}

/** The wildcards of a scope that may offer `name`, in their order. */
export function wildcardsFor(context: Context, file: FileScopes, scope: number, name: string): Binding[] {
  const wildcards = file.boundIn(scope, "*")
  const detached = wildcards.length >= MANY ? context.detached(file) : undefined
  if (!detached) return wildcards
  const { workspace } = context
  const { byName, open } = workspace.unrecorded(`wildcards ${scope} ${file.path}`, () => indexOf(detached, wildcards))
  // These two change whenever the index's answer about this name can.
  workspace.note(LookupKey.modules)
  workspace.note(LookupKey.topLevelName(name))
  const positions = [...(byName.get(name) ?? []), ...open].sort((one, other) => one - other)
  return positions.flatMap((position) => wildcards[position] ?? [])
}

function indexOf(context: Context, wildcards: Binding[]): WildcardIndex {
  const index: WildcardIndex = { byName: new Map(), open: [] }
  context.workspace.note(context.file.key)
  for (const [position, { value }] of wildcards.entries()) {
    const source = context.evaluate(context.file, value)
    const module = source.k === "module" ? scopesOf(source.file) : undefined
    if (!module || passesOn(context, module)) index.open.push(position)
    else for (const name of module.topLevelNames()) index.byName.getOrInsertComputed(name, () => []).push(position)
  }
  return index
}

/** Whether a module offers names besides its own. One that only imports the barrel back adds none. */
function passesOn(context: Context, module: FileScopes): boolean {
  if (module.boundIn(-1, Op.whole).length > 0) return true
  return module.boundIn(-1, "*").some(({ value, visible }) => {
    const source = visible === "inside" ? undefined : context.evaluate(module, value)
    return source !== undefined && !(source.k === "module" && source.file === context.file)
  })
}
