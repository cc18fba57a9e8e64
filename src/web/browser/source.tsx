import { useEffect, useMemo, useRef } from "preact/hooks"
import { parse } from "sugar-high/core"
import { lang, languages } from "sugar-high/lang"
import type { LinkedSource, NameLink } from "../../query/linked-source"
import { fileHref, symbolHref } from "./route"
import { currentVisit } from "./visits"

interface Token {
  type?: string
  value: string
}

/** Beyond this, text is likely minified, and colouring it would stall the page. */
const MAX_HIGHLIGHTED = 300_000
const COLOURED = ["keyword", "string", "class", "property", "entity", "comment"]

export function Source({ project, source, mark }: { project: string; source: LinkedSource; mark?: number }) {
  const marked = useRef<HTMLDivElement>(null)
  const lines = useMemo(() => linkedLines(project, source), [source])
  const reveal = (block: ScrollLogicalPosition): void => {
    if (!currentVisit().place) marked.current?.scrollIntoView({ block })
  }
  useEffect(() => reveal("center"), [source])
  useEffect(() => reveal("nearest"), [mark])
  return (
    <div class="source">
      {lines.map((code, at) => {
        const line = source.line + at
        return (
          <div key={line} class={line === mark ? "marked" : undefined} ref={line === mark ? marked : undefined}>
            <a href={fileHref(project, { file: source.file, line })} tabIndex={-1}>
              {line}
            </a>
            <code>{code}</code>
          </div>
        )
      })}
    </div>
  )
}

/** Tokens become text nodes: no repository text is ever parsed as markup. */
function linkedLines(project: string, source: LinkedSource) {
  const linksByLine = Map.groupBy(source.links, ({ line }) => line)
  const linkAround = (tokens: Token[], { target, guess }: NameLink) => {
    const symbol = source.targets[target]
    if (!symbol) return tokens.map(coloured)
    const title = `${guess ? "A guess: " : ""}${symbol.signature}\n${symbol.file}:${symbol.line}`
    return (
      <a href={symbolHref(project, symbol)} class={guess ? "guess" : undefined} title={title}>
        {tokens.map(coloured)}
      </a>
    )
  }
  return tokenize(source).map((tokens, at) => {
    const links = linksByLine.get(source.line + at)?.sort((one, other) => one.column - other.column) ?? []
    const parts = []
    let column = 0
    for (const link of links) {
      if (link.column < column) continue
      parts.push(takeText(tokens, link.column - column).map(coloured), linkAround(takeText(tokens, link.length), link))
      column = link.column + link.length
    }
    return [parts, tokens.map(coloured)]
  })
}

/** Removes so many characters from the start of `tokens`, and splits the token in which they end. */
function takeText(tokens: Token[], length: number): Token[] {
  const taken: Token[] = []
  for (let left = length; left > 0; ) {
    const token = tokens.shift()
    if (!token) break
    taken.push({ ...token, value: token.value.slice(0, left) })
    if (token.value.length > left) tokens.unshift({ ...token, value: token.value.slice(left) })
    left -= token.value.length
  }
  return taken
}

function coloured({ type = "", value }: Token) {
  return COLOURED.includes(type) ? <span class={type}>{value}</span> : value
}

function tokenize({ file, lines }: LinkedSource): Token[][] {
  const text = lines.join("\n")
  const name = lang(file.replace(/.*[./]/s, ""))
  const language = languages.find(({ id }) => id === name)
  const parsed = language && text.length <= MAX_HIGHLIGHTED ? parse(text, language.config).lines : []
  return lines.map((value, at) => [...(parsed[at]?.tokens ?? [{ value }])])
}
