// HTML's character references, which Vue and Angular decode before they read an expression: `a &amp;&amp; b`.
import type { Range, Translation } from "../../syntax/translation"

/** Any other can only stand in a string, where it does no harm. */
const NAMED = new Map(Object.entries({ amp: "&", lt: "<", gt: ">", quot: '"', apos: "'", nbsp: " " }))

export const ENTITY = new RegExp(`&(?:${[...NAMED.keys()].join("|")}|#\\d{1,5}|#[xX][\\da-fA-F]{1,4});`, "g")

/** Like `out.write`, with each reference in the source's parts written as its character. */
export function writeDecoded(out: Translation, ...parts: (string | Range)[]): void {
  for (const part of parts) {
    if (typeof part === "string") out.write(part)
    else decode(out, part)
  }
}

function decode(out: Translation, range: Range): void {
  let written = range.start
  for (const { 0: entity, index } of out.textOf(range).matchAll(ENTITY)) {
    const start = range.start + index
    out.write({ start: written, end: start })
    written = start + entity.length
    out.rewrite({ start, end: written }, characterOf(entity.slice(1, -1)))
  }
  out.write({ start: written, end: range.end })
}

const characterOf = (name: string): string => NAMED.get(name) ?? String.fromCodePoint(Number(name.replace("#", "0")))
