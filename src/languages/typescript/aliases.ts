// What a bundler's alias makes of a specifier, whichever config it was read from: `@` turns `@/cart` into `src/cart`.
import { posix } from "node:path"
import { firstOf } from "../../platform/lists"
import { joinPath } from "../../platform/paths"
import { PROJECT } from "./config-script"

/** What a specifier is replaced by, if the alias fits it. None, if that is computed. */
export type Alias = (specifier: string) => Target[] | undefined

export type Target = { path: string } | { specifier: string }

/** A repeated group, or many repetitions, can make a match take exponential time. */
const COSTLY_REGEX = /\)[*+{]|(?:[*+{?|].*?){6}/

/** `name`, and what lies under it, stands for a path of the project. */
export const pathAlias = (name: string, path: string): Alias => prefixAlias(name, [posix.join(PROJECT, path)])

/** A last `$` allows nothing after the name, and a `*` stands for any text. */
export function namedAlias(name: string, targets: string[]): Alias {
  const [prefix = "", suffix] = name.split("*")
  if (suffix !== undefined) {
    return (specifier) => {
      if (!specifier.startsWith(prefix) || !specifier.slice(prefix.length).endsWith(suffix)) return undefined
      const matched = specifier.slice(prefix.length, specifier.length - suffix.length)
      return targets.map((target) => targetOf(target.replace("*", () => matched)))
    }
  }
  if (name.length > 1 && name.endsWith("$"))
    return (specifier) => (specifier === name.slice(0, -1) ? targets.map(targetOf) : undefined)
  return prefixAlias(name.replace(/(?<=.)\/$/, ""), targets)
}

function prefixAlias(name: string, targets: string[]): Alias {
  return (specifier) => {
    if (specifier !== name && !specifier.startsWith(`${name}/`)) return undefined
    return targets.map((target) => targetOf(target + specifier.slice(name.length)))
  }
}

export function regexAlias(source: string, targets: string[]): Alias[] {
  if (COSTLY_REGEX.test(source)) return []
  try {
    const regex = new RegExp(source)
    const replaced = (specifier: string): Target[] =>
      targets.map((target) => targetOf(specifier.replace(regex, target)))
    return [(specifier) => (regex.test(specifier) ? replaced(specifier) : undefined)]
  } catch {
    return [] // it is half typed
  }
}

/** What the tables that have an alias for a specifier all make of it. */
export function agreed(tables: Alias[][]): Alias {
  return (specifier) => {
    const answers = tables.map((table) => firstOf(table, (alias) => alias(specifier)))
    const [first, ...others] = answers.filter((answer) => answer !== undefined)
    return others.every((other) => Bun.deepEquals(first, other)) ? first : []
  }
}

function targetOf(text: string): Target {
  const path = pathOf(text)
  return path === undefined ? { specifier: text } : { path }
}

/** An absolute path that a config worked out, as one of the project. */
export function pathOf(text: string): string | undefined {
  return text.startsWith(PROJECT) ? joinPath(`./${text.slice(PROJECT.length)}`) : undefined
}
