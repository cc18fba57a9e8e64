// Reads a library's declaration from where the project's package manager put it. Nothing of it is indexed: the
// language names a few places, the files there that have the word are parsed, and the first that declares it wins.

import { readdirSync, readFileSync, realpathSync, statSync } from "node:fs"
import { readdir } from "node:fs/promises"
import { homedir } from "node:os"
import { basename, join } from "node:path"
import { isSecretPath, withoutPrivateKeys } from "../../indexer/secrets"
import { qualify } from "../../ir/facts"
import type { DependencyPlace } from "../../languages/conventions"
import { conventionsOf } from "../../languages/registry"
import { systemCode } from "../../platform/errors"
import { isInside } from "../../platform/files"
import { preferring } from "../../platform/lists"
import { folderOf } from "../../platform/paths"
import type { Settings } from "../../platform/settings"
import { fileAt } from "../../store/files"
import { SymbolFlag, type SymbolRecord } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import type { Library } from "../../store/use-list"
import { parseTexts } from "../parse-texts"
import { findLibrarySymbols } from "./libraries"

/** A library's symbol, and a file of the project that imports it. */
export interface Wanted extends Library {
  importer: string
  language: string | null
}

export interface Access {
  root: string
  /** False for a caller who may see the project's folder only, and so not the user's caches. */
  mayLeaveRoot: boolean
  settings: Settings
  signal: AbortSignal
}

export interface Declaration {
  /** Absolute. */
  path: string
  symbol: string
  line: number
  lines: string[]
}

const MAX_LIBRARIES = 3
const MAX_LISTED = 3000
const MAX_PARSED = 24

export function wantedFromLibraries(snapshot: Snapshot, target: string): Wanted[] {
  return findLibrarySymbols(snapshot, target)
    .slice(0, MAX_LIBRARIES)
    .flatMap(({ name, from, uses: [first] }) =>
      first ? { name, from, importer: first.file, language: fileAt(snapshot, first.file)?.language ?? null } : [],
    )
}

/** A function's overloads are several declarations. */
export async function readDeclarations(wanted: Wanted, access: Access): Promise<Declaration[]> {
  for (const place of placesOf(wanted, access)) {
    const texts = await textsNaming(wanted.name, place, access)
    const parsed = await parseTexts(texts, access.settings, access.signal)
    const found = texts.map(({ path, text }) => ({
      path,
      text,
      symbols: named(parsed.get(path)?.symbols ?? [], wanted.name),
    }))
    const best = found.find(({ symbols }) => symbols.some(isFree)) ?? found.find(({ symbols }) => symbols.length > 0)
    if (!best) continue
    const lines = best.text.split("\n")
    return preferring(best.symbols, isFree).map(([, name, container, , , startLine, endLine]) => ({
      path: best.path,
      symbol: qualify(container, name),
      line: startLine,
      lines: lines.slice(startLine - 1, endLine),
    }))
  }
  return []
}

function named(symbols: SymbolRecord[], wanted: string): SymbolRecord[] {
  return symbols.filter(
    ([, name, , kind, , , , , flags]) => name === wanted && kind !== "impl" && !(flags & SymbolFlag.local),
  )
}

/** An import names what a module declares, sooner than a member of one of its types. */
function isFree([, , , kind]: SymbolRecord): boolean {
  return !["method", "field", "property", "variant"].includes(kind)
}

function placesOf({ from, importer, language }: Wanted, access: Access): DependencyPlace[] {
  const folders = [join(access.root, folderOf(importer))]
  for (let folder = folderOf(importer); folder !== ""; folder = folderOf(folder)) {
    folders.push(join(access.root, folderOf(folder)))
  }
  const places = conventionsOf(language).findDependency?.({
    specifier: from,
    folders,
    home: homedir(),
    environment: process.env,
    list: (folder) => (isAllowed(folder, access) && ifThere(() => readdirSync(folder))) || [],
    read: (path) =>
      isAllowed(path, access) && isSmallFile(path, access) ? ifThere(() => readFileSync(path, "utf8")) : undefined,
  })
  return places?.filter(({ path }) => isAllowed(path, access)) ?? []
}

/** The repository chooses these paths, by its imports and its links, so none may lead out of where it seems to be. */
function isAllowed(path: string, { root, mayLeaveRoot }: Access): boolean {
  const real = path.split("/").includes("..") ? undefined : ifThere(() => realpathSync(path))
  if (real === undefined) return false
  return isInside(path, root) ? isInside(real, root) : mayLeaveRoot
}

function isSmallFile(path: string, { settings }: Access): boolean {
  const stats = ifThere(() => statSync(path))
  return stats?.isFile() === true && stats.size <= settings.maxParseBytes
}

/** The best kind of file first; then one that is named for the symbol, then the shallowest. */
async function textsNaming(
  name: string,
  place: DependencyPlace,
  access: Access,
): Promise<{ path: string; text: string }[]> {
  const kindOf = (path: string): number => place.files.findIndex((pattern) => pattern.test(path))
  const isOther = (path: string): number => Number(basename(path).split(".")[0] !== name)
  const paths = (await filesAt(place)).filter((path) => kindOf(path) >= 0 && !isSecretPath(path))
  paths.sort((one, other) => kindOf(one) - kindOf(other) || isOther(one) - isOther(other))
  const word = new RegExp(`(?<!\\w)${RegExp.escape(name)}(?!\\w)`)
  const texts: { path: string; text: string }[] = []
  for (const path of paths) {
    access.signal.throwIfAborted()
    if (texts.length === MAX_PARSED) break
    const text = isSmallFile(path, access) ? await Bun.file(path).text().catch(rethrowUnlessSystem) : undefined
    if (text && word.test(text)) texts.push({ path, text: withoutPrivateKeys(text) })
  }
  return texts
}

/** Breadth first. Links are not followed, nor are a package's own dependencies. */
async function filesAt({ path, isDeep }: DependencyPlace): Promise<string[]> {
  if (!ifThere(() => statSync(path))?.isDirectory()) return [path]
  const files: string[] = []
  const folders = [path]
  for (const folder of folders) {
    if (files.length + folders.length > MAX_LISTED) break
    const entries = (await readdir(folder, { withFileTypes: true }).catch(rethrowUnlessSystem)) ?? []
    for (const entry of entries.sort((one, other) => (one.name < other.name ? -1 : 1))) {
      if (entry.isFile()) files.push(join(folder, entry.name))
      else if (isDeep && entry.isDirectory() && !isInside(folder, join(path, "node_modules")))
        folders.push(join(folder, entry.name))
    }
  }
  return files
}

function ifThere<T>(look: () => T): T | undefined {
  try {
    return look()
  } catch (error) {
    return rethrowUnlessSystem(error)
  }
}

/** What is missing or unreadable is not there. */
function rethrowUnlessSystem(error: unknown): undefined {
  if (!/^E[A-Z]+$/.test(systemCode(error))) throw error
  return undefined
}
