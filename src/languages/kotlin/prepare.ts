import type { Argument } from "../../lower/meaning"
import { blank } from "../../syntax/blank"
import { SyntaxNode } from "../../syntax/node"

/** A primary constructor that starts on a line after its class's name. */
const DETACHED_CONSTRUCTOR =
  /(\bclass \w+(?:<[^{}()]{1,300}?>)?)\r?\n(?:[ \t]*@[^\n]*\n){0,6}[ \t]*(?:@?\w+ ){0,4}constructor\(/g
/** At the top level, the grammar may take an annotation with arguments for an expression. */
const ANNOTATION_ARGUMENTS = /^((?:@[\w.]+ +){0,8}@[\w.]+)(\((?:[^()\n]|\([^()\n]*\))*\))/gm
const HIDDEN_VALUE = /("[^"]*")|([\w.]+\.\w+)|\b([A-Z]\w*)/g
const HIDDEN_ARGUMENT = new RegExp(`(?:(\\w+) ?= ?)?(\\[(?:"[^"]*"|[^\\]"])*\\]|${HIDDEN_VALUE.source})`, "g")
const MAX_HIDDEN = 300
/** Without a body, `annotation class A` reads as an infix call. */
const ANNOTATION_CLASS = /\bannotation class\b/g
/** The grammar wants a member to end before its class's brace does. */
const ONE_LINE_BODY = /(\{ +(?:\w+ +){0,4}(?:fun|val|var) [^\n]{1,400}) \}/g
/** A keyword only in Kotlin for JavaScript, and a common name elsewhere. */
const DYNAMIC = /\bdynamic\b(?<!\.dynamic)/g

/** Rewrites the valid Kotlin that the grammar misreads. */
export function avoidMisreadings(source: string): string {
  return source
    .replace(DETACHED_CONSTRUCTOR, pullUpParenthesis)
    .replace(ANNOTATION_ARGUMENTS, (_, name: string, list: string) => name + " ".repeat(list.length))
    .replace(ANNOTATION_CLASS, (text) => "class".padEnd(text.length))
    .replace(ONE_LINE_BODY, "$1;}")
    .replace(DYNAMIC, "dynamiC")
}

/** The first line break and the parenthesis change places, so the parameters keep their lines. */
function pullUpParenthesis(whole: string, header: string): string {
  const between = whole.slice(header.length).replace(/[^\n]/g, " ").replace("\n", " ")
  return `${header}(${between.slice(1, -1)}\n`
}

/** `is Cat if cat.purrs ->` reads as two conditions. */
const GUARD = /^([ \t]*(?!else\b)[^\s=>][^\n=>]{0,200}? )if(?= [^\n]*->)/gm
const ELSE_GUARD = /^[ \t]*else if(?= [^\n{]*->)/gm
const CONTEXT_PARAMETERS = /^[ \t]*context\([^()\n]*\)/gm
/** In `$$"${a}"`, one dollar is plain text. */
const PLAIN_DOLLARS = /(?<=\$\$"[^"\n]{0,200})(?<!\$)\$(?!\$)/g
const EXTRA_DOLLARS = /\$\$+(?=")/g
const COMMA_AFTER_LAST_TYPE = /,(?=\s*>)/g

/** Hides the newer Kotlin that the grammar rejects. */
export function hideNewSyntax(code: string): string {
  return code
    .replace(GUARD, "$1, ")
    .replace(ELSE_GUARD, blank)
    .replace(CONTEXT_PARAMETERS, blank)
    .replace(PLAIN_DOLLARS, " ")
    .replace(EXTRA_DOLLARS, blank)
    .replace(COMMA_AFTER_LAST_TYPE, " ")
}

/** The strings and names among the arguments that were blanked after an annotation. */
export function hiddenArguments(source: string, annotation: SyntaxNode): Argument[] {
  const { end, endLine } = annotation
  const list = /^\(.*\)/.exec(source.slice(end, end + MAX_HIDDEN))?.[0] ?? ""
  const nodeAt = (type: string, from: number, text: string): SyntaxNode =>
    new SyntaxNode(type, "", undefined, source, end + from, end + from + text.length, endLine, endLine)
  return Array.from(list.matchAll(HIDDEN_ARGUMENT), ({ 0: whole, 1: label, 2: value = "", index }) => {
    const start = index + whole.length - value.length
    const items = Array.from(value.matchAll(HIDDEN_VALUE), (item) => nodeAt(typeOf(item), start + item.index, item[0]))
    const collection = value.startsWith("[") ? nodeAt("collection_literal", start, value) : undefined
    if (collection) collection.children = items
    return { label: label ? nodeAt("identifier", index, label) : undefined, value: collection ?? items[0] }
  })
}

function typeOf([, string, path]: RegExpExecArray): string {
  if (string) return "string_literal"
  return path ? "path" : "identifier"
}
