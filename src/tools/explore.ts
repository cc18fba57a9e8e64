import * as v from "valibot"
import { type Finding, type Findings, findAnswer, MAX_SYMBOLS } from "../query/explore/findings"
import { mapRepository, type RepositoryMap } from "../query/explore/map"
import { pathFilter } from "../query/files"
import { defineTool, text, whole } from "./define"
import { gapNote } from "./gaps"
import { fitSections, roomIn, wholeSection } from "./sections"
import { lines, place, plural, some } from "./wording"

type Explored = (Findings & { note?: string }) | RepositoryMap

/** Less than other tools take, since this is the one that agents call most. */
const BUDGET = 8000
const ARROWS = { certain: " → ", guess: " →? ", dispatch: " ⇒ ", callback: " ⇢ " }

export const explore = defineTool({
  name: "explore",
  kind: "reader",
  description:
    "Start here. Gives the symbols that answer a question, the calls between them and their source. No query: a map of the repository.",
  profile: "scout",
  input: {
    query: v.optional(text("A question, symbol names, a stack trace or a whole issue")),
    path: v.optional(text("File, folder or glob")),
    budget: v.optional(whole(200), BUDGET),
  },
  commands: [
    {
      name: "explore",
      description: "Ask a question about the code, or get a map of it",
      positional: "query",
      examples: ['"how are failed requests retried?"', "Cart.total checkout", ""],
    },
  ],

  read(snapshot, { query, path, budget }): Explored {
    const accept = pathFilter(snapshot, path)
    const room = roomIn(budget)
    if (!query?.trim()) {
      const map = mapRepository(snapshot, accept, MAX_SYMBOLS)
      while (renderHotspots(map).length > room * 0.4 && map.symbols.length > 0) map.symbols.pop()
      return map
    }
    const sizeOf = (findings: Findings): number => renderFindings(findings).length
    const findings = findAnswer(snapshot, query, accept, { room, sizeOf })
    return findings.symbols.length > 0 ? findings : { ...findings, note: gapNote(snapshot, "symbols", accept) }
  },

  render(data, { budget }, doubt) {
    if ("packages" in data) return renderMap(data, budget)
    if (data.symbols.length > 0 || data.decision) return renderFindings(data)
    if (doubt) return lines(`A symbol with these words was not found, but ${doubt}.`, data.note)
    return lines(
      "No symbol has any of these words. Try the code's own terms, or search_code for other text.",
      data.note,
    )
  },

  isEmpty: (data) => ("packages" in data ? data.languages.length === 0 : data.symbols.length === 0 && !data.decision),
})

function renderFindings({ symbols, flow, decision, tests, weak, linked }: Findings): string {
  const withoutSource = symbols.filter(({ source }) => !source)
  const listed = [...Map.groupBy(withoutSource, ({ file }) => file)]
  const vias = new Set(flow.flat().map(({ via }) => via))
  const notes = [
    vias.has("guess") && "→? is a guess",
    vias.has("dispatch") && "⇒ leads to an override",
    vias.has("callback") && "⇢ passes a function on",
  ]
  const legend = notes.filter(Boolean)
  const parts = [
    weak && renderWeakness(weak.unknownWords),
    linked === false && "No chain was found between the two ends. Name a function at each, or use trace_path.",
    flow.length > 0 &&
      lines(
        `Flow${legend.length > 0 ? ` (${legend.join(", ")})` : ""}`,
        flow.map((chain) => `  ${chain.map(({ name, via }) => (via ? ARROWS[via] : "") + name).join("")}`),
      ),
    decision &&
      lines(
        `Decision: ${decision.title}${decision.status ? ` (${decision.status})` : ""}`,
        `  ${place(decision)}: ${decision.text}`,
      ),
    ...symbols.filter(({ source }) => source).map(renderSource),
    listed.length > 0 &&
      lines("Also relevant", ...listed.map(([file, inFile]) => [file, ...inFile.map(renderDeclaration)])),
    tests.length > 0 &&
      lines(
        "Tests",
        tests.map((test) => `  ${place(test)}  ${test.name}  (reaches ${test.covers})`),
      ),
  ]
  return parts.filter(Boolean).join("\n\n")
}

function renderWeakness(unknownWords: string[]): string {
  const lacking = unknownWords.length > 0 ? `no code has ${some(unknownWords, 4)}` : "no symbol has most of the words"
  return `Weak match: ${lacking}. Try the code's own terms, a symbol or an exact message, or search_code.`
}

function renderSource({ kind, qualifiedName, file, line, endLine, source = [] }: Finding): string {
  return lines(
    `${kind === "file" ? "(top level)" : qualifiedName}  ${file}:${line}-${endLine}`,
    source.map((row) => `  ${row.line}  ${row.text}${row.cutAfter ? "\n  ⋮" : ""}`),
  )
}

function renderDeclaration({ qualifiedName, name, line, declaration }: Finding): string {
  const container = qualifiedName.slice(0, -name.length - 1)
  return `  ${line}  ${declaration}${container && !declaration.includes(container) ? `  (in ${container})` : ""}`
}

function renderMap(map: RepositoryMap, budget: number | undefined): string {
  const languages = some(
    map.languages.map(({ language, lines }) => `${language} (${plural(lines, "line")})`),
    5,
  )
  const head = `Languages: ${languages || "none that cairn parses"}`
  const hotspots = renderHotspots(map)
  const packages = map.packages.map(
    ({ path, files, lines, uses }) =>
      `${path}: ${plural(files, "file")}, ${plural(lines, "line")}${uses.length > 0 ? `; uses ${some(uses, 3)}` : ""}`,
  )
  const starts = map.entryPoints.map((entry) => `${place(entry)} ${entry.name}`)
  const sections = [wholeSection("Packages", packages), wholeSection("Entry points", starts)].filter(
    ({ rows }) => rows.length,
  )
  return lines(head, fitSections(sections, roomIn(budget) - head.length - hotspots.length) || false, hotspots || false)
}

function renderHotspots({ symbols }: RepositoryMap): string {
  return lines(
    symbols.length > 0 && "Most depended on",
    symbols.map((symbol) => `  ${place(symbol)}  ${symbol.signature.slice(0, 100)}`),
  )
}
