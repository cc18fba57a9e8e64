import { readFileSync } from "node:fs"
import { containersOf, Flag, qualify } from "../../src/ir/facts"
import { extract } from "../../src/languages/extract"
import { detectLanguage } from "../../src/languages/registry"
import { parseFixture } from "../support/fixture"

/** A language's sample: the outline of its first file, then a fixture in the notation of `checkCalls`. */
export function sampleOf({ name }) {
  const fixture = readFileSync(`${import.meta.dir}/samples/${name}.txt`, "utf8")
  const { files, markers } = parseFixture(fixture)
  const [path, source] = Object.entries(files)[0]
  const outline = fixture.slice(0, fixture.indexOf("// file:")).split("\n").filter(Boolean)
  return { fixture, files, markers, path, source, outline }
}

/** One line for each declaration outside functions: its kind, qualified name, lines and doc. */
export async function outlineOf(path, source) {
  const { facts, incomplete } = await extract(detectLanguage(path, source, {}), path, source, 60_000)
  const containers = containersOf(facts.decls)
  const decls = facts.decls
    .filter(({ flags }) => !(flags & Flag.local))
    .map((decl) => ({ ...decl, title: `${decl.kind} ${qualify(containers[decl.index], decl.name)}` }))
  const outline = decls.map(({ title, line, endLine, doc }) => `${title} ${line}-${endLine}${doc ? `: ${doc}` : ""}`)
  return { decls, outline, incomplete }
}
