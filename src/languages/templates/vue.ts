// A Vue template as TypeScript: a tag calls its component, and `v-for` and slots open scopes.
import type { Range, Translation } from "../../syntax/translation"
import { writeDecoded } from "./entities"
import { type Attribute, NATIVE_ELEMENTS, type Tag, walkMarkup } from "./markup"
import { endOf, groupsIn, offsetOf, pascalCase, split } from "./scan"

const DIRECTIVE = /^(?:v-([\w-]+):?|([:@#.]))(?:\[([^\]]+)\]|([\w-]+))?/d
const SHORTHANDS = new Map([
  [":", "bind"],
  [".", "bind"],
  ["@", "on"],
  ["#", "slot"],
])
const BUILT_IN = /^(bind|on|slot|for|if|else|else-if|show|model|text|html|once|memo|cloak|pre)$/
const LOOP = /^\s*(?:\(([\s\S]*?)\)|(\S[\s\S]*?))\s+(?:in|of)\s([\s\S]*)$/d
const COMPONENT_TAG = /^[A-Z][\w.]*$|^[a-zA-Z]\w*(-\w+)+$/
const BUILT_IN_TAG = /^(component|transition|teleport|suspense)$/
const STYLE_BINDING = /\bv-bind\(\s*(?:"([^"\n]+)"|'([^'\n]+)'|([\w$.]+))\s*\)/dg

const isComponent = (tag: string): boolean =>
  COMPONENT_TAG.test(tag) || (/^[a-z]+$/.test(tag) && !NATIVE_ELEMENTS.has(tag) && !BUILT_IN_TAG.test(tag))

export const hasScriptSetup = (source: string): boolean => /<script\s[^>]{0,200}\bsetup\b/.test(source)

export function translateVue(out: Translation): void {
  const { source } = out
  const isSetup = hasScriptSetup(source)
  const has = ({ attributes }: Tag, name: string): boolean => attributes.some((attribute) => attribute.name === name)
  const isHtml = ({ attributes }: Tag): boolean =>
    attributes.every(({ name, value }) => name !== "lang" || !value || out.textOf(value) === "html")
  let verbatim = 0
  walkMarkup(source, 0, {
    marks: /\{\{/,
    code(mark) {
      const end = offsetOf("}}", source, endOf(mark))
      if (verbatim === 0) expression(out, { start: endOf(mark), end })
      return end
    },
    element(tag) {
      if (verbatim === 0 && !has(tag, "v-pre")) return element(out, tag, isSetup)
      verbatim++
      return () => void verbatim--
    },
    isRaw: (tag) => tag.depth === 0 && (tag.name !== "template" || !isHtml(tag)),
    raw({ name }, content) {
      if (name === "template") out.unread.push(content)
      if (name !== "style") return
      for (const { indices } of out.textOf(content).matchAll(STYLE_BINDING)) {
        const [start = 0, end = 0] = indices?.findLast(Boolean) ?? []
        expression(out, { start: content.start + start, end: content.start + end })
      }
    },
    comment: (range) => out.comments.push(range),
  })
}

export function expression(out: Translation, range: Range | undefined): void {
  if (range && out.textOf(range).trim() !== "") writeDecoded(out, "(", range, "\n);\n")
}

function element(out: Translation, tag: Tag, isSetup: boolean): (closing?: Range) => void {
  const endings: string[] = []
  const attributeValue = (pattern: RegExp): Range | undefined =>
    tag.attributes.find(({ name }) => pattern.test(name))?.value
  const openSlot = (parameters: Range | undefined): void => {
    if (!parameters) return
    writeDecoded(out, "((", parameters, ") => {\n")
    endings.unshift("});\n")
  }
  if (openLoop(out, attributeValue(/^v-for$/))) endings.unshift("}\n")
  openSlot(attributeValue(/^slot-scope$/))
  const component = isComponent(tag.name) ? pascalCase(tag.name) : undefined
  if (component) {
    out.rewrite(tag, component)
    out.write("();\n")
  }
  for (const attribute of tag.attributes) directive(out, attribute)
  const ref = isSetup ? attributeValue(/^ref$/) : undefined
  if (ref && /^[A-Za-z_$][\w$]*$/.test(out.textOf(ref))) expression(out, ref)
  openSlot(attributeValue(/^(#|v-slot)/))
  return (closing) => {
    out.write(...endings)
    if (!component || !closing) return
    out.rewrite(closing, component)
    out.write(";\n")
  }
}

function openLoop(out: Translation, loop: Range | undefined): boolean {
  const [several, single, items] = loop ? groupsIn(out.source, loop, LOOP) : []
  const aliases = several ?? single
  const [item, ...indices] = aliases ? split(out.source, aliases, ",") : []
  if (!item || !items) return false
  writeDecoded(out, "for (const ", item, " of (", items, ")) {\n")
  for (const index of indices) out.write("let ", index, ";\n")
  return true
}

function directive(out: Translation, attribute: Attribute): void {
  const [full, short, computed, argument] = groupsIn(out.source, attribute, DIRECTIVE)
  const kind = full ? out.textOf(full) : short && SHORTHANDS.get(out.textOf(short))
  const { value } = attribute
  if (!kind) return
  expression(out, computed)
  if (full && !BUILT_IN.test(kind)) {
    out.rewrite({ start: attribute.start, end: full.end }, `v${pascalCase(kind)}`)
    out.write(";\n")
  }
  if (kind === "on" && value && (argument || computed)) writeDecoded(out, "(($event) => {", value, "\n});\n")
  else if (kind === "bind" && !value && argument) {
    // `:user-name` is short for `:user-name="userName"`.
    out.rewrite(
      argument,
      out.textOf(argument).replace(/-+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
    )
    out.write(";\n")
  } else if (kind !== "for" && kind !== "slot") expression(out, value)
}
