// Which of others' works a bundle holds, and under what terms. Only `build.ts` imports this.

import { existsSync, readdirSync, readFileSync } from "node:fs"
import { dirname, join } from "node:path"

export interface Work {
  /** Its name and version, or where its source is. */
  title: string
  licence: string
  text: string
}

interface PackageManifest {
  name: string
  version: string
  license?: string
  devDependencies?: Record<string, string>
}

/** These ask for no more than that their text goes with the binary. */
const KNOWN_LICENCES = new Set(["MIT", "ISC", "BSD-2-Clause", "BSD-3-Clause", "Apache-2.0", "BlueOak-1.0.0"])
const LICENCE_FILE = /^(licen[cs]e|copying|notice)/i
const PACKAGE_PATH = /^(.*\/)?node_modules\/((?:@[^/]+\/)?[^/]+)/
/** This package builds others' grammars and leaves out their licences, which are therefore in `texts`. */
const REPACKED_GRAMMAR = /\/tree-sitter-wasm\/.*\/(tree-sitter-\w+)\.wasm$/
const REPACKED_LICENCES = new Map([
  ["tree-sitter-dart", "MIT"],
  ["tree-sitter-erlang", "Apache-2.0"],
  ["tree-sitter-groovy", "MIT"],
  ["tree-sitter-nix", "MIT"],
  ["tree-sitter-perl", "MIT"],
  ["tree-sitter-swift", "MIT"],
])

/** Throws if any of these files, given by absolute path, comes from a work whose licence is not known. */
export function worksIn(files: string[]): Work[] {
  const packaged = files.flatMap((file) => {
    const folder = file.match(PACKAGE_PATH)?.[0]
    return folder ? { file, folder } : []
  })
  const folders = new Set(packaged.flatMap(({ file, folder }) => [folder, ...inlinedIn(file, folder)]))
  const grammars = packaged.flatMap(({ file, folder }) => repackedGrammar(file, folder) ?? [])
  const works = new Map([...[...folders].map(packageAt), ...grammars].map((work) => [work.title, work]))
  return [...works.values()].sort((one, other) => one.title.localeCompare(other.title, "en"))
}

/** A licence text that is kept here because its work's package has none. */
export function heldText(name: string): string {
  const path = join(import.meta.dir, "texts", `${name}.txt`)
  if (existsSync(path)) return readFileSync(path, "utf8")
  throw new Error(`${name} has no licence file; find its licence at its source, and save that as ${path}`)
}

function packageAt(folder: string): Work {
  const { name, version, license } = manifestAt(folder)
  const licence = known(name, license)
  const files = readdirSync(folder).filter((file) => LICENCE_FILE.test(file))
  const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8"))
  return { title: `${name} ${version}`, licence, text: texts.join("\n") || heldText(name) }
}

function repackedGrammar(file: string, folder: string): Work | undefined {
  const name = file.match(REPACKED_GRAMMAR)?.[1]
  if (!name) return undefined
  const source = manifestAt(folder).devDependencies?.[name]?.replace(/^git\+/, "")
  return { title: `${name} ${source}`, licence: known(name, REPACKED_LICENCES.get(name)), text: heldText(name) }
}

/** A file that is itself a bundle names the packages in it in its source map, as dagre's does graphlib. */
function inlinedIn(file: string, folder: string): string[] {
  if (!existsSync(`${file}.map`)) return []
  const { sources = [] }: { sources?: string[] } = JSON.parse(readFileSync(`${file}.map`, "utf8"))
  const names = new Set(sources.flatMap((source) => source.match(PACKAGE_PATH)?.[2] ?? []))
  return [...names].map((name) => installedAt(name, folder))
}

function installedAt(name: string, from: string): string {
  const folder = join(from, "node_modules", name)
  if (existsSync(folder)) return folder
  if (from === dirname(from)) throw new Error(`${name} is bundled but not installed, so its licence is not known`)
  return installedAt(name, dirname(from))
}

function known(name: string, licence: string | undefined): string {
  if (licence && KNOWN_LICENCES.has(licence)) return licence
  throw new Error(`${name} would be bundled, and its licence (${licence ?? "none"}) is not known to allow that`)
}

function manifestAt(folder: string): PackageManifest {
  return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"))
}
