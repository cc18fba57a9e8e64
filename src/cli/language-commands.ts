import { resolve } from "node:path"
import { runChore } from "../client/daemon-control"
import { type AddedLanguage, readAddedLanguages } from "../platform/added-languages"
import { onOneLine } from "../platform/escape"
import { Home } from "../platform/home"
import { loadSettings } from "../platform/settings"
import { plural } from "../tools/wording"
import { type Commands, command, JSON_FLAG } from "./command"
import { print, printJson } from "./output"

const listIn = (text: string | undefined): string[] => text?.split(/[\s,]+/).filter(Boolean) ?? []

function summaryOf({ name, extensions, filenames, tags }: AddedLanguage): object {
  return { name, extensions, filenames, tags: tags !== undefined }
}

function lineOf({ name, extensions, filenames, tags }: AddedLanguage): string {
  const files = [...extensions, ...filenames].join(" ")
  return onOneLine(`${name}: ${files}, read by ${tags ? "its tags query" : "the names of its nodes"}`)
}

const add = command({
  meta: { description: "Add a tree-sitter grammar, or replace one of the same name" },
  args: {
    folder: { type: "positional", required: true, description: "Its npm package, unpacked, or its .wasm file" },
    name: { type: "string", description: "The language's name; by default that of the .wasm file" },
    extensions: { type: "string", description: "Its extensions, with commas between, in place of the package's" },
    filenames: { type: "string", description: "Whole file names, such as BUILD, with commas between" },
    tags: { type: "string", description: "A tags query, in place of the package's" },
    ...JSON_FLAG,
  },
  async run({ args }) {
    const { readGrammarPackage, tryGrammar } = await import("../setup/grammar-package")
    const home = Home.fromEnvironment()
    const language = readGrammarPackage(resolve(args.folder), {
      name: args.name,
      extensions: listIn(args.extensions),
      filenames: listIn(args.filenames),
      tags: args.tags && resolve(args.tags),
    })
    await tryGrammar(language, loadSettings(home).parseTimeoutMs)
    await runChore(home, { chore: "add-language", language })
    if (args.json) printJson(summaryOf(language))
    else print(`Added ${lineOf(language)}`)
  },
})

const list = command({
  meta: { description: "List the added languages" },
  args: JSON_FLAG,
  run({ args }) {
    const languages = readAddedLanguages(Home.fromEnvironment())
    if (args.json) printJson({ languages: languages.map(summaryOf) })
    else print([plural(languages.length, "added language"), ...languages.map(lineOf)].join("\n"))
  },
})

const remove = command({
  meta: { description: "Remove an added language; its files become plain text again" },
  args: {
    name: { type: "positional", required: true, description: "As `cairn language list` shows it" },
    ...JSON_FLAG,
  },
  async run({ args }) {
    const result = await runChore<object>(Home.fromEnvironment(), { chore: "remove-language", name: args.name })
    if (args.json) printJson(result)
    else print(`Removed ${args.name}`)
  },
})

const language = command({
  meta: {
    description: "Add languages from tree-sitter grammars, for outlines, symbols and guessed calls",
    examples: ["add ./tree-sitter-odin", "add ./tree-sitter-fsharp --extensions .fs,.fsx", "remove odin"],
  },
  default: "list",
  subCommands: { add, list, remove },
})

export const languageCommands: Commands = { language }
