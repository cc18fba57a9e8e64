import { CairnError } from "../platform/errors"
import { fileLines } from "../store/chunks"
import { fileAt } from "../store/files"
import { FileState, UseFlag, UseStatus } from "../store/model"
import type { Snapshot } from "../store/snapshot"
import { symbolsByKeys } from "../store/symbols"
import { usesInFile } from "../store/uses"
import { type PublicSymbol, toPublic } from "./symbols"

export interface NameLink {
  line: number
  column: number
  length: number
  /** Counts `targets`. */
  target: number
  guess: boolean
}

export interface LinkedSource {
  file: string
  line: number
  /** Of the whole file. */
  totalLines: number
  /** Empty for an empty file, and past a file's end. */
  lines: string[]
  /** Where a name has several targets, the certain one comes first. */
  links: NameLink[]
  targets: PublicSymbol[]
}

/** Unlike a path that an agent gives, this one is never taken for the end of another. */
export function linkedSource(snapshot: Snapshot, path: string, first: number, last: number): LinkedSource {
  const file = fileAt(snapshot, path)
  if (!file) throw new CairnError("not_found", `${path} is not in the index`)
  if (file.state === FileState.skipped) throw new CairnError("not_found", `${path} is not indexed: ${file.reason}`)
  const lines = first > file.lines ? [] : fileLines(snapshot, file.id, first, Math.min(last, file.lines))
  const list = snapshot.hasGraph ? usesInFile(snapshot, file.id)?.list : undefined
  const uses = (list?.between(first, last) ?? [])
    .filter(({ status, length, flags }) => status <= UseStatus.guess && length > 0 && !(flags & UseFlag.implicit))
    .sort((one, other) => one.status - other.status)
  const symbols = symbolsByKeys(snapshot, [...new Set(uses.map(({ key }) => key))])
  const places = new Map(symbols.map(({ key }, at) => [key, at]))
  const links = uses.flatMap(({ line, column, length, key, status }) => {
    const target = places.get(key)
    return target === undefined ? [] : { line, column, length, target, guess: status === UseStatus.guess }
  })
  return { file: path, line: first, totalLines: file.lines, lines, links, targets: symbols.map(toPublic) }
}
