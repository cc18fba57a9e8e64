import { blank } from "./blank"

/** Shorter errors in a file whose brackets all close are local, and hide nothing. */
const LARGE_ERROR = 60
const COMMENT_OR_STRING =
  /\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|'''[\s\S]*?'''|`[^`]*`|"(?:\\[\s\S]|[^"\\\n])*"|(?<![\w&<])'(?:\\.|[^'\\\n])*'|(?:\/\/|(?<=^|\s)(?:#|--\s|%%)).*/gm
/** A line that carries on the block above it, though it is indented no further. */
const CONTINUATION =
  /^(?:[)\]{}]|(?:end|else|elsif|elseif|elif|rescue|ensure|when|where|catch|except|finally|fi|done|esac)\b)/
const NEEDS_END = /^(?:(?:local\s+)?function|def\w*|class|module|struct|if|unless|for|while)\b|\bdo(?:\s*\|.*\|)?$/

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
export function suspectBlocks({
  code,
  errorLines,
  errorLength,
}: {
  code: string
  errorLines: number[]
  errorLength: number
}): Block[] {
  const blocks = blocksOf(code)
  const unbalanced = blocks.reduce((sum, block) => sum + (block.parent ? 0 : block.unclosed), 0) > 0
  const broken = blocks.filter(
    (block) => block.lacksEnd || block.openQuote || (unbalanced && block.unclosed > block.inherited),
  )
  // A namespace whose content is not indented looks like an unclosed line.
  const isLone = (block: Block): number => Number(block.line === block.endLine && code[block.end - 1] === "{")
  broken.sort((one, other) => isLone(one) - isLone(other))
  const [line] = errorLines
  const atError =
    errorLength > LARGE_ERROR ? blocks.findLast((block) => block.line <= line! && block.endLine >= line!) : undefined
  const likeliest = broken.slice(0, 2)
  const suspects = [...likeliest, likeliest[0]?.parent, atError, ...broken.slice(2, 4), atError?.parent]
  return [...new Set(suspects)].filter((block) => block !== undefined)
}

function blocksOf(code: string): Block[] {
  const bare = code.replace(COMMENT_OR_STRING, blank)
  const usesEnd = /^\s*end$/m.test(bare)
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
  for (const [at, raw] of bare.split("\n").entries()) {
    const text = raw.trim()
    const end = start + raw.length
    if (text) {
      const indent = code.slice(start, end).search(/\S/)
      const continues = CONTINUATION.test(text)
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
