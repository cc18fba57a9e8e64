const COMMENT_LINE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(?![[\w])|-- )/

/** Whether a line holds only a comment, as far as its start tells in most languages. */
export function isCommentLine(line: string): boolean {
  return COMMENT_LINE.test(line)
}
