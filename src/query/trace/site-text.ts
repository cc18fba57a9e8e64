import { fileLines } from "../../store/chunks"
import type { Snapshot } from "../../store/snapshot"
import { clipLine } from "../source-text"

interface Site {
  fileId: number
  line: number
}

export type SiteText = (site: Site, name: string) => string

const MAX_TEXT = 160

/** Reads the lines of these sites, and no more of each file than spans them. A long one is cut around `name`. */
export function readSites(snapshot: Snapshot, sites: Site[]): SiteText {
  const files = new Map<number, { first: number; lines: string[] }>()
  for (const [fileId, inFile] of Map.groupBy(sites, (site) => site.fileId)) {
    const numbers = inFile.map(({ line }) => line).sort((one, other) => one - other)
    files.set(fileId, { first: numbers[0]!, lines: fileLines(snapshot, fileId, numbers[0]!, numbers.at(-1)!) })
  }
  return ({ fileId, line }, name) => {
    const { first, lines } = files.get(fileId)!
    const text = lines[line - first]?.trim() ?? ""
    return clipLine(text, Math.max(0, text.indexOf(name)), MAX_TEXT)
  }
}
