import { blank } from "../../syntax/blank"

const GENERIC_SIGNATURE = /^[ \t](?=[ \t]*<[A-Z]\w*(?: extends |,|[ ]=|>\())/gm
const COMMENT_LINE = /^\s*(?:\/\/|\/?\*|$)/

/**
 * Without a semicolon before it, the grammar takes a generic call signature for the type arguments of the line above,
 * and loses what follows. The semicolon goes in the indentation.
 */
export function separateSignatures(source: string): string {
  return source.replace(GENERIC_SIGNATURE, (indent, offset: number) =>
    endsWithType(codeLineBefore(source, offset)) ? ";" : indent,
  )
}

function endsWithType(line: string): boolean {
  return line.includes(": ") && /(?:[\w\]]|[^=]>)$/.test(line.trimEnd())
}

function codeLineBefore(source: string, offset: number): string {
  for (let end = offset - 1; end > 0; ) {
    const start = source.lastIndexOf("\n", end - 1)
    const line = source.slice(start + 1, end)
    if (!COMMENT_LINE.test(line)) return line
    end = start
  }
  return ""
}

const KEYWORD_MEMBER = /\b(?:abstract|accessor|as|extends|in|instanceof|is|satisfies|using)(?=\??[:(<])/gm
const VARIANCE = /\b(?<=(?:^|[<,]|\*\/)[ \t]{0,80})(?:in out|in|out)(?= [A-Z]\w*(?: extends | =|[,>]|$))/gm
const USING_IN_LOOP = /(?<=\bfor (?:await )?\()(?:await )?using(?= \w+ of )/g
const NEWER_MODIFIER =
  /\baccessor(?= +[\w#])|(?<=^export )type(?= \*)|(?<=^import )(?:defer|source)(?= \* as| \w+ from)/gm

/** Hides the valid TypeScript that the grammar rejects. */
export function hideNewSyntax(code: string): string {
  return code
    .replace(KEYWORD_MEMBER, (name) => name.toUpperCase())
    .replace(VARIANCE, blank)
    .replace(USING_IN_LOOP, (keywords) => "const".padEnd(keywords.length))
    .replace(NEWER_MODIFIER, blank)
}
