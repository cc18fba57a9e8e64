// Reads a tree-sitter grammar as its makers publish it, and tries it before it is trusted with any project.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs"
import { basename, dirname, join } from "node:path"
import { parse } from "jsonc-parser"
import * as v from "valibot"
import { ThreadPool } from "../indexer/thread-pool"
import { languageNamed } from "../languages/registry"
import { type AddedLanguage, addedLanguageSchema } from "../platform/added-languages"
import { CairnError } from "../platform/errors"
import { readText } from "../platform/files"
import { compress } from "../store/bytes"

export interface Overrides {
  name?: string
  extensions: string[]
  filenames: string[]
  tags?: string
}

const grammarsSchema = v.array(
  v.object({
    name: v.optional(v.string()),
    "file-types": v.nullish(v.array(v.string())),
    tags: v.optional(v.union([v.string(), v.array(v.string())])),
  }),
)

const WASM_MAGIC = "\0asm"
const TRIAL_TEXT = 'one two(3, "four") { five = [6] }\n  # seven\n'

const refusal = (message: string, fix?: string): CairnError => new CairnError("invalid_argument", message, { fix })

/** `path` is an unpacked package or a `.wasm` file. */
export function readGrammarPackage(path: string, overrides: Overrides): AddedLanguage {
  if (!existsSync(path)) throw new CairnError("not_found", `${path} does not exist`)
  const isFolder = statSync(path).isDirectory()
  const grammar = isFolder ? mainGrammarIn(path) : path
  if (readFileSync(grammar).toString("latin1", 0, WASM_MAGIC.length) !== WASM_MAGIC) {
    throw refusal(`${grammar} is not a WebAssembly file`, "give an unpacked npm package or its .wasm")
  }
  const ownName = basename(grammar, ".wasm")
    .replace(/^tree[-_]sitter[-_]/, "")
    .toLowerCase()
  const described = isFolder ? descriptionIn(path, ownName) : undefined
  const fileTypes = overrides.extensions.length > 0 ? overrides.extensions : (described?.["file-types"] ?? [])
  // As for tree-sitter itself, a file type may be a whole name.
  const ownNames = overrides.extensions.length > 0 ? [] : fileTypes.filter((type) => /^[A-Z]/.test(type))
  const queries = [described?.tags ?? [], "queries/tags.scm"].flat().map((query) => join(dirname(grammar), query))
  const language = {
    name: overrides.name ?? ownName,
    extensions: fileTypes.map((type) => type.toLowerCase().replace(/^\*?\.?/, ".")),
    filenames: [...ownNames, ...overrides.filenames],
    grammar,
    tags: overrides.tags ?? (isFolder ? queries.find((query) => existsSync(query)) : undefined),
  }
  check(language)
  return language
}

function check(language: AddedLanguage): void {
  const { name, extensions, filenames, tags } = language
  const [issue] = v.safeParse(addedLanguageSchema, language).issues ?? []
  if (issue) throw refusal(`${name} will not do: ${issue.message}`, "give another with --name")
  if (languageNamed(name)) throw refusal(`${name} is built in`, "give this one another name with --name")
  if (tags && !existsSync(tags)) throw new CairnError("not_found", `${tags} does not exist`)
  if (extensions.length + filenames.length === 0) {
    throw refusal(`nothing says which files are in ${name}`, "give --extensions, such as --extensions .fs,.fsx")
  }
}

/** A package may have further grammars, such as one for signature files, whose names add to the main one's. */
function mainGrammarIn(folder: string): string {
  const files = readdirSync(folder).filter((file) => file.endsWith(".wasm"))
  const [shortest] = files.sort((one, other) => one.length - other.length)
  if (shortest) return join(folder, shortest)
  throw refusal(`${folder} holds no .wasm file`, "build one there with `tree-sitter build --wasm`")
}

/** From `tree-sitter.json` or, in older packages, from `package.json`. */
function descriptionIn(folder: string, name: string): v.InferOutput<typeof grammarsSchema>[number] | undefined {
  const read = (file: string, key: string): unknown => parse(readText(join(folder, file)) ?? "")?.[key]
  const listed = v.safeParse(
    grammarsSchema,
    read("tree-sitter.json", "grammars") ?? read("package.json", "tree-sitter"),
  )
  return listed.success ? (listed.output.find((grammar) => grammar.name === name) ?? listed.output[0]) : undefined
}

/** Loads the grammar and its query, and parses a line, in a thread that can be given up. */
export async function tryGrammar(language: AddedLanguage, timeoutMs: number): Promise<void> {
  const job = { path: "trial", language: language.name, packed: [compress(Buffer.from(TRIAL_TEXT))] }
  const pool = new ThreadPool()
  try {
    await pool.run<typeof job, string | undefined>({
      items: [job],
      bytes: () => TRIAL_TEXT.length,
      async run(thread, jobs) {
        const { results } = await thread.call("parse", { timeoutMs, jobs, languages: [language] })
        return results.map(({ graph, problem }) => (graph ? undefined : problem?.reason))
      },
      take(_, failure) {
        if (failure !== undefined) throw refusal(`${language.grammar} cannot be used: ${failure}`)
      },
      isolate: { timeoutMs: 2 * timeoutMs, failed: (reason) => reason },
    })
  } finally {
    pool.close()
  }
}
