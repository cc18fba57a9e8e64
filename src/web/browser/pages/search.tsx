import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks"
import { callTool } from "../api"
import { counted } from "../format"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { fileHref, href, symbolHref } from "../route"

interface Result {
  href: string
  kind?: string
  text: string
  place: string
}

interface Group {
  title: string
  count: string
  results: Result[]
}

export function SearchPage({ project, initial }: { project: string; initial: string }) {
  const [words, setWords] = useState(initial)
  const [chosen, choose] = useState(0)
  const input = useRef<HTMLInputElement>(null)
  const found = useQuery((signal) => search(project, words.trim(), signal), [words.trim()], { afterMs: 60 })
  const results = found.data?.flatMap((group) => group.results) ?? []
  // Not deferred, or it would wipe out what is typed just after the page opens.
  useLayoutEffect(() => setWords(initial), [initial])
  useEffect(() => input.current?.focus(), [])
  useEffect(() => document.querySelector(".chosen")?.scrollIntoView({ block: "nearest" }), [chosen])

  const type = (value: string): void => {
    setWords(value)
    choose(0)
    history.replaceState(null, "", href("search", { project, q: value }))
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step && results.length > 0) {
      event.preventDefault()
      choose((at) => (at + step + results.length) % results.length)
    }
    if (event.key === "Enter" && !found.loading && results[chosen]) location.hash = results[chosen].href
  }
  return (
    <div class="stack search" aria-busy={found.loading}>
      <input
        ref={input}
        type="search"
        aria-label="Search symbols and text"
        placeholder={`Search symbols and text in ${project}`}
        spellcheck={false}
        value={words}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Loaded query={found}>
        {(groups) =>
          groups.length === 0 ? (
            <Empty>Type a name or any text. ↑ and ↓ choose, Enter opens, and / comes back here from any page.</Empty>
          ) : (
            groups.map((group) => (
              <Results key={group.title} {...group} words={words.trim()} chosen={results[chosen]} />
            ))
          )
        }
      </Loaded>
    </div>
  )
}

function Results({ title, count, results, words, chosen }: Group & { words: string; chosen?: Result }) {
  return (
    <Panel title={title} aside={count}>
      {results.length === 0 && <Empty>Nothing matches.</Empty>}
      {results.map((result) => (
        <a key={result.href} href={result.href} class={`result ${result === chosen ? "chosen" : ""}`}>
          {result.kind && <span class="kind">{result.kind}</span>}
          <code>{withMarks(result.text, words)}</code>
          <span class="muted path">{result.place}</span>
        </a>
      ))}
    </Panel>
  )
}

function withMarks(text: string, words: string) {
  const at = text.toLowerCase().indexOf(words.toLowerCase())
  if (at < 0) return text
  const end = at + words.length
  return [
    at > 60 ? `…${text.slice(at - 40, at)}` : text.slice(0, at),
    <mark key="hit">{text.slice(at, end)}</mark>,
    text.slice(end),
  ]
}

async function search(project: string, words: string, signal: AbortSignal): Promise<Group[]> {
  if (words === "") return []
  const [named, written] = await Promise.all([
    callTool("search_graph", { project, query: words, limit: 10 }, signal),
    callTool("search_code", { project, pattern: words, ignore_case: words === words.toLowerCase(), limit: 40 }, signal),
  ])
  const shown = (count: number, total: number): string => (count < total ? `first ${count} of ` : "")
  return [
    {
      title: "Symbols",
      count: shown(named.symbols.length, named.total) + counted(named.total, "symbol"),
      results: named.symbols.map((symbol) => ({
        href: symbolHref(project, symbol),
        kind: symbol.kind,
        text: symbol.qualifiedName,
        place: `${symbol.file}:${symbol.line}`,
      })),
    },
    {
      title: "Text",
      count: `${shown(written.matches.length, written.total)}${written.totalExact ? "" : "at least "}${counted(written.total, "line")}`,
      results: written.matches.map((match) => ({
        href: fileHref(project, match),
        text: match.text.trim(),
        place: `${match.file}:${match.line}`,
      })),
    },
  ]
}
