const FRONT_MATTER = /^---\r?\n.*?\r?\n---\r?\n/s
const TITLE = /^(# +(?:(?:ADR[- ]?)?\d+ *[.:-] *)?)(.+)$/im
/** The status under its own heading (Nygard's template), or as a field (MADR's). */
const STATUS = [/^(## +Status[ \t]*\r?\n\s*)([^#\s].*)$/im, /^((?:[-*] +)?(?:\*\*)?Status(?:\*\*)?:(?:\*\*)? *)(.+)$/im]

export interface Fields {
  title?: string
  status?: string
  /** The sections that follow the status. */
  content?: string
}

export function fieldsOf(markdown: string): Pick<Fields, "title" | "status"> {
  const status = STATUS.map((pattern) => markdown.match(pattern)?.[2]).find(Boolean)
  return { title: markdown.replace(FRONT_MATTER, "").match(TITLE)?.[2]?.trim(), status: status?.trim() }
}

export function newRecord(number: number, title: string, { status = "Accepted", content = "" }: Fields): string {
  const date = new Date().toISOString().slice(0, 10)
  return withContent(`# ${number}. ${oneLine(title)}\n\nDate: ${date}\n\n## Status\n\n${oneLine(status)}\n`, content)
}

/** Changes the given fields, and keeps the rest as its authors wrote it. */
export function edited(markdown: string, { title, status, content }: Fields): string {
  const titled = title === undefined ? markdown : withTitle(markdown, oneLine(title))
  const filled = content === undefined ? titled : withContent(titled, content)
  return status === undefined ? filled : withStatus(filled, oneLine(status))
}

function withTitle(markdown: string, title: string): string {
  const front = markdown.match(FRONT_MATTER)?.[0] ?? ""
  const rest = markdown.slice(front.length)
  return front + (TITLE.test(rest) ? rest.replace(TITLE, (_, lead) => lead + title) : `# ${title}\n\n${rest}`)
}

function withStatus(markdown: string, status: string): string {
  const pattern = STATUS.find((candidate) => candidate.test(markdown))
  if (pattern) return markdown.replace(pattern, (_, lead) => lead + status)
  return `${markdown.trimEnd()}\n\n## Status\n\n${status}\n`
}

/** Content gets a heading if it has none, which is what sets it apart from the status at the next update. */
function withContent(markdown: string, content: string): string {
  const start = markdown.search(/^## +(?!Status\s*$)/im)
  const body = content.trim()
  const head = (start < 0 ? markdown : markdown.slice(0, start)).trimEnd()
  const record = body === "" ? `${head}\n` : `${head}\n\n${body.startsWith("## ") ? "" : "## Decision\n\n"}${body}\n`
  const { status } = fieldsOf(markdown)
  return status && !fieldsOf(record).status ? withStatus(record, status) : record
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim()
}

export function slugOf(title: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["decision"]
  return [...words.join("-")].slice(0, 50).join("").replace(/-$/, "")
}
