import type { SymbolKind } from "../../ir/facts"
import type { FactsBuilder } from "../../lower/builder"
import { blank } from "../../syntax/blank"
import { Outline } from "./outline"

/** A language whose declarations are a flat list. */
export interface StatementSyntax {
  /** What hides declarations, such as comments. */
  noise?: RegExp
  commentLine: RegExp
  statements: Statement[]
}

interface Statement {
  /** Global, and its first group that matched is the name. */
  pattern: RegExp
  kind: SymbolKind
  /** It ends with this, or else where the next declaration starts. */
  until?: RegExp
  /** What matches before its end is part of it. */
  encloses?: boolean
}

export function scanStatements(syntax: StatementSyntax, facts: FactsBuilder): void {
  const outline = new Outline(facts, syntax.commentLine)
  // `^` matches after these too, and each would start another scan to the end of its line.
  const source = facts.source.replace(/[\r\u2028\u2029]/g, " ")
  const text = syntax.noise ? source.replace(syntax.noise, blank) : source
  const found = syntax.statements
    .flatMap((statement) => [...text.matchAll(statement.pattern)].map((match) => ({ statement, match })))
    .sort((one, other) => one.match.index - other.match.index)
  const seen = new Set<string>()
  let covered = 0
  for (const [position, { statement, match }] of found.entries()) {
    const { kind, until, encloses } = statement
    const name = (match.slice(1).find(Boolean) ?? "").replace(/["`[\]]/g, "")
    if (!name.trim() || match.index < covered || (kind === "variable" && seen.has(name))) continue
    seen.add(name)
    let next = position + 1
    while (encloses && next < found.length && found[next]?.statement !== statement) next++
    const rest = text.slice(match.index, found[next]?.match.index)
    const end = until?.exec(rest)
    covered = match.index + (end ? end.index + end[0].length : rest.length)
    outline.close(outline.open(name, kind, match.index + match[0].search(/\S/)), covered)
  }
}

const HASH_COMMENT = /^\s*#(?!!)/

function creates(objects: string, kind: SymbolKind): Statement {
  const modifiers = String.raw`(?:(?:or\s+(?:replace|alter)|temp|temporary|global|unlogged|unique|virtual|materialized|recursive|foreign|constraint|(?:non)?clustered|\w+=[^\s;]+)\s+){0,12}`
  const name = '((?:"[^"\\n]+"|`[^`\\n]+`|\\[[^\\]\\n]{1,128}\\]|[\\w$.])+)'
  const pattern = String.raw`(?<=^|;)[ \t]*create\s+${modifiers}(?:${objects})\s+(?:concurrently\s+)?(?:if\s+not\s+exists\s+)?(?!on\s)${name}`
  // A routine's body has semicolons of its own.
  const until = kind === "function" ? /^(?![\s\S]*?\bbegin\b)[^;]*;|\bend\s*;(?![\s\S]*?\bend\s*;)/i : /;/
  return { pattern: new RegExp(pattern, "gim"), kind, until }
}

export const SQL: StatementSyntax = {
  noise: /--.*|\/\*[\s\S]*?(?:\*\/|$)|'[^']*'|\$(\w*)\$[\s\S]*?\$\1\$/g,
  commentLine: /^\s*--/,
  statements: [
    creates("table|view", "struct"),
    creates("function|procedure|proc|trigger|aggregate", "function"),
    creates("type|domain", "type"),
    creates("index|sequence", "key"),
    creates("schema", "module"),
  ],
}

export const DOCKERFILE: StatementSyntax = {
  commentLine: HASH_COMMENT,
  statements: [
    { pattern: /^FROM +(?:--\S+ +)*(?:\S+ +AS +(\S+)|(\S+) *$)/gim, kind: "section", encloses: true },
    { pattern: /^ARG +(\w+)/gim, kind: "variable", until: /(?<!\\)\n/ },
  ],
}

export const MAKE: StatementSyntax = {
  commentLine: HASH_COMMENT,
  statements: [
    { pattern: /^define +([\w.-]+)/gm, kind: "macro", until: /^endef/m, encloses: true },
    { pattern: /^(?:(?:export|override) +)?([\w.-]+)[ \t]*(?::{1,3}|[?+!])?=/gm, kind: "variable", until: /(?<!\\)\n/ },
    {
      pattern: /^(?!\.[A-Z_]+\s*:)([^\s:=#][^:=#\n]*)::?(?![:=])(?![^\n;#]*=)/gm,
      kind: "function",
      until: /(?<!\\)\n(?!\t)/,
    },
  ],
}

export const CMAKE: StatementSyntax = {
  noise: /#\[(=*)\[[\s\S]*?(?:\]\1\]|$)|#.*/g,
  commentLine: HASH_COMMENT,
  statements: [
    {
      pattern: /^[ \t]*(?:function|macro)\s*\(\s*([\w.-]+)/gim,
      kind: "function",
      until: /\bend(function|macro)\s*\([^()]*\)/i,
      encloses: true,
    },
    {
      pattern: /^[ \t]*(?:project|add_(?:executable|library|custom_target))\s*\(\s*([\w.:${}-]+)/gim,
      kind: "section",
      until: /\)/,
    },
    { pattern: /^(?:[ \t]*option|set)\s*\(\s*(\w+)[\s)]/gim, kind: "variable", until: /\)/ },
  ],
}
