import { blank } from "./blank"

/** Shorter errors in a file whose brackets all close are local, and hide nothing. */
const LARGE_ERROR = 60
/** In lines. Blanking more loses too much, so it is tried last. */
const LONG_BLOCK = 80
const LONG_STRING = /"""[\s\S]*?"""/
const LONG_STRING_IN_ONE_DECLARATION = /"""(?:(?!\n[ \t]*(?:async |def |class |@))[\s\S])*?"""/
const HEREDOC = /\n(?<=<<[-~<]['"]?([A-Z_]{2,40})\b.{0,80}\n)[\s\S]{0,20000}?^[ \t]*\1\b/
const COMMENT_OR_STRING =
  /\/\*[\s\S]*?\*\/|'{3}[\s\S]*?'{3}|`[^`]*`|(?<!\\)"(?:\\[\s\S]|[^"\\\n])*"|(?<![\w&<\\])'(?:\\.|[^'\\\n])*'|(?:\/\/|(?<=^|\s)(?:#|--\s|%%)).*/
/** A line that carries on the block above it, though it is indented no further. */
const CONTINUATION =
  /^(?:[)\]{}]|(?:end|else|elsif|elseif|elif|rescue|ensure|when|where|catch|except|finally|fi|done|esac)\b)/
/** Its indentation says nothing about nesting. */
const ACCESS_LABEL = /^(?:private|protected|public):?$/
const NEEDS_END =
  /^(?:(?:local|private|protected|mutable)\s+)?(?:function|def\w*|class|module|struct|if|unless|for|while|case|begin)\b|\bdo(?:\s*\|.*\|)?$/

/** What came of parsing `source`. */
export interface Reading {
  source: string
  /** The source as the language prepared it. */
  code: string
  /** Its declarations outside functions, by which one reading is judged against another. */
  landmarks(): Landmark[]
  errorLines: number[]
  errorLength: number
}

export interface Landmark {
  name: string
  line: number
  endLine: number
  isFunction: boolean
  /** The line of the declaration around it, and whether that one indents what it holds. */
  parent?: { line: number; indents: boolean }
}

/** A line and those that are indented under it. */
export interface Block {
  start: number
  end: number
  line: number
  endLine: number
  parent: Block | undefined
  indent: number
  /** How many more brackets it opens than it closes. */
  unclosed: number
  /** How many of those the blocks inside it account for. */
  inherited: number
  lacksEnd: boolean
  openQuote: boolean
}

/** The blocks that may be the cause of a file's syntax errors, likeliest first. None, if the errors look harmless. */
export function suspectBlocks(reading: Reading): Block[] {
  const { code, errorLines, errorLength } = reading
  const blocks = blocksOf(code)
  const unbalanced = blocks.reduce((sum, block) => sum + (block.parent ? 0 : block.unclosed), 0) > 0
  const sound = soundLines(reading, blocks)
  const broken = blocks.filter(
    (block) =>
      !sound[block.line] &&
      ((block.lacksEnd && block.endLine > block.line) || block.openQuote || (unbalanced && leavesOpen(block))),
  )
  // A namespace whose content is not indented looks like an unclosed line, and an odd quote is often a character.
  const doubt = ({ line, endLine, parent, lacksEnd, unclosed }: Block): number =>
    Number(line === endLine && !parent) * 4 +
    Number(endLine - line > LONG_BLOCK) * 2 +
    Number(!lacksEnd && unclosed <= 0)
  broken.sort((one, other) => doubt(one) - doubt(other))
  const line = errorLength > LARGE_ERROR ? (errorLines[0] ?? 0) : 0
  const atError = blocks.findLast((block) => block.line <= line && block.endLine >= line)
  const [first, second, ...rest] = broken
  return [...new Set([first, first?.parent, second, atError, ...rest, atError?.parent])].filter(
    (block) => block !== undefined,
  )
}

/** Whether it has a bracket of its own that not even the block around it closes. */
function leavesOpen({ unclosed, inherited, parent }: Block): boolean {
  return unclosed > inherited && (!parent || parent.unclosed > 0)
}

/** Marks the lines of each function that has no error and ends where its indentation says. */
function soundLines({ landmarks, errorLines }: Reading, blocks: Block[]): boolean[] {
  const ends = new Map(blocks.map(({ line, endLine }) => [line, endLine]))
  const errors = new Set(errorLines)
  const sound: boolean[] = []
  for (const { isFunction, line, endLine } of landmarks()) {
    if (!isFunction || ends.get(line) !== endLine) continue
    const lines = Array.from({ length: endLine - line + 1 }, (_, at) => line + at)
    if (!lines.some((at) => errors.has(at))) for (const at of lines) sound[at] = true
  }
  return sound
}

/** Without comments and strings. If a long string is left open, each is taken to end before a declaration. */
function bareCode(code: string): string {
  const isOpen = code.split('"""').length % 2 === 0
  const longString = isOpen ? LONG_STRING_IN_ONE_DECLARATION : LONG_STRING
  return code.replace(new RegExp(`${HEREDOC.source}|${longString.source}|${COMMENT_OR_STRING.source}`, "gm"), blank)
}

function blocksOf(code: string): Block[] {
  const bare = bareCode(code)
  const usesEnd = /^[ \t]*end$/m.test(bare)
  const blocks: Block[] = []
  let open: Block | undefined
  const closeBlock = (block: Block): Block | undefined => {
    const { parent, unclosed, end, endLine } = block
    if (parent)
      Object.assign(parent, {
        end,
        endLine,
        unclosed: parent.unclosed + unclosed,
        inherited: parent.inherited + Math.max(0, unclosed),
      })
    return parent
  }
  let start = 0
  let closedAt = -1
  for (const [at, raw] of bare.split("\n").entries()) {
    const text = raw.trim()
    const end = start + raw.length
    if (text && !ACCESS_LABEL.test(text)) {
      const indent = code.slice(start, end).search(/\S/)
      // A second `}` at one indentation closes a namespace, not the block that the first one closed.
      const continues = CONTINUATION.test(text) && !(text[0] === "}" && indent === closedAt)
      closedAt = /^\}\W*$/.test(text) && bracketBalance(text) < 0 ? indent : -1
      while (open && (open.indent > indent || (open.indent === indent && !continues))) open = closeBlock(open)
      if (!open || !continues) {
        const lacksEnd =
          usesEnd && NEEDS_END.test(text) && !/\bend\b|\bdo:|,$|^def(struct|delegate|exception)/.test(text)
        open = {
          start,
          end,
          line: at + 1,
          endLine: at + 1,
          parent: open,
          indent,
          unclosed: 0,
          inherited: 0,
          lacksEnd,
          openQuote: false,
        }
        blocks.push(open)
      }
      Object.assign(open, { end, endLine: at + 1 })
      open.unclosed += bracketBalance(text)
      open.openQuote ||= /["`]|(?:^|[\s(=,])'\w+ /.test(text)
      if (continues && text.startsWith("end")) open.lacksEnd = false
      if (open.parent && text.startsWith("do:")) open.parent.lacksEnd = false
    }
    start = end + 1
  }
  while (open) open = closeBlock(open)
  return blocks
}

function bracketBalance(text: string): number {
  let balance = 0
  for (const character of text) {
    if (character === "(" || character === "[" || character === "{") balance++
    else if (character === ")" || character === "]" || character === "}") balance--
  }
  return balance
}
