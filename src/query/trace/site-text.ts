import { fileLines } from "../../store/chunks"
import type { Snapshot } from "../../store/snapshot"
import { siteText } from "../source-text"

interface Site {
  fileId: number
  line: number
}

export type SiteText = (site: Site, name: string) => string

/** Reads the lines of these sites, and no more of each file than spans them. */
export function readSites(snapshot: Snapshot, sites: Site[]): SiteText {
  const files = new Map<number, { first: number; lines: string[] }>()
  for (const [fileId, inFile] of Map.groupBy(sites, (site) => site.fileId)) {
    const numbers = inFile.map(({ line }) => line)
    const first = numbers.reduce((one, other) => Math.min(one, other))
    const last = numbers.reduce((one, other) => Math.max(one, other))
    files.set(fileId, { first, lines: fileLines(snapshot, fileId, first, last) })
  }
  return ({ fileId, line }, name) => {
    const file = files.get(fileId)
    return siteText(file?.lines[line - file.first] ?? "", name)
  }
}
