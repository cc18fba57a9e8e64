/** What the grammar does not know, and what resolution can do without. */
const IGNORED = new RegExp(
  [
    /^[ \t]*#(?:if|elseif|else|endif|warning|error)\b.*/, // every branch is kept
    /\b(?:public|package|internal|fileprivate|private)(?= +import\b)/,
    /(?<=[:>] +)(?:sending|consuming|borrowing|isolated|__owned|__shared)(?= +[\w@([])/,
    /\b(?:consuming|borrowing)(?= +(?:func|get|public|internal)\b)/,
    /(?<=[(:,=] *)(?:copy|consume|unsafe)(?= +[a-z]\w*[,.)\n])/,
    /(?<=\bnonisolated)\((?:unsafe|nonsending)\)/,
    /(?<=\bthrows)\([\w. ]+\)/,
    /(?<=[ [(])~(?=\w)/,
    /@(?:_\w+|retroactive|unchecked|preconcurrency|isolated)\b(?:\([\w ]*\))?/,
    /(?<=#file)ID\b/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
)
const RAW_STRING = /#"(?!"").*?"#/g

export function hideNewSyntax(source: string): string {
  return source
    .replace(RAW_STRING, (text) => `"${" ".repeat(text.length - 2)}"`)
    .replace(IGNORED, (text) => " ".repeat(text.length))
}
