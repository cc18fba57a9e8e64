const DEFAULT_FOLDER = "docs/adr"
const RECORD =
  /^((?:.+\/)?(?:adrs?|decisions|decision[-_]records|architecture[-_]decisions?(?:[-_]records)?))\/([^/]+)\.md$/i
const FOREIGN = /(^|\/)(node_modules|vendor|third[-_]party|fixtures|testdata|tests?|examples?)\//

/** The folder of a project's decision records, given its files: one with numbered records, nearest the root. */
export function adrFolder(paths: Iterable<string>): string {
  let best = { folder: DEFAULT_FOLDER, rank: Number.POSITIVE_INFINITY }
  for (const path of paths) {
    const [, folder, name] = path.match(RECORD) ?? []
    if (!folder || FOREIGN.test(path)) continue
    const rank = folder.split("/").length + (adrNumber(`${name}.md`) === undefined ? 100 : 0)
    if (rank < best.rank || (rank === best.rank && folder < best.folder)) best = { folder, rank }
  }
  return best.folder
}

/** The number in a record's file name, as in `0007-use-sqlite.md` and `ADR-7.md`. */
export function adrNumber(fileName: string): number | undefined {
  const digits = fileName.match(/^(?:adr[-_]?)?(\d+)(?:[-_ .].*)?\.md$/i)?.[1]
  return digits === undefined ? undefined : Number(digits)
}
