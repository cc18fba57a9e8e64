// `{% url "shop:cart" %}` and `url_for("shop.cart")` ask for a route by its name, as a test's request may.
import { BY_NAME } from "../../ir/wiring"
import type { FactsBuilder } from "../../lower/builder"
import type { Range } from "../../syntax/translation"

/** A name that goes on, as in `"shop:"|add:page`, is not known. Flask's `.cart` is one of the same blueprint. */
const LINK = /(?:^[-+]?\s*url\s+|\burl_for\(\s*)["']\.?([\w.:-]+)["'](?!\s*[|~+%.])/g
const RULE = "http"

/** Reads the inside of one tag. Whether a link is followed, posted to or fetched is not known, so it has no method. */
export function readLinks(facts: FactsBuilder, { start, end }: Range): void {
  for (const { 1: name, index } of facts.source.slice(start, end).matchAll(LINK)) {
    const line = facts.lines.lineOf(start + index)
    const link = { line, column: 0, source: facts.scope, url: [BY_NAME + name] }
    facts.wiring ??= { frameworks: [RULE], routers: [], ties: [], routes: [], requests: [], offers: [] }
    facts.wiring.requests.push({ ...link, framework: RULE, client: -1, method: "", isSure: true })
  }
}
