// Hides the valid Python that the grammar rejects.
import { blank } from "../../syntax/blank"

const STARRED_INDEX = /(?<=[\w\])]\[)\*/g
const TYPE_PARAMETERS = /(?<=\b(?:def|class|type) \w+)\[(?:[^[\]]|\[(?:[^[\]]|\[[^[\]]*\])*\])*\]/g
const DEFAULT = /=(?:[^[\],]|\[(?:[^[\]]|\[[^[\]]*\])*\])+/g
const LAZY_IMPORT = /\blazy (import|from) /g
const STRING_COMMENT_OR_BRACKET =
  /('''|""")(?:\\[\s\S]|[^\\])*?\1|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'|#.*\n?|[()[\]{}]|\\\n|\n[ \t]/g

export function hideNewSyntax(code: string): string {
  return continueLines(code)
    .replace(STARRED_INDEX, " ")
    .replace(TYPE_PARAMETERS, (list) => list.replace(DEFAULT, blank))
    .replace(LAZY_IMPORT, (whole, keyword: string) => keyword.padEnd(whole.length))
}

/** Inside brackets, the grammar may take less indentation for the end of a block. A backslash takes the first space. */
function continueLines(code: string): string {
  let depth = 0
  return code.replace(STRING_COMMENT_OR_BRACKET, (token) => {
    if ("([{".includes(token)) depth++
    else if (")]}".includes(token)) depth = Math.max(0, depth - 1)
    return depth > 0 && token.startsWith("\n") ? "\\\n" : token
  })
}
