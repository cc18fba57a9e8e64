// Adds cairn's entry to another program's config file, and removes it again, by editing the text in place. Each edit
// is parsed and compared with the data that was intended, so setting `mcpServers.cairn` either changes just that or
// fails.

import { type Config, type Format, isEmpty, isObject, nested, type Path, valueAt } from "./format"

/** Something that cairn adds to another program's config file. */
export interface Addition {
  label: string
  file: string
  format: Format
  /** Where it is, if it is there. It is found by its content, since hosts move and strip comments. */
  locate(config: Config): Path | undefined
  /** Where it belongs and what it should be, given what is there. */
  desire(config: Config): { path: Path; value: Config }
}

/** The text with the addition in it, and nothing else changed. */
export function withAddition({ format, desire }: Addition, text: string): string {
  const config = format.parse(text)
  const { path, value } = desire(config)
  if (sameData(valueAt(config, path), value)) return text
  const edited = format.set(text, path, value)
  return verified(format, edited, withValueAt(config, path, value))
}

/**
 * The text without the addition, or undefined if the file was there only for its sake.
 * `backup` is the text before cairn's last change, which tells what cairn made and what it found.
 */
export function withoutAddition(addition: Addition, text: string, backup: string | undefined): string | undefined {
  const { format, locate } = addition
  const config = format.parse(text)
  let path = locate(config)
  if (!path) return text
  const earlier = backup === undefined ? undefined : format.parse(backup)
  const original = earlier && !locate(earlier) ? earlier : undefined
  if (original && backup !== undefined && sameText(() => withAddition(addition, backup), text)) return backup
  let edited = text
  do {
    if (valueAt(format.parse(edited), path) !== undefined) edited = format.remove(edited, path)
    deleteAt(config, path)
    path = path.slice(0, -1)
  } while (path.length > 0 && isEmpty(valueAt(config, path)) && valueAt(original, path) === undefined)
  return !original && /^\s*(\{\s*\})?\s*$/.test(edited) ? undefined : verified(format, edited, config)
}

/** Changes `container`, and makes what the path lacks. */
function withValueAt(container: unknown, [key, ...rest]: Path, value: unknown): unknown {
  if (key === undefined) return value
  if (container === undefined) return nested([key, ...rest], value)
  return Object.assign(container as Config, { [key]: withValueAt(valueAt(container, [key]), rest, value) })
}

function deleteAt(config: Config, path: Path): void {
  const parent = valueAt(config, path.slice(0, -1))
  const key = path.at(-1)
  if (Array.isArray(parent)) parent.splice(Number(key), 1)
  else if (isObject(parent)) delete parent[String(key)]
}

function verified(format: Format, edited: string, expected: unknown): string {
  if (sameText(() => canonical(format.parse(edited)), canonical(expected))) return edited
  throw new Error("its layout does not allow a safe edit")
}

function sameText(produce: () => string, expected: string): boolean {
  try {
    return produce() === expected
  } catch {
    return false // what cannot be parsed or edited equals nothing
  }
}

function sameData(one: unknown, other: unknown): boolean {
  return canonical(one) === canonical(other)
}

/** Ignores the order of keys, and empty tables, which TOML need not spell out. */
function canonical(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(canonical)}]`
  if (typeof value !== "object" || value === null || value instanceof Date) return String(JSON.stringify(value))
  const pairs = Object.entries(value).map(([key, member]) => `${JSON.stringify(key)}:${canonical(member)}`)
  return `{${pairs.filter((pair) => !pair.endsWith(":{}")).sort()}}`
}
