export type Path = (string | number)[]
export type Config = Record<string, unknown>

/** Edits a file's text in place, so that comments and layout elsewhere stay as they are. */
export interface Format {
  /** Throws if the text is not valid. */
  parse(text: string): Config
  /** Adds or replaces a value. An index just past the end of a list appends. */
  set(text: string, path: Path, value: Config): string
  remove(text: string, path: Path): string
}

export function valueAt(config: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Config | null | undefined)?.[key], config)
}

export function isObject(value: unknown): value is Config {
  return typeof value === "object" && value !== null && !Array.isArray(value)
}

export function isEmpty(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length === 0
}

/** What `path` leads to `value` through. */
export function nested(path: Path, value: unknown): unknown {
  return path.reduceRight((inner, key) => (typeof key === "number" ? [inner] : { [key]: inner }), value)
}

export function lineEnd(text: string): string {
  return text.includes("\r\n") ? "\r\n" : "\n"
}

export function splice(text: string, start: number, end: number, replacement = ""): string {
  return text.slice(0, start) + replacement + text.slice(end)
}
