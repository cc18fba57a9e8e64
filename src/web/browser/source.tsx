import { useEffect, useMemo, useRef } from "preact/hooks"
import { parse } from "sugar-high/core"
import { lang, languages } from "sugar-high/lang"
import type { Snippet } from "./api"
import { fileHref } from "./route"

/** Beyond this, text is likely minified, and colouring it would stall the page. */
const MAX_HIGHLIGHTED = 300_000
const COLOURED = ["keyword", "string", "class", "property", "entity", "comment"]

export function Source({ project, snippet, mark }: { project: string; snippet: Snippet; mark?: number }) {
  const marked = useRef<HTMLDivElement>(null)
  const lines = useMemo(() => highlight(snippet), [snippet])
  useEffect(() => marked.current?.scrollIntoView({ block: "center" }), [snippet])
  useEffect(() => marked.current?.scrollIntoView({ block: "nearest" }), [mark])
  return (
    <div class="source">
      {lines.map((tokens, at) => {
        const line = snippet.line + at
        return (
          <div key={line} class={line === mark ? "marked" : undefined} ref={line === mark ? marked : undefined}>
            <a href={fileHref(project, { file: snippet.file, line })} tabIndex={-1}>
              {line}
            </a>
            <code>{tokens}</code>
          </div>
        )
      })}
    </div>
  )
}

/** Tokens become text nodes: no repository text is ever parsed as markup. */
function highlight({ file, text }: Snippet) {
  const name = lang(file.replace(/.*[./]/s, ""))
  const language = languages.find(({ id }) => id === name)
  if (!language || text.length > MAX_HIGHLIGHTED) return text.split("\n")
  return parse(text, language.config).lines.map(({ tokens }) =>
    tokens.map(({ type, value }) => (COLOURED.includes(type) ? <span class={type}>{value}</span> : value)),
  )
}
