import { useLayoutEffect, useState } from "preact/hooks"
import type { PublicSymbol } from "../../query/symbols"
import { currentVisit, leaveVisit, restorePlace } from "./visits"

export type Page = "overview" | "search" | "symbol" | "file" | "files" | "architecture" | "routes" | "changes"
export type Parameters = Partial<
  Record<"project" | "q" | "id" | "name" | "signature" | "path" | "line" | "base", string>
>

/** All that a page shows follows from the address's fragment, so every view can be bookmarked. */
export function useRoute(): { page: string; parameters: Parameters; visit: string } {
  const read = () => ({ hash: location.hash, visit: currentVisit().id })
  const [{ hash, visit }, setAddress] = useState(read)
  useLayoutEffect(() => {
    const follow = (): void => {
      leaveVisit()
      setAddress(read())
    }
    addEventListener("hashchange", follow)
    return () => removeEventListener("hashchange", follow)
  }, [])
  useLayoutEffect(restorePlace, [visit])
  const [, page, query] = hash.match(/^#\/(\w*)\??(.*)$/) ?? []
  return { page: page || "overview", parameters: Object.fromEntries(new URLSearchParams(query)), visit }
}

export function href(page: Page, parameters: Parameters = {}): string {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value))
  return `#/${page}${query.size > 0 ? `?${query}` : ""}`
}

export function fileHref(project: string, { file, line }: { file: string; line?: number }): string {
  return href("file", { project, path: file, line: line?.toString() })
}

export function symbolHref(project: string, symbol: PublicSymbol): string {
  const { id, kind, file: path, qualifiedName: name, signature } = symbol
  return kind === "file" ? fileHref(project, symbol) : href("symbol", { project, id, path, name, signature })
}

/** The most particular part comes first, since a tab shows only the start. */
export function useTitle(...parts: (string | undefined)[]): void {
  const title = [...parts, "cairn"].filter(Boolean).join(" · ")
  useLayoutEffect(() => {
    document.title = title
  }, [title])
}
