import { blank } from "../syntax/blank"
import type { Language } from "./language"
import { typescript } from "./typescript"

const COMMENT_OR_SCRIPT =
  /<!--[\s\S]*?(?:-->|$)|(<script(?=[\s>])(?:"[^"]*"|'[^']*'|`[^`]*`|[^>"'`]){0,500}(?<!\/)>)([\s\S]*?)(?:<\/script\s*>|$)/gi
const FRONT_MATTER = /^(\s*---[ \t]*\n)([\s\S]*?\n)---/
const HOLDS_DATA = /\btype=["']?(?!module|(?:text|application)\/(?:java|type)script)\w/

/** Single-file components are their script blocks, with all the markup blanked. */
export const COMPONENTS: Language[] = ["vue", "svelte", "astro"].map((name) => ({
  ...typescript,
  name,
  extensions: [`.${name}`],
  interpreters: [],
  prepare(source) {
    const [, fence = "", code = ""] = (name === "astro" && FRONT_MATTER.exec(source)) || []
    const scripts = blank(fence) + code + scriptsOf(source.slice(fence.length + code.length))
    return typescript.prepare?.(scripts) ?? scripts
  },
}))

function scriptsOf(markup: string): string {
  let kept = ""
  for (const { 1: tag, 2: code, index } of markup.matchAll(COMMENT_OR_SCRIPT)) {
    if (tag && !HOLDS_DATA.test(tag)) kept += blank(markup.slice(kept.length, index + tag.length)) + code
  }
  return kept + blank(markup.slice(kept.length))
}
