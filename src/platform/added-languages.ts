// The grammars that the user has added. They are copied into the data folder, so nothing in a repository can add one.
import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs"
import { basename, extname, join } from "node:path"
import * as v from "valibot"
import { CairnError } from "./errors"
import { readRecord, writeAtomically, writeRecord } from "./files"
import type { Home } from "./home"

export const addedLanguageSchema = v.object({
  name: v.pipe(v.string(), v.regex(/^[a-z][a-z\d_-]{0,39}$/, "a language's name is in lower case, such as starlark")),
  /** In lower case, with the dot. */
  extensions: v.array(v.string()),
  filenames: v.array(v.string()),
  /** The paths of its `.wasm` file and of its tags query. */
  grammar: v.string(),
  tags: v.optional(v.string()),
})
export type AddedLanguage = v.InferOutput<typeof addedLanguageSchema>

/** Its paths are names in the folder of grammars. Each holds a hash of the file's content. */
interface StoredLanguages {
  version: 1
  languages: AddedLanguage[]
}

const withPaths = (language: AddedLanguage, change: (path: string) => string): AddedLanguage => ({
  ...language,
  grammar: change(language.grammar),
  tags: language.tags && change(language.tags),
})

export function readAddedLanguages(home: Home): AddedLanguage[] {
  const stored = readRecord<StoredLanguages>(home.languages, 1)?.languages ?? []
  return stored.map((language) => withPaths(language, (name) => join(home.grammars, name)))
}

/** What the languages are, wherever the data folder is. */
export const portable = (languages: AddedLanguage[]): AddedLanguage[] =>
  languages.map((language) => withPaths(language, (path) => basename(path)))

/** It replaces one of the same name. */
export function addLanguage(home: Home, language: AddedLanguage): void {
  mkdirSync(home.grammars, { recursive: true, mode: 0o700 })
  const copied = withPaths(language, (path) => {
    const bytes = readFileSync(path)
    const copy = join(home.grammars, `${language.name}-${Bun.hash(bytes).toString(36)}${extname(path)}`)
    writeAtomically(copy, bytes)
    return copy
  })
  store(home, [...readAddedLanguages(home).filter(({ name }) => name !== language.name), copied])
}

export function removeLanguage(home: Home, name: string): void {
  const languages = readAddedLanguages(home)
  const kept = languages.filter((language) => language.name !== name)
  if (kept.length === languages.length) {
    throw new CairnError("not_found", `no language named ${name} was added`, {
      fix: "`cairn language list` shows them",
    })
  }
  store(home, kept)
}

function store(home: Home, added: AddedLanguage[]): void {
  const languages = portable(added)
  writeRecord<StoredLanguages>(home.languages, { version: 1, languages })
  const used = new Set(languages.flatMap(({ grammar, tags }) => [grammar, tags]))
  mkdirSync(home.grammars, { recursive: true, mode: 0o700 })
  for (const file of readdirSync(home.grammars)) if (!used.has(file)) rmSync(join(home.grammars, file), { force: true })
}
