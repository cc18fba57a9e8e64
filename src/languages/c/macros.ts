// `#include` and `#define` are read from the text itself, since the grammar never sees a directive.
import { builtin, member, UNKNOWN } from "../../ir/expr"
import { namedCallee, recordCall } from "../../lower/calls"
import type { Lowering } from "../../lower/lowering"
import { SyntaxNode } from "../../syntax/node"
import { type Directive, readDirective } from "./directives"
import { definedIn, isSourceFile, templateOfMacro } from "./spaces"
import { CPP_WORDS } from "./words"

const COMMENT_STRING_OR_DIRECTIVE = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\[\s\S])*"|'\\?"'|#/g
const INCLUDE = /^\s*("[^"\n]+"|<[^>\n]+>)/
const DEFINE = /^([ \t]+)([\p{L}_$][\p{L}\p{N}_$]*)(?:\(([^)]*)\))?/u
const BODY_TOKEN =
  /\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\[\s\S])*"|'(?:\\.|[^'])'|(?:(?:\.|->|#|::)\s*)?\w+(?:::\w+)*[ \t]*\(?|[(),]/g

/** A body that starts with two words, a label or a template's name, or that passes its parameters to more macros. */
const MAY_DECLARE =
  /^[\s\\]*(?!(?:do|if|for|while|switch|return|case|goto|sizeof|new|throw)\b)(?:[\w:#]+(?:[\s\\*&]+\w|<|:)|[A-Z][A-Z\d_]+\(.*\)[\s\\;]+\w)/
const MAX_TEMPLATE = 4000

/** A bracket in a macro's body that is not closed yet. */
interface OpenCall {
  /** The callee, if the bracket follows one. */
  path: string | undefined
  start: number
  argumentCount: number
}

export function readDirectives(cx: Lowering): Directive[] {
  const directives: Directive[] = []
  const { source } = cx.facts
  const pattern = new RegExp(COMMENT_STRING_OR_DIRECTIVE)
  let comment: RegExpExecArray | undefined
  let guard = ""
  for (let found = pattern.exec(source); found; found = pattern.exec(source)) {
    if (found[0] !== "#") {
      comment = found[0].startsWith("/") ? found : undefined
      continue
    }
    const directive = readDirective(source, found.index)
    directives.push(directive)
    const rest = source.slice(directive.rest, directive.end)
    if (directive.name === "define" && rest.trim() !== guard) define(cx, directive, rest, comment)
    else if (directive.name.startsWith("include") || directive.name === "import") include(cx, directive, rest)
    guard = directive.name === "ifndef" ? rest.trim() : ""
    comment = undefined
    pattern.lastIndex = directive.end
  }
  return directives
}

function include(cx: Lowering, { start, end }: Directive, rest: string): void {
  const specifier = INCLUDE.exec(rest)?.[1]
  if (!specifier) return
  cx.facts.spaces.push(specifier)
  cx.facts.import(spanOf(cx, start, end - start), cx.module(specifier))
  cx.facts.markSpan("string", end - rest.trimStart().length, end - rest.trimStart().length + specifier.length)
}

function define(cx: Lowering, directive: Directive, rest: string, comment: RegExpExecArray | undefined): void {
  const [head, gap, name, parameters] = DEFINE.exec(rest) ?? []
  if (!head || !gap || !name) return
  const body = rest.slice(head.length)
  const bodyStart = directive.rest + head.length
  const alias = parameters === undefined ? /^\s*([A-Za-z_]\w*)\s*(?:\/[/*]|$)/.exec(body)?.[1] : undefined
  if (alias === name) return // it only tells `#ifdef` that a function exists
  const node = spanOf(cx, directive.start, directive.end - directive.start)
  if (comment) node.comments = [spanOf(cx, comment.index, comment[0].length)]
  const at = spanOf(cx, directive.rest + gap.length, name.length)
  const space = isSourceFile(cx.facts.path) ? undefined : definedIn("")
  const decl = cx.facts.declare(node, at, parameters === undefined ? "constant" : "macro", { space })
  decl.signature = decl.signature.replace(/\s*\\$/, "")
  if (parameters !== undefined && body.length <= MAX_TEMPLATE && MAY_DECLARE.test(body)) {
    cx.alias(templateOfMacro(name), builtin(`(${parameters})${body.replace(/(?:\\?\s)+/g, " ")}`))
  }
  cx.attributeTo(decl, () => {
    if (alias) decl.type = cx.mention(spanOf(cx, bodyStart + body.indexOf(alias), alias.length), cx.lookup(alias))
    else if (body.includes("(")) readCalls(cx, body, bodyStart, new Set([name, ...(parameters?.match(/\w+/g) ?? [])]))
  })
}

/** Records the calls by plain name that a macro's body makes. */
function readCalls(cx: Lowering, body: string, offset: number, hidden: Set<string>): void {
  const open: OpenCall[] = []
  for (const { 0: token, index } of body.matchAll(BODY_TOKEN)) {
    const inner = open.at(-1)
    if (token === ")") addCall(cx, open.pop())
    else if (inner) inner.argumentCount = token === "," ? inner.argumentCount + 1 : inner.argumentCount || 1
    if (!token.endsWith("(") || token.startsWith("/")) continue
    const path = /^([A-Za-z_][\w:]*)/.exec(token)?.[1]
    const isCall = path !== undefined && !hidden.has(path) && !CPP_WORDS.has(path) && path !== "defined"
    open.push({ path: isCall ? path : undefined, start: offset + index, argumentCount: 0 })
  }
}

function addCall(cx: Lowering, open: OpenCall | undefined): void {
  const [first, ...rest] = open?.path?.split("::") ?? []
  if (!open?.path || !first) return
  const { length } = rest.at(-1) ?? first
  const at = spanOf(cx, open.start + open.path.length - length, length)
  const callee = namedCallee(cx, at, rest.reduce(member, cx.lookup(first)), rest.length > 0)
  recordCall(cx, callee, { k: "call", of: callee.value, items: new Array(open.argumentCount).fill(UNKNOWN) }, [])
}

export function spanOf({ facts: { source, lines } }: Lowering, start: number, length: number): SyntaxNode {
  const end = start + length
  return new SyntaxNode("directive", "", undefined, source, start, end, lines.lineOf(start), lines.lineOf(end))
}
