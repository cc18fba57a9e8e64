import { basename, posix } from "node:path"
import { isCallableKind } from "../../ir/facts"
import { preferring } from "../../platform/lists"
import { folderOf, foldersUp } from "../../platform/paths"
import { fileText } from "../../store/chunks"
import { fileAt } from "../../store/files"
import { SymbolFlag } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsInFile, symbolsNamed } from "../../store/symbols"
import { enclosingSymbol } from "../symbols"
import { countParameters, type LinkerName } from "./linker-names"

const STANDARD_LIBRARIES = ["std", "core", "alloc"]

/** The functions that a frame without a file could be. Its qualifier must name the type, file, folder or package. */
export function functionsNamed(snapshot: Snapshot, frame: LinkerName): SymbolRow[] {
  const { name, path, trait, parameters } = frame
  const functions = symbolsNamed(snapshot, name).filter(
    (symbol) => isCallableKind(symbol.kind) && !(symbol.flags & SymbolFlag.abstract) && !isStandard(frame, symbol),
  )
  const qualifier = path.at(-1)
  const inScope = functions.filter((symbol) => !qualifier || isInScope(snapshot, symbol, qualifier))
  const traitName = trait?.at(-1)
  if (traitName) {
    const implementing = inScope.filter((symbol) => implWords(snapshot, symbol).includes(traitName))
    const defaults = functions.filter((symbol) => scopesOf(symbol).at(-1) === traitName)
    return implementing.length > 0 ? implementing : defaults
  }
  const inherent = preferring(inScope, (symbol) => !implWords(snapshot, symbol).includes("for"))
  return preferring(inherent, ({ signature }) => parameters !== undefined && countParameters(signature) === parameters)
}

/** `core::fmt::write` is not the `write` of the project's own `fmt.rs`. */
function isStandard({ path, trait = path }: LinkerName, symbol: SymbolRow): boolean {
  const own = [...scopesOf(symbol), ...symbol.file.split(/[/.]/)]
  return [path, trait].every(([root = ""]) => STANDARD_LIBRARIES.includes(root) && !own.includes(root))
}

function isInScope(snapshot: Snapshot, symbol: SymbolRow, qualifier: string): boolean {
  if ([...scopesOf(symbol), ...symbol.file.split(/[/.]/)].includes(qualifier)) return true
  if (symbol.container !== "") return false
  if (symbol.language === "go") return qualifier === "main" || qualifier === basename(snapshot.project.root)
  return /(^|\/)(lib|main)\.rs$/.test(symbol.file) && crateNames(snapshot, symbol.file).includes(qualifier)
}

function scopesOf({ container }: SymbolRow): string[] {
  return container.split(".")
}

/** The words in the heading of the `impl` around a method. */
function implWords(snapshot: Snapshot, method: SymbolRow): string[] {
  const blocks = symbolsInFile(snapshot, method.fileId).filter(({ kind }) => kind === "impl")
  return enclosingSymbol(blocks, method.line)?.signature.split(/\W+/) ?? []
}

/** The names of the package, library and binaries in the nearest Cargo.toml. */
function crateNames(snapshot: Snapshot, file: string): string[] {
  const manifests = foldersUp(folderOf(file)).map((folder) => fileAt(snapshot, posix.join(folder, "Cargo.toml")))
  const manifest = manifests.find(Boolean)
  try {
    const targets: Record<string, unknown> = { ...Bun.TOML.parse(manifest ? fileText(snapshot, manifest.id) : "") }
    const named = [targets.package, targets.lib, targets.bin].flat() as ({ name?: unknown } | undefined)[]
    return named.map((target) => String(target?.name).replaceAll("-", "_"))
  } catch {
    return [] // index_status names a manifest that does not parse
  }
}
