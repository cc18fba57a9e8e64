// An id counts a symbol's namesakes in its file, so `add(int)` gets another one when `add(long)` is written above it.
// A bookmark therefore also holds the file, the name and the signature, and those come first.
import { fileAt } from "../store/files"
import type { Snapshot } from "../store/snapshot"
import { symbolsInFile } from "../store/symbols"
import { type PublicSymbol, toPublic } from "./symbols"
import { findSymbols, missingSymbol } from "./targets"

export interface Bookmark {
  id: string
  path?: string
  name?: string
  signature?: string
}

export interface Bookmarked {
  symbol: PublicSymbol
  namesakes: PublicSymbol[]
  /** No symbol of that name has the signature any more, so this may be another one. */
  changed: boolean
}

export function findBookmarked(snapshot: Snapshot, { id, path, name, signature }: Bookmark): Bookmarked {
  const file = path === undefined ? undefined : fileAt(snapshot, path)
  const inFile = file ? symbolsInFile(snapshot, file.id).map(toPublic) : []
  const overloads = inFile.filter(({ qualifiedName }) => qualifiedName === name)
  const candidates = overloads.length > 0 ? overloads : findSymbols(snapshot, id).map(toPublic)
  const alike = candidates.filter((candidate) => candidate.signature === signature)
  const likeliest = alike.length > 0 ? alike : candidates
  const symbol = likeliest.find((candidate) => candidate.id === id) ?? likeliest[0]
  if (!symbol) throw missingSymbol(snapshot, name ?? id)
  return {
    symbol,
    namesakes: candidates.filter((candidate) => candidate !== symbol),
    changed: signature !== undefined && alike.length === 0,
  }
}
