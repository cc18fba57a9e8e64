// Svelte's markup as TypeScript: each `{#block}` is the statement that it is named after.
import type { Range, Translation } from "../../syntax/translation"
import { type Attribute, type Tag, walkMarkup } from "./markup"
import { groupsIn, insideBracket, split } from "./scan"
import { expression } from "./vue"

const KEYWORD = /^\s*(:else\s+if\b|[#:/@][a-z]+|\.\.\.)?([\s\S]*)$/d
const EACH = /^([\s\S]*)\sas\s+(?!const\b)([\s\S]*?)(?:\s\(([\s\S]*)\))?\s*$/d
const AWAIT = /^([\s\S]*?)(?:\s(?:then|catch)\b([\s\S]*))?$/d
/** These name a function, whatever their value is. */
const NAMES_FUNCTION = /^(?:use|transition|in|out|animate):([\w$.]+)/d
/** Without a value, these name a variable. */
const NAMES_VARIABLE = /^(?:bind|class|style):([\w$]+)$/d
const SLOT_PROPERTY = /^let:([\w$]+)$/d

const ENDS_BLOCK = /^(\/(if|key|each|await|snippet)|:(else|else if|then|catch))$/

/** Each is given what follows its keyword. */
const BLOCKS = new Map<string, (out: Translation, rest: Range) => void>([
  ["#if", (out, rest) => out.write("if (", rest, ") {\n")],
  [":else if", (out, rest) => out.write("if (", rest, ") {\n")],
  [":else", (out) => out.write("{\n")],
  ["#key", (out, rest) => out.write("{ (", rest, ");\n")],
  ["#each", each],
  ["#await", awaited],
  [":then", openWith],
  [":catch", openWith],
  ["#snippet", (out, rest) => out.write("function ", rest, " {\n")],
  ["@const", (out, rest) => out.write("const ", rest, ";\n")],
])

export function translateSvelte(out: Translation): void {
  const { source } = out
  walkMarkup(source, 0, {
    marks: /\{/,
    hasBraces: true,
    code(mark) {
      const inside = insideBracket(source, mark.index)
      braces(out, inside)
      return inside.end
    },
    element: (tag) => element(out, tag),
    comment: (range) => out.comments.push(range),
  })
}

function braces(out: Translation, inside: Range): void {
  const [mark, rest = inside] = groupsIn(out.source, inside, KEYWORD)
  const keyword = mark ? out.textOf(mark).replace(/\s+/, " ") : ""
  if (ENDS_BLOCK.test(keyword)) out.write("}\n")
  if (!keyword.startsWith("/")) (BLOCKS.get(keyword) ?? expression)(out, rest)
}

function awaited(out: Translation, header: Range): void {
  const [promise, result] = groupsIn(out.source, header, AWAIT)
  expression(out, promise)
  openWith(out, result)
}

function each(out: Translation, header: Range): void {
  const [listed, aliases, key] = groupsIn(out.source, header, EACH)
  const [item, index] = split(out.source, aliases ?? header, ",")
  if (listed && item) out.write("for (const ", item, " of (", listed, ")) {\n")
  else out.write("if (", item ?? header, ") {\n")
  if (index) out.write("let ", index, ";\n")
  expression(out, key)
}

/** Opens a block in which a pattern's names hold something unknown. */
function openWith(out: Translation, pattern: Range | undefined): void {
  out.write("{\n")
  if (pattern && out.textOf(pattern).trim() !== "") out.write("let ", pattern, " = 0 as any;\n")
}

function element(out: Translation, tag: Tag): (closing?: Range) => void {
  const isComponent = /^[A-Z][\w.]*$|^\w+(\.\w+)+$/.test(tag.name)
  if (isComponent) out.write(tag, "();\n")
  // The snippets inside a component are its own.
  let blocks = Number(isComponent)
  out.write("{\n".repeat(blocks))
  for (const attribute of tag.attributes) {
    const [property] = groupsIn(out.source, attribute, SLOT_PROPERTY)
    if (!property) continue
    const { value } = attribute
    openWith(out, value ? (bracesIn(out.source, value)[0] ?? property) : property)
    blocks++
  }
  for (const attribute of tag.attributes) if (!SLOT_PROPERTY.test(attribute.name)) attributeOf(out, attribute)
  return (closing) => {
    out.write("}\n".repeat(blocks))
    if (isComponent && closing) out.write(closing, ";\n")
  }
}

function attributeOf(out: Translation, attribute: Attribute): void {
  const { source } = out
  const [called] = groupsIn(source, attribute, NAMES_FUNCTION)
  if (called) out.write(called, "();\n")
  if (!attribute.value) expression(out, groupsIn(source, attribute, NAMES_VARIABLE)[0])
  else for (const inside of bracesIn(source, attribute.value)) braces(out, inside)
}

function bracesIn(source: string, { start, end }: Range): Range[] {
  const found: Range[] = []
  for (let at = start; at < end; at++) {
    if (source[at] !== "{") continue
    const inside = insideBracket(source, at)
    found.push(inside)
    at = inside.end
  }
  return found
}
