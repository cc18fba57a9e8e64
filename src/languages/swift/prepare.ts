import { blank } from "../../syntax/blank"

/** What the grammar does not know, and what resolution can do without. */
const IGNORED = new RegExp(
  [
    /^[ \t]*#(?:if|elseif|else|endif|warning|error)\b.*/, // every branch is kept
    /\b(?:public|package|internal|fileprivate|private)(?= +import\b)/,
    /\b(?:sending|consuming|borrowing|isolated|__owned|__shared)(?= +(?!in\b|else\b|as\b|is\b)[\w@([])/,
    /\b(?:copy|consume|unsafe)(?= +(?!in\b|else\b|as\b|is\b)[a-z]\w*(?:[,.)\n]| \{))/,
    /\bnonisolated\((?:unsafe|nonsending)\)/,
    /\((?<=\bthrows\()[\w. ]+\)/,
    /~(?<=[ [(]~)(?=\w)/,
    /@(?:_\w+|retroactive|unchecked|preconcurrency|isolated|inline)\b(?:\([\w :]*\))?/,
    /\((?<=\w\()(?:\w+:)+\)/, // the labels in `#selector(tap(_:))`
    /#(?:selector|keyPath)(?=\()/,
    /,(?<=associatedtype [^\n]{1,80})[^\n]*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
)
const RAW_STRING = /#"(?!"").*?"#/g
const AVAILABILITY = /#(?:un)?available\([^)\n]*\)/g
/** `#line`, `#expect` and their like, which then read as plain names. */
const MACRO_SIGN = /#(?=[a-zA-Z])(?<!["\\]#)/g
const SPACED_NAME = /`(?<=func `)[^`\n]*[^\w`\n][^`\n]*`/g

export function hideNewSyntax(source: string): string {
  return source
    .replace(RAW_STRING, (text) => `"${" ".repeat(text.length - 2)}"`)
    .replace(AVAILABILITY, (text) => "true".padEnd(text.length))
    .replace(IGNORED, (text) => " ".repeat(text.length))
    .replace(MACRO_SIGN, "_")
    .replace(SPACED_NAME, (text) => text.replace(/[^\w`]/g, "_"))
}

/** After the `=` of a condition, the grammar takes the body for a trailing closure of what is awaited. */
const AWAITED_BINDING = /(?<== )(?:try[?!]? )?await(?= )/g
const DISCARD = /\bdiscard(?= self\b)/g
const EMPTY_TUPLE = /(?<=[(,:] ?)\(\)(?=\))/g

export function repair(code: string): string {
  return code.replace(AWAITED_BINDING, blank).replace(DISCARD, blank).replace(EMPTY_TUPLE, "0 ")
}
