import {
  createScanner,
  findNodeAtLocation,
  type Node,
  type ParseError,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser"
import { type Format, isObject, lineEnd, nested, splice } from "./format"

const LENIENT = { allowTrailingComma: true, allowEmptyContent: true }

/** JSON with comments. jsonc-parser's own `modify` reformats neighbours and drops their comments, so only its tree is used. */
export const json: Format = {
  parse(text) {
    const errors: ParseError[] = []
    const config: unknown = parse(text, errors, LENIENT)
    const [error] = errors
    if (error) {
      throw new Error(`${printParseErrorCode(error.error)} on line ${text.slice(0, error.offset).split("\n").length}`)
    }
    if (config !== undefined && !isObject(config)) throw new Error("it is not a JSON object")
    return config ?? {}
  },

  set(text, path, value) {
    const root = parseTree(text, [], LENIENT)
    const eol = lineEnd(text)
    if (!root) return `${text}${/[^\n]$/.test(text) ? eol : ""}${render(text, nested(path, value), "")}${eol}`
    let node = root
    for (const [depth, key] of path.entries()) {
      const child = findNodeAtLocation(node, [key])
      if (!child) return append(text, node, key, nested(path.slice(depth + 1), value))
      node = child
    }
    return splice(text, node.offset, endOf(node), render(text, value, indentAt(text, node.offset)))
  },

  remove(text, path) {
    const root = parseTree(text, [], LENIENT)
    const value = root && findNodeAtLocation(root, path)
    const member = value?.parent?.type === "property" ? value.parent : value
    const container = member?.parent
    if (!member || !container) return text
    const previous = container.children?.findLast((sibling) => sibling.offset < member.offset)
    const following = commaAfter(text, member)
    const rest = following === undefined ? text : splice(text, following, following + 1)
    const [before, after] = [rest.slice(0, member.offset), rest.slice(endOf(member))]
    // The line break before it may be what ends a comment, so it goes only if another follows.
    const kept = /^[ \t]*\r?\n/.test(after) ? before.trimEnd() : before
    if (kept.trimEnd().length === container.offset + 1 && /^\s*[\]}]/.test(after))
      return kept.trimEnd() + after.trimStart()
    const preceding = following === undefined && previous ? commaAfter(text, previous) : undefined
    return preceding === undefined ? kept + after : splice(kept + after, preceding, preceding + 1)
  },
}

function append(text: string, container: Node, key: string | number, value: unknown): string {
  const wanted = typeof key === "number" ? "array" : "object"
  if (container.type !== wanted) throw new Error(`the place for ${key} is not an ${wanted}`)
  const eol = lineEnd(text)
  const outer = indentAt(text, container.offset)
  const last = container.children?.at(-1)
  const isBelow = last !== undefined && text.slice(container.offset, last.offset).includes("\n")
  const indent = isBelow ? indentAt(text, last.offset) : outer + indentUnit(text)
  const hasTrailingComma = last !== undefined && commaAfter(text, last) !== undefined
  const label = typeof key === "number" ? "" : `${JSON.stringify(key)}: `
  const closer = endOf(container) - 1
  const at = text.slice(0, closer).trimEnd().length
  const closing = text.slice(at, closer).includes("\n") ? text.slice(at, closer) : eol + outer
  const member = `${eol}${indent}${label}${render(text, value, indent)}${hasTrailingComma ? "," : ""}`
  const grown = splice(text, at, closer, member + closing)
  return last && !hasTrailingComma ? splice(grown, endOf(last), endOf(last), ",") : grown
}

function render(text: string, value: unknown, indent: string): string {
  return JSON.stringify(value, null, indentUnit(text)).replaceAll("\n", lineEnd(text) + indent)
}

function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true)
  scanner.setPosition(endOf(node))
  scanner.scan()
  return text[scanner.getTokenOffset()] === "," ? scanner.getTokenOffset() : undefined
}

function indentAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, offset)
  return line.slice(0, line.search(/[^ \t]|$/))
}

function indentUnit(text: string): string {
  return text.match(/^[ \t]+(?=")/m)?.[0] ?? "  "
}

function endOf(node: Node): number {
  return node.offset + node.length
}
