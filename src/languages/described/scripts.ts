import type { Import } from "./description"

/** An import that runs a script in place. A computed folder at its start is usually the script's own, and is dropped. */
export function sourced(written: string): Import[] {
  const from = written
    .replace(/["']/g, "")
    .replaceAll("\\", "/")
    .replace(/^.*(?:\$\w+|[)}`])\//, "")
  return /^[^$/~]/.test(from) ? [{ from, names: ["*"], passedOn: true }] : []
}
