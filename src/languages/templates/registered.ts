// The Vue components that a template uses without importing them. Nuxt registers every file under `components/` by its
// path, so `base/form/FormField.vue` is `<BaseFormField>`. Other applications choose the names as they run.

import { OFFERS } from "../../ir/wiring"
import { folderOf, foldersUp } from "../../platform/paths"
import type { Site, Workspace } from "../../resolve/rules"
import { symbolIn, symbolsOf, type Value } from "../../resolve/values"
import { pascalCase } from "./scan"

/** Each is published under the name of its file. */
export const VUE_COMPONENTS = "vue components"

const NUXT_COMPONENT = /(?:^|\/)components\/(?:global\/)?(.+?)(?:\/index)?(?:\.(?:client|server|global))*\.vue$/
const NUXT_CONFIGS = ["nuxt.config.ts", "nuxt.config.js", "nuxt.config.mjs"]

/** That of what `app.component` or `app.directive` registers, by the name that a template's code has for it. */
export const registeredKey = (name: string): string => `vue ${name}`

export function registeredComponent(name: string, site: Site): Value | undefined {
  if (site.role === "type" || !/^v?[A-Z]/.test(name)) return undefined
  return registeredByCall(name, site) ?? foundByFile(name, site)
}

function registeredByCall(name: string, { resolver, role }: Site): Value | undefined {
  const key = registeredKey(name)
  const found = resolver.providers(OFFERS, key).flatMap((path) => {
    const module = resolver.moduleAt(path)
    if (module?.k !== "module") return []
    const offers = module.file.surface.wiring?.offers.filter((offer) => offer.key === key) ?? []
    return offers.flatMap(({ target }) => symbolIn(resolver.find(module.file, target, role)) ?? [])
  })
  const symbols = symbolsOf([...new Set(found)])
  return symbols && { ...symbols, isGuess: symbols.symbols.length > 1 }
}

function foundByFile(name: string, { from, resolver }: Site): Value | undefined {
  const { workspace } = resolver
  const home = nuxtHomeOf(from.path, workspace)
  const wanted = name.replace(/^Lazy(?=[A-Z])/, "")
  const endings = home === undefined ? [] : Array.from(wanted.matchAll(/[A-Z]/g), ({ index }) => wanted.slice(index))
  const ofNuxt = endings
    .flatMap((ending) => resolver.inSpace(VUE_COMPONENTS, ending))
    .filter(({ file }) => nuxtNameOf(file.path) === wanted && nuxtHomeOf(file.path, workspace) === home)
  const namesakes = symbolsOf(resolver.inSpace(VUE_COMPONENTS, name))
  return symbolsOf(ofNuxt) ?? (namesakes && { ...namesakes, isGuess: true })
}

function nuxtHomeOf(path: string, workspace: Workspace): string | undefined {
  const homes = NUXT_CONFIGS.flatMap((config) => workspace.named(config)).map(folderOf)
  return foldersUp(folderOf(path)).find((folder) => homes.includes(folder))
}

/** The names of its folders, less those at their end with which the file's name starts, and then that name. */
function nuxtNameOf(path: string): string | undefined {
  const parts = NUXT_COMPONENT.exec(path)?.[1]?.split("/").map(pascalCase)
  const name = parts?.pop()
  if (!parts || !name) return undefined
  const repeats = (at: number): boolean => new RegExp(`^${RegExp.escape(parts.slice(at).join(""))}(?![a-z])`).test(name)
  return parts.slice(0, parts.keys().find(repeats)).join("") + name
}
