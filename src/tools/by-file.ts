// Rows of an answer that stand at lines of files. A path is written once for the rows that follow each other in it:
//
//   src/cart.ts
//    12 Cart.total: return sum(this.lines)
//    40: total()
//   src/main.ts:4 main: cart.total()

import { inProject, type Place } from "./wording"

export interface Row extends Place {
  /** What the line is in, or leads to. It is left out where the row above has the same. */
  label?: string
  /** What follows, with its own separator. */
  text: string
  indent?: string
}

export function byFile(rows: Row[]): string[] {
  return rows.flatMap((row, at) => {
    const { line, label, text, indent = "" } = row
    const above = rows[at - 1]
    const continues = areTogether(above, row)
    const shown = `${line}${label && !(continues && above?.label === label) ? ` ${label}` : ""}${text}`
    if (continues) return `${indent} ${shown}`
    const file = indent + inProject(row)
    return areTogether(rows[at + 1], row) ? [file, `${indent} ${shown}`] : `${file}:${shown}`
  })
}

/** The rows of each file side by side, and the files in the order of their first rows. */
export function gathered<Site extends Omit<Place, "line">>(sites: Site[]): Site[] {
  return [...Map.groupBy(sites, inProject).values()].flat()
}

/** Files under their folders, in the same way. */
export function byFolder(files: (Omit<Place, "line"> & { text: string })[]): string[] {
  const folderOf = (row: Omit<Place, "line">): string =>
    inProject({ ...row, file: row.file.slice(0, row.file.lastIndexOf("/") + 1) })
  return [...Map.groupBy(files, folderOf)].flatMap(([folder, inside]) => {
    const whole = inside.map((row) => inProject(row) + row.text)
    if (inside.length === 1 || !folder.endsWith("/")) return whole
    return [folder, ...whole.map((row) => ` ${row.slice(folder.length)}`)]
  })
}

function areTogether(one: Row | undefined, other: Row): boolean {
  return one?.file === other.file && one.project === other.project && one.indent === other.indent
}
