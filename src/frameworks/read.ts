import type { Wiring } from "../ir/wiring"
import type { TermReader } from "../languages/extract"
import { FrameworkFile } from "./file"
import type { Framework } from "./framework"
import { RouterBook } from "./http/router-book"
import { FRAMEWORKS, ruleOf } from "./registry"

const byLanguage = new Map<string, Framework[]>()

/** What has the frameworks that a file may use read it. Most files have none, and cost only the search for hints. */
export function readerFor(language: string, path: string, source: string): TermReader | undefined {
  const candidates = byLanguage.getOrInsertComputed(language, () =>
    FRAMEWORKS.filter(({ languages }) => languages.includes(language)),
  )
  const frameworks = candidates.filter(({ hint, paths }) => paths?.test(path) || hint?.test(source))
  if (frameworks.length === 0) return undefined
  return {
    opensParameters: frameworks.some(({ givesParameters }) => givesParameters),
    read(terms, facts) {
      const names = frameworks.map(({ name }) => name)
      const wiring: Wiring = { frameworks: names, routers: [], ties: [], routes: [], requests: [], offers: [] }
      const routers = new RouterBook(wiring, facts, terms)
      for (const { name, read } of frameworks)
        read?.(new FrameworkFile({ terms, facts, wiring, routers }, name, ruleOf(name)))
      routers.followThrough()
      facts.wiring = wiring
    },
  }
}
