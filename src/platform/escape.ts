// Text from a repository must stay text. A terminal obeys an escape character, and a line break in a file's name would
// start a line that looks like ours. Such characters are shown as `\u001b`, which in a JSON string means the same.

/** Control characters and Unicode's line separators, but not tabs and line feeds. */
const CONTROLS = /[^\P{Cc}\t\n]|[\u2028\u2029]/gu
const CONTROLS_AND_LINE_BREAKS = /[^\P{Cc}\t]|[\u2028\u2029]/gu
/** Every name in an answer is looked at, and this is several times quicker to rule out. */
const NOT_PLAIN_ASCII = /[^ -~]/

export function withoutControls(text: string): string {
  return text.replace(CONTROLS, escaped)
}

export function onOneLine(text: string): string {
  return NOT_PLAIN_ASCII.test(text) ? text.replace(CONTROLS_AND_LINE_BREAKS, escaped) : text
}

function escaped(character: string): string {
  return character === "\n" ? "\\n" : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
}
