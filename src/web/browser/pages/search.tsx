import { useLayoutEffect, useRef, useState } from "preact/hooks"
import { More, useLimit } from "../paging"
import { Panel } from "../panel"
import { Empty, Loaded, useQuery } from "../query"
import { href, useTitle } from "../route"
import { useKept } from "../visits"
import { type Group, type Result, search } from "./search-results"

const HELP = "Type a name, a file or any text. ↑ and ↓ choose, Enter opens, and / comes back here from any page."

export function SearchPage({ project, initial }: { project: string; initial: string }) {
  const [typed, setTyped] = useState(initial)
  const words = typed.trim()
  const [chosen, choose] = useKept("chosen", 0)
  /** Enter was pressed, perhaps before the results came. */
  const [isOpening, setOpening] = useState(false)
  const input = useRef<HTMLInputElement>(null)
  const paging = { Symbols: useLimit("symbols", 10), Files: useLimit("files", 5), Text: useLimit("text", 40) }
  const limits = { Symbols: paging.Symbols[0], Files: paging.Files[0], Text: paging.Text[0] }
  const found = useQuery((signal) => search(project, words, limits, signal), [words, limits], { afterMs: 60 })
  const results = found.data?.flatMap((group) => group.results) ?? []
  useTitle(words ? `Search for ${words}` : "Search", project)
  useLayoutEffect(() => input.current?.focus(), [])
  useLayoutEffect(() => document.querySelector(".chosen")?.scrollIntoView({ block: "nearest" }), [chosen])
  useLayoutEffect(() => {
    if (!isOpening || found.loading) return
    setOpening(false)
    if (results[chosen]) location.hash = results[chosen].href
  }, [isOpening, found.loading])

  const type = (value: string): void => {
    setTyped(value)
    choose(0)
    setOpening(false)
    history.replaceState(history.state, "", href("search", { project, q: value }))
  }
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
    if (step && results.length > 0) {
      event.preventDefault()
      choose((chosen + step + results.length) % results.length)
    }
    if (event.key === "Enter" && !event.isComposing) setOpening(true)
  }
  return (
    <div class="stack search" aria-busy={found.loading}>
      <input
        ref={input}
        type="search"
        aria-label="Search symbols, files and text"
        placeholder={`Search symbols, files and text in ${project}`}
        spellcheck={false}
        value={typed}
        onInput={(event) => type(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <Loaded query={found}>
        {(groups) =>
          groups.length === 0 ? (
            <Empty>{words && !found.loading ? "No symbol, file or text was found." : HELP}</Empty>
          ) : (
            groups.map((group) => (
              <Results
                key={group.title}
                {...group}
                words={words}
                chosen={results[chosen]}
                onMore={paging[group.title][1]}
              />
            ))
          )
        }
      </Loaded>
    </div>
  )
}

interface ResultsProps extends Group {
  words: string
  chosen?: Result
  onMore(): void
}

function Results({ title, count, total, results, words, chosen, onMore }: ResultsProps) {
  return (
    <Panel title={title} aside={count}>
      {results.map((result) => (
        <a key={result.href} href={result.href} class={`result ${result === chosen ? "chosen" : ""}`}>
          {result.kind && <span class="kind">{result.kind}</span>}
          <code>{withMarks(result.text, words)}</code>
          <span class="muted path">{result.place}</span>
        </a>
      ))}
      <More shown={results.length} total={total} onMore={onMore} />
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
