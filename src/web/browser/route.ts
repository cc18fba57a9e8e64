import { useEffect, useState } from "preact/hooks"
import type { PublicSymbol } from "../../query/symbols"

export type Page = "overview" | "search" | "symbol" | "file" | "architecture"
export type Parameters = Partial<Record<"project" | "q" | "id" | "path" | "line", string>>

/** All that a page shows follows from the address's fragment, so every view can be bookmarked. */
export function useRoute(): { page: string; parameters: Parameters } {
  const [hash, setHash] = useState(location.hash)
  useEffect(() => {
    const follow = (): void => setHash(location.hash)
    addEventListener("hashchange", follow)
    return () => removeEventListener("hashchange", follow)
  }, [])
  const [, page, query] = hash.match(/^#\/(\w*)\??(.*)$/) ?? []
  return { page: page || "overview", parameters: Object.fromEntries(new URLSearchParams(query)) }
}

export function href(page: Page, parameters: Parameters = {}): string {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))
  return `#/${page}${query.size > 0 ? `?${query}` : ""}`
}

export function fileHref(project: string, { file, line }: { file: string; line?: number }): string {
  return href("file", { project, path: file, line: line?.toString() })
}

export function symbolHref(project: string, symbol: PublicSymbol): string {
  return symbol.kind === "file" ? fileHref(project, symbol) : href("symbol", { project, id: symbol.id })
}
