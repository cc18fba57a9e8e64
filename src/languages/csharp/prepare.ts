import { Overlay } from "../../syntax/overlay"
import { Branches, type Position } from "../c/branches"

const HAS_CONDITIONAL = /^[ \t]*#[ \t]*if\b/m
const TOKEN =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|("{3,})[\s\S]*?(?:\1|$)|@\$?"(?:[^"]|"")*"?|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|#[ \t]*(\w+).*|\w+|\S/g

/** Removes directives and joins the branches of `#if`, so that the declarations in all of them are found. */
export function joinBranches(source: string): string {
  if (!HAS_CONDITIONAL.test(source)) return source
  const overlay = new Overlay(source)
  const branches = new Branches(overlay)
  const position: Position = { braces: 0, parens: 0, last: "" }
  for (const { 0: token, 2: directive, index } of source.matchAll(TOKEN)) {
    if (directive || branches.skipping) overlay.blank(index, index + token.length)
    if (directive) for (const written of branches.directive(directive, index, position)) advance(position, written)
    // An attribute, like a semicolon, may be followed by any declaration.
    else if (!branches.skipping && !/^\/[/*]/.test(token)) advance(position, token === "]" ? ";" : token)
  }
  return overlay.toString()
}

function advance(position: Position, token: string): void {
  position.braces += Number(token === "{") - Number(token === "}")
  position.parens += Number(token === "(") - Number(token === ")")
  position.last = token
}
