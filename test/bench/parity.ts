import { isUtf8 } from "node:buffer"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import fc from "fast-check"
import { Sandbox } from "../support/sandbox"
import { report } from "./measure"

const QUERIES = 300

/** Each makes arguments of `search_code` from a line of the tree and two of its words. */
const KINDS = [
  (line) => ({ pattern: line.slice(2, 18) }),
  (_, word) => ({ pattern: word }),
  (_, word) => ({ pattern: word.toUpperCase(), ignore_case: true }),
  (_, word) => ({ pattern: word, word: true }),
  (line) => ({ pattern: line.slice(-12), word: true }),
  (_, word, other) => ({ pattern: `${word}.*${other}|${other}\\W+${word}`, regex: true }),
  (_, word) => ({ pattern: `^\\s*\\w*${word.slice(1)}\\b`, regex: true }),
  (_, word) => ({ pattern: `(?i)${word.slice(0, 3)}[a-z_]?${word.slice(4)}[^a-z]`, regex: true }),
  (_, word, other) => ({ pattern: `(${word}|${other})s?[(,;]$`, regex: true }),
  (_, word) => ({ pattern: `[A-Z]\\w{${word.length + 12}}\\d`, regex: true }),
  (_, word) => ({ pattern: `[[:upper:]][[:alnum:]_]*${word.slice(-4)}[[:^alpha:]]`, regex: true }),
  (_, word) => ({ pattern: `\\A\\s*\\pL+\\PL+${word}|${word}\\p{Punctuation}+\\z`, regex: true }),
  (_, word) => ({ pattern: `(?P<name>\\x{${word.charCodeAt(0).toString(16)}}${word.slice(1)})\\B`, regex: true }),
  (_, word) => ({ pattern: `(?x) ${word[0]} (?i) ${word.slice(1).toUpperCase()} [\\w&&[^a-m]]? \\b`, regex: true }),
  (_, word) => ({ pattern: `[\\w--[:ascii:]]{${word.length - 5}}\\b|\\p{Greek}\\S{${word.length}}`, regex: true }),
]

/** Holds `search_code` to ripgrep's lines, over the indexed UTF-8 files. Returns the mismatches. */
export async function measureParity(project) {
  await using sandbox = new Sandbox({ CAIRN_QUERY_TIMEOUT_MS: "120000" })
  await sandbox.run(["index", project])
  const indexed = (await sandbox.api("get_outline", { project, limit: 1e6 })).files.map(({ file }) => file)
  const bytesOf = (file) => readFileSync(join(project, file))
  // cairn does not store the bodies of private keys.
  const files = new Set(indexed.filter((file) => isUtf8(bytesOf(file)) && !bytesOf(file).includes("PRIVATE KEY")))
  const numbers = fc.sample(fc.noBias(fc.nat()), { seed: 7, numRuns: QUERIES * 100 })
  const pick = (items) => items[numbers.pop() % items.length]
  let [mismatches, lines] = [0, 0]
  for (let asked = 0; asked < QUERIES; ) {
    const line = pick(
      bytesOf(pick([...files]))
        .toString()
        .split("\n"),
    ).trim()
    const words = line.match(/[A-Za-z_]\w{5,}/g)
    if (!words || !/^[ -~]{18,200}$/.test(line)) continue
    const args = KINDS[asked++ % KINDS.length](line, pick(words), pick(words))
    const pages = [{ nextOffset: 0, matches: [] }]
    while (pages.at(-1).nextOffset !== undefined) {
      pages.push(await sandbox.api("search_code", { project, ...args, limit: 1e7, offset: pages.at(-1).nextOffset }))
    }
    const [matches, { total }] = [pages.flatMap((page) => page.matches), pages.at(-1)]
    const ours = new Set(matches.filter(({ file }) => files.has(file)).map(({ file, line }) => `${file}:${line}`))
    const flags = [args.regex ? [] : "-F", args.word ? "-w" : [], args.ignore_case ? "-i" : []].flat()
    // Under --crlf, ripgrep 13 never matches \z. Within a line, $ means the same.
    const pattern = args.regex ? args.pattern.replace("\\z", () => "$") : args.pattern
    const output = await Bun.$`rg --hidden --no-require-git --text --crlf -n --null ${flags} -e ${pattern} .`
      .cwd(project)
      .nothrow()
      .text()
    const theirs = new Set(
      [...output.matchAll(/^\.\/([^\0\n]+)\0(\d+):/gm)].flatMap(([, file, line]) =>
        files.has(file) ? `${file}:${line}` : [],
      ),
    )
    const differing = [...ours.symmetricDifference(theirs)]
    lines += theirs.size
    if (differing.length > 0 || total !== matches.length)
      console.log(`  mismatch ${++mismatches}: ${JSON.stringify(args)} at ${differing.slice(0, 3)}`)
  }
  report("equal to ripgrep", {
    queries: `${QUERIES - mismatches} of ${QUERIES}`,
    lines: String(lines),
    files: String(files.size),
  })
  return mismatches
}
