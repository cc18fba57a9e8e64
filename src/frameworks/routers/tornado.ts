import { UNKNOWN } from "../../ir/expr"
import type { Term } from "../../ir/terms"
import type { FrameworkFile } from "../file"
import type { Framework } from "../framework"
import { anyOf } from "../hints"
import { regexPath } from "../http/paths"

const IMPORT = /(?:from|import) tornado/
const HANDLER_RULE = /["'], ?\w+Handler[,)]/
const ANY_RULE = /\/[^"'\n]{0,200}["'],\s*(?:\w+\.)*[A-Z][a-z]\w*\s*[,)]/

export const tornado: Framework = {
  name: "tornado",
  languages: ["python"],
  hint: anyOf(HANDLER_RULE, { test: (source) => IMPORT.test(source) && ANY_RULE.test(source) }),
  read(file) {
    const read = new Set<Term>()
    for (const { args, options, occurrence } of file.calls(/^(Application|add_handlers)$/)) {
      const list = options.get("handlers") ?? args.at(-1)
      readRules(file, list?.items ?? [], occurrence.source, false, read)
    }
    // Code may put any prefix before the rules of a list that is not handed to the application as it is.
    for (const { value } of file.assignments) if (!value.name) readRules(file, value.items ?? [], -1, true, read)
    for (const { args, occurrence } of file.calls(/^(append|extend)$/)) {
      readRules(file, [...args, ...(args[0]?.items ?? [])], occurrence.source, true, read)
    }
  },
}

/** A rule is `(pattern, Handler)` or `url(pattern, Handler)`. */
function readRules(file: FrameworkFile, rules: Term[], source: number, hasPrefix: boolean, read: Set<Term>): void {
  for (const rule of rules) {
    const [pattern, handler] =
      rule.items ?? (/^(url|URLSpec)$/.test(rule.call?.name ?? "") ? rule.call?.args : []) ?? []
    if (read.has(rule) || !handler?.occurrence || !/^[A-Z]/.test(handler.name) || !pattern?.text) continue
    const [start] = pattern.text
    if (typeof start === "string" && !/^\^?[/(.]/.test(start)) continue
    read.add(rule)
    const path = regexPath(hasPrefix ? [UNKNOWN, ...pattern.text] : pattern.text)
    file.routeOver(rule, handler, source, { methods: ["any"], path, handler })
  }
}
