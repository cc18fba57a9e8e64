// Angular's templates, in a file or inline. Their names are the members of the component, and their tags, attributes
// and pipes are found by what decorators offer.
import { declared, type Expr, elementOf, ifDeclared, instance, member, self, UNKNOWN } from "../../ir/expr"
import type { Declared } from "../../ir/facts"
import { OccurrenceFlag } from "../../ir/occurrence"
import type { FactsBuilder } from "../../lower/builder"
import { wordSet } from "../../platform/lists"
import { folderOf, joinPath } from "../../platform/paths"
import type { SyntaxNode } from "../../syntax/node"
import { stringValue } from "../../syntax/strings"
import type { Range } from "../../syntax/translation"
import { ExpressionReader } from "./expressions"
import { type Attribute, NATIVE_ELEMENTS, type Tag, walkMarkup } from "./markup"
import { asking, Key, offer } from "./offers"
import { endOf, groupsIn, insideBracket, matchFrom, nextOutsideBrackets, offsetOf, split } from "./scan"

const KEYWORDS = wordSet(
  "true false null undefined typeof void in let as of then else $event $any $index $count $first $last $even $odd",
)
/** Too common to be a directive's selector, or to say that a component has such an input. */
const PLAIN_ATTRIBUTES = wordSet(
  "class id style title role hidden tabindex lang dir slot href src alt rel target for click",
)
const MARKS = /\{\{|@let\s|@(?:if|else if|for|switch|case|defer)\s*\(|[{}]/
/** `count` in `{count, plural, =0 {none} other {some}}`. */
const ICU_SUBJECT = /[^{},]{1,200}(?=,\s*(?:plural|select)\s*,)/y
const BINDING = /^(?:\[\(?([^\])]+)\)?\]|\(([^)]+)\)|\*(.+)|(?:bind|on|bindon)-(.+))$/d
const SELECTOR = /^([\w-]*)(?:\[([\w-]+)\])?$/
const LOOP = /^\s*(?:let\s+)?([\w$]+)\s+of\s([\s\S]*?)(?:\bas\s+([\w$]+)\s*)?$/d
const VARIABLE = /^\s*(?:let\s+|(?=[\w$]+\s*=[^=]))([\w$]+)/d
/** In `index as i`, the first name is the directive's. */
const CONTEXT_ALIAS = /^\s*[\w$]+\s+as\s/
const NEXT_CLAUSE = /(?<=\S)\s+(?:let\s|trackBy\b)/g
const CLAUSE = /^\s*(?:(?!as\s)[\w$]+(?:\s*:|\s))?([\s\S]*?)(?:\bas\s+([\w$]+)\s*)?$/d
const FIRST_CLAUSE = /^([\s\S]*?)(?:\bas\s+([\w$]+)\s*)?$/d
const REFERENCE = /(\s#|\sref-)([A-Za-z_$][\w$]*)(?=[\s=/>])/g
const MAX_CLAUSE = 2000

/** Reads `@Component({…})`, `@Directive({…})` or `@Pipe({…})` on a class. */
export function angularDecorator(facts: FactsBuilder, type: Declared, decorator: SyntaxNode): void {
  const [applied] = decorator.children
  const kind = applied?.field("function")?.text ?? ""
  if (!/^(Component|Directive|Pipe)$/.test(kind) || !facts.source.includes("@angular/core")) return
  const nameIn = (name: string): Expr => member(self(type.index), name)
  const inside = ({ start, end }: SyntaxNode): Range => ({ start: start + 1, end: end - 1 })
  for (const entry of applied?.field("arguments")?.children[0]?.children ?? []) {
    const key = entry.field("key")?.text.replace(/["']/g, "")
    const value = entry.field("value")
    const text = stringValue(value)
    if (!value) continue
    if (key === "template" && text) readTemplate(facts, inside(value), nameIn)
    if (key === "templateUrl" && text)
      offer(facts, value, Key.owner(joinPath(folderOf(facts.path), text)), self(type.index))
    if (key === "name" && text && kind === "Pipe") offer(facts, value, Key.pipe(text), nameIn("transform"))
    if (key === "selector" && text) for (const each of keysOf(text)) offer(facts, value, each, declared(type.index))
    for (const binding of key === "host" ? value.children : []) {
      const code = binding.field("value")
      if (code && /^.[[(]/.test(binding.text) && stringValue(code)) readerFor(facts, nameIn).read(inside(code))
    }
  }
}

/** Only a selector of an element, an attribute or both is followed. */
function keysOf(selectors: string): Set<string> {
  const keys = selectors.split(",").flatMap((selector) => {
    const [, element, attribute] = SELECTOR.exec(selector.trim()) ?? []
    if (attribute) return Key.attribute(attribute, element)
    return element ? Key.element(element) : []
  })
  return new Set(keys)
}

function readerFor(facts: FactsBuilder, nameIn: (name: string) => Expr): ExpressionReader {
  const filter = (name: string): Expr => asking(Key.pipe(name))
  return new ExpressionReader(facts, { keywords: KEYWORDS, name: nameIn, filter, assigns: true, hasThis: true })
}

export function readTemplate(facts: FactsBuilder, range: Range, nameIn: (name: string) => Expr): ExpressionReader {
  const reader = readerFor(facts, nameIn)
  const source = facts.source.slice(0, range.end)
  // A reference such as `#box` is in scope before its element too.
  for (const { 1: mark = "", 2: name = "", index } of source.slice(range.start).matchAll(REFERENCE)) {
    const start = range.start + index + mark.length
    reader.bind({ start, end: start + name.length })
  }
  walkMarkup(source, range.start, {
    marks: MARKS,
    code: (mark) => code(reader, source, mark),
    element: (tag) => element(reader, tag),
    isRaw: ({ attributes }) => attributes.some(({ name }) => name === "ngNonBindable"),
    comment: (comment) => (range.start === 0 ? reader.comment(comment) : undefined),
  })
  return reader
}

function code(reader: ExpressionReader, source: string, mark: RegExpExecArray): number {
  const [text] = mark
  const start = endOf(mark)
  if (text === "{{") {
    const end = offsetOf("}}", source, start)
    reader.read({ start, end })
    return end + "}}".length
  }
  if (text.startsWith("@let")) {
    const end = nextOutsideBrackets(source, start, ";")
    const [name, value] = groupsIn(source, { start, end }, /^\s*([\w$]+)\s*=([\s\S]*)$/d)
    reader.bind(name, reader.read(value))
    return end
  }
  if (text === "}") reader.leave()
  else reader.enter()
  const subject = text === "{" ? matchFrom(ICU_SUBJECT, source, start) : null
  if (subject) reader.read({ start, end: endOf(subject) })
  if (!text.endsWith("(")) return start
  const header = insideBracket(source, start - 1)
  const parts = split(source, header, ";")
  const isWhen = (part: Range): boolean => /\bwhen\s/.test(source.slice(part.start, part.end))
  if (!text.startsWith("@defer")) clauses(reader, header)
  else for (const part of parts.filter(isWhen)) reader.read(groupsIn(source, part, /\bwhen\s([\s\S]*)/d)[0])
  return offsetOf("{", source, header.end) + 1
}

/** The header of a block, or the value of `*directive`: `let item of items; trackBy: byId, index as i`. */
function clauses(reader: ExpressionReader, header: Range): void {
  const { source } = reader.facts
  const parts = clausesIn(source, header)
  let subject: Expr | undefined
  for (const part of parts) {
    const text = source.slice(part.start, part.end)
    const isFirst = part === parts[0]
    const [item, items, list] = text.length > MAX_CLAUSE ? [] : groupsIn(source, part, LOOP)
    const [variable] = isFirst && !/^\s*let\s/.test(text) ? [] : groupsIn(source, part, VARIABLE)
    if (item) {
      const value = reader.read(items)
      reader.bind(item, elementOf(value))
      reader.bind(list, value)
    } else if (variable) reader.bind(variable)
    else if (text.length > MAX_CLAUSE) reader.read(part)
    else {
      const [expression, alias] = groupsIn(source, part, isFirst ? FIRST_CLAUSE : CLAUSE)
      const value = CONTEXT_ALIAS.test(text) && !isFirst ? UNKNOWN : reader.read(expression)
      if (isFirst) subject = value
      reader.bind(alias, /^\s*as\s/.test(text) ? subject : value)
    }
  }
}

/** A clause ends at a semicolon or a comma, or else where the next one plainly starts. */
function clausesIn(source: string, header: Range): Range[] {
  const parts = split(source, header, ";").flatMap((part) => split(source, part, ","))
  return parts.flatMap(({ start, end }) => {
    const cuts = Array.from(source.slice(start, end).matchAll(NEXT_CLAUSE), ({ index }) => start + index)
    return [start, ...cuts].map((from, at) => ({ start: from, end: cuts[at] ?? end }))
  })
}

function element(reader: ExpressionReader, tag: Tag): (closing?: Range) => void {
  const isCustom =
    /^(?!ng-)[a-z][\w-]*$/.test(tag.name) &&
    !NATIVE_ELEMENTS.has(tag.name) &&
    !/^fe[A-Z]|Gradient$|Path$|Object$/.test(tag.name)
  const component = isCustom ? asking(Key.element(tag.name)) : undefined
  const isStructural = ({ name }: Attribute): boolean => name.startsWith("*") || name.startsWith("let-")
  const opensScope = tag.attributes.some(isStructural)
  if (opensScope) reader.enter()
  for (const { name, start, end, value } of tag.attributes.filter(isStructural)) {
    if (name.startsWith("let-")) reader.bind({ start: start + "let-".length, end })
    else if (value) clauses(reader, value)
  }
  if (component) reader.occur(tag, "type", component)
  for (const attribute of tag.attributes) attributeOf(reader, attribute, tag.name, component)
  return (closing) => {
    if (opensScope) reader.leave()
    if (component && closing) reader.occur(closing, "type", component)
  }
}

function attributeOf(
  reader: ExpressionReader,
  attribute: Attribute,
  element: string,
  component: Expr | undefined,
): void {
  const { source } = reader.facts
  const { value } = attribute
  const bound = groupsIn(source, attribute, BINDING).find(Boolean)
  const at = bound ?? attribute
  const name = source.slice(at.start, at.end)
  const isStructural = attribute.name.startsWith("*")
  const isPlain = PLAIN_ATTRIBUTES.has(name)
  if (!isPlain && /^(?!ng[A-Z]|data-|aria-|let-|ref-|i18n)[a-z][\w-]*$/.test(name)) {
    const onElement = asking(Key.attribute(name, element))
    // Most selectors have a prefix, which tells them from the attributes of HTML.
    const flags = /[A-Z-]/.test(name) ? 0 : OccurrenceFlag.tentative
    reader.occur(at, "type", ifDeclared(onElement, onElement, asking(Key.attribute(name))), flags)
  }
  if (component && !isStructural && /^\w+$/.test(name) && (bound || !isPlain)) {
    const role = attribute.name.startsWith("(") ? "read" : "write"
    reader.occur(at, role, member(instance(component), name), bound ? 0 : OccurrenceFlag.tentative)
  }
  if (component && !value && name.startsWith("#"))
    reader.bind({ start: at.start + 1, end: at.end }, instance(component))
  if (!value || isStructural) return
  if (bound) reader.read(value)
  for (const { 1: inner = "", index } of bound
    ? []
    : source.slice(value.start, value.end).matchAll(/\{\{([\s\S]*?)(?:\}\}|$)/g)) {
    const start = value.start + index + "{{".length
    reader.read({ start, end: start + inner.length })
  }
}
