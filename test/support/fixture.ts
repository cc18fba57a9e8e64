import { expect } from "bun:test"
import { linkWithFrameworks } from "../../src/frameworks/link"
import { readerFor } from "../../src/frameworks/read"
import { decodeBody, decodeSurface, encodeBody, encodeSurface } from "../../src/ir/codec"
import { OFFERS, offeredKeys } from "../../src/ir/wiring"
import { extract } from "../../src/languages/extract"
import { detectLanguage, isManifest, rulesOf } from "../../src/languages/registry"
import { baseName, folderOf } from "../../src/platform/paths"
import { ProjectView } from "../../src/resolve/project-view"
import { publishedName } from "../../src/resolve/scopes"
import { edgesOf } from "./edges"

const MARKER = /\/\*(def|call|guess|reference|extends|implements|overrides|import):([^*]+)\*\//g

/**
 * Checks a fixture of files, each after a line `// file: PATH`, with inline markers that are removed before parsing.
 * `def:x` labels the declaration whose name follows it. `call:x` says that its line has a certain call to that
 * declaration, and a line that has such markers has no others; `call:none` expects none at all. `guess`, `reference`,
 * `extends`, `implements` and `overrides` work alike, and `import:PATH` names a file.
 */
export async function checkCalls(fixture) {
  const { files, markers } = parseFixture(fixture)
  const { facts, edges } = await analyzeFiles(files)
  const labels = new Map()
  for (const { path, line, label, following } of markers.filter(({ kind }) => kind === "def")) {
    const onLine = facts.get(path).decls.filter((decl) => decl.line === line)
    const decl = onLine.find(({ name }) => name === following.match(/^[\w$#]+/)?.[0]) ?? onLine[0]
    expect(decl, `a declaration for def:${label}`).toBeDefined()
    labels.set(`${path}#${decl.index}`, label)
  }
  const describe = (target) =>
    typeof target === "string"
      ? target
      : (labels.get(`${target.file.path}#${target.index}`) ?? `${target.file.path}:${target.decl.name}`)
  const kindOf = (edge) => (edge.confidence === "certain" ? edge.kind : edge.confidence)
  const [actual, expected] = [{}, {}]
  for (const [where, group] of Map.groupBy(
    markers.filter(({ kind }) => kind !== "def"),
    ({ path, line, kind }) => `${path}:${line} ${kind}`,
  )) {
    const [{ path, line, kind }] = group
    const found = edges.get(path).filter((edge) => edge.line === line && kindOf(edge) === kind)
    actual[where] = [...new Set(found.map(({ target }) => describe(target)))].sort()
    expected[where] = [...new Set(group.map(({ label }) => label).filter((label) => label !== "none"))].sort()
  }
  expect(Object.keys(expected)).not.toBeEmpty()
  expect(actual).toEqual(expected)
}

/** Extracts and resolves files in memory, with their facts passed through the stored encoding. */
export async function analyzeFiles(files) {
  const paths = Object.keys(files).sort()
  const [facts, incomplete, surfaces] = [new Map(), new Map(), new Map()]
  for (const path of paths) {
    const language = detectLanguage(path, files[path], {})
    if (!language) continue
    const extraction = await extract(language, path, files[path], 60_000, readerFor(language.name, path, files[path]))
    facts.set(path, extraction.facts)
    incomplete.set(path, extraction.incomplete)
    surfaces.set(path, decodeSurface(encodeSurface(extraction.facts)))
  }
  const declaring = (accept) => paths.filter((path) => surfaces.get(path)?.decls.some(accept))
  const view = new ProjectView(
    {
      exists: (path) => path in files,
      surface: (path) => surfaces.get(path),
      text(path) {
        if (!isManifest(path))
          throw new Error(`no language's \`manifests\` matches ${path}, so its changes would be missed`)
        return files[path]
      },
      named: (name) => paths.filter((path) => baseName(path) === name),
      filesIn: (folder) => paths.filter((path) => folderOf(path) === folder),
      hasFilesUnder: (folder, extension) =>
        paths.some((path) => path.endsWith(extension) && (folder === "" || path.startsWith(`${folder}/`))),
      providers: (space, name) =>
        space === OFFERS
          ? paths.filter((path) => offeredKeys(surfaces.get(path)?.wiring).includes(name))
          : declaring((decl) => decl.space === space && publishedName(decl) === name),
      hasSpace: (space) => declaring((decl) => decl.space === space).length > 0,
    },
    rulesOf,
  )
  const [edges, uses, lookups] = [new Map(), new Map(), new Map()]
  const routes = []
  for (const [path, all] of facts) {
    const linked = view.track(() => linkWithFrameworks(view, path, decodeBody(encodeBody(all))))
    edges.set(path, edgesOf(linked.result))
    uses.set(path, linked.result.uses)
    lookups.set(path, linked.lookups)
    routes.push(...linked.result.routes)
  }
  return { facts, incomplete, edges, uses, lookups, routes }
}

/** The files of a fixture, without their markers and common indentation. */
export function parseFixture(fixture) {
  const [files, markers] = [{}, []]
  for (const [, margin, path, body] of fixture.matchAll(
    /^( *)\/\/ file: (.+)\n([\s\S]*?)(?=^ *\/\/ file: |(?![\s\S]))/gm,
  )) {
    const lines = body
      .trimEnd()
      .split("\n")
      .map((text, at) => {
        for (const { 0: whole, 1: kind, 2: label, index } of text.matchAll(MARKER)) {
          markers.push({
            path,
            line: at + 1,
            kind,
            label,
            following: text.slice(index + whole.length).replace(MARKER, ""),
          })
        }
        return text.replace(MARKER, "").replace(margin, "")
      })
    files[path] = `${lines.join("\n")}\n`
  }
  return { files, markers }
}
