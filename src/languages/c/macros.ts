import { member, UNKNOWN } from "../../ir/expr"
import { SyntaxNode } from "../../syntax/node"
import type { FactsBuilder } from "../legacy-builder"
import { type Directive, readDirective } from "./directives"
import { definedIn, isSourceFile } from "./spaces"
import { CPP_WORDS } from "./words"

const COMMENT_STRING_OR_DIRECTIVE = /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"(?:[^"\\\n]|\\[\s\S])*"|'\\?"'|#/g
const INCLUDE = /^\s*("[^"\n]+"|<[^>\n]+>)/
const DEFINE = /^([ \t]+)([\p{L}_$][\p{L}\p{N}_$]*)(?:\(([^)]*)\))?/u
const BODY_TOKEN =
  /\/\*[\s\S]*?\*\/|\/\/.*|"(?:[^"\\\n]|\\[\s\S])*"|'(?:\\.|[^'])'|(?:(?:\.|->|#|::)\s*)?\w+(?:::\w+)*[ \t]*\(?|[(),]/g

interface OpenCall {
  name: string | undefined
  at: number
  count: number
}

/** Reads `#include` and `#define` from the text itself, since the grammar never sees a directive. */
export class DirectiveReader {
  private line = 1
  private counted = 0

  constructor(private readonly facts: FactsBuilder) {}

  read(): void {
    const { source } = this.facts
    const pattern = new RegExp(COMMENT_STRING_OR_DIRECTIVE)
    let comment: RegExpExecArray | undefined
    let guard = ""
    for (let found = pattern.exec(source); found; found = pattern.exec(source)) {
      if (found[0] !== "#") {
        comment = found[0].startsWith("/") ? found : undefined
        continue
      }
      const directive = readDirective(source, found.index)
      const rest = source.slice(directive.rest, directive.end)
      if (directive.name === "define" && rest.trim() !== guard) this.define(directive, rest, comment)
      else if (directive.name.startsWith("include") || directive.name === "import") this.include(directive, rest)
      guard = directive.name === "ifndef" ? rest.trim() : ""
      comment = undefined
      pattern.lastIndex = directive.end
    }
  }

  private include({ start, end }: Directive, rest: string): void {
    const specifier = INCLUDE.exec(rest)?.[1]
    if (!specifier) return
    this.facts.spaces.push(specifier)
    this.facts.import(this.span(start, end), this.facts.module(specifier))
  }

  private define(directive: Directive, rest: string, comment: RegExpExecArray | undefined): void {
    const { facts } = this
    const [head, gap, name, parameters] = DEFINE.exec(rest) ?? []
    if (!head || !gap || !name) return
    const body = rest.slice(head.length)
    const alias = parameters === undefined ? /^\s*(\w+)\s*(?:\/[/*]|$)/.exec(body)?.[1] : undefined
    if (alias === name) return // it only tells `#ifdef` that a function exists
    const comments = comment ? [this.span(comment.index, comment.index + comment[0].length)] : []
    const node = Object.assign(this.span(directive.start, directive.end), { comments })
    const nameStart = directive.rest + gap.length
    const decl = facts.declare(
      node,
      this.span(nameStart, nameStart + name.length),
      parameters === undefined ? "constant" : "macro",
      {
        space: isSourceFile(facts.path) ? undefined : definedIn(""),
        type: alias && !/^\d/.test(alias) ? facts.lookup(alias) : undefined,
      },
    )
    decl.signature = decl.signature.replace(/\s*\\$/, "")
    const hidden = new Set([name, ...(parameters?.match(/\w+/g) ?? [])])
    if (body.includes("(")) facts.within(decl, () => this.calls(body, directive.rest + head.length, hidden))
  }

  /** Records the calls by plain name that a macro's body makes. */
  private calls(body: string, offset: number, hidden: Set<string>): void {
    const open: OpenCall[] = []
    for (const { 0: token, index } of body.matchAll(BODY_TOKEN)) {
      const inner = open.at(-1)
      if (token === ")") this.call(open.pop())
      else if (inner) inner.count = token === "," ? inner.count + 1 : inner.count || 1
      if (!token.endsWith("(") || token.startsWith("/")) continue
      const name = /^([A-Za-z_][\w:]*)/.exec(token)?.[1]
      const isCall = name !== undefined && !hidden.has(name) && !CPP_WORDS.has(name) && name !== "defined"
      open.push({ name: isCall ? name : undefined, at: offset + index + token.length - 1, count: 0 })
    }
  }

  private call(call: OpenCall | undefined): void {
    if (!call?.name) return
    const [first, ...rest] = call.name.split("::")
    const callee = rest.reduce(member, this.facts.lookup(first!))
    this.facts.call(this.span(call.at, call.at), callee, new Array(call.count).fill(UNKNOWN))
  }

  private span(start: number, end: number): SyntaxNode {
    return new SyntaxNode(
      "directive",
      "",
      undefined,
      this.facts.source,
      start,
      end,
      this.lineAt(start),
      this.lineAt(end),
    )
  }

  /** Offsets come nearly in order, so it counts on from the last one. */
  private lineAt(offset: number): number {
    const { source } = this.facts
    for (; this.counted < offset; this.counted++) if (source.charCodeAt(this.counted) === 10) this.line++
    while (this.counted > offset) if (source.charCodeAt(--this.counted) === 10) this.line--
    return this.line
  }
}
