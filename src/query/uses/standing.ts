// Says what a name is, on each line where it stands as a whole word. Asked about `Cart.total`, `cart.total` is `here`,
// `order.total` is `elsewhere`, `// the total` is a `comment`, and `thing.total` is `unexplained` if nothing is known
// of `thing`. A line is never passed over because no rule understood it.

import type { Span } from "../../ir/occurrence"
import { cannotName } from "../../languages/families"
import { languageNamed } from "../../languages/registry"
import { onlyItem } from "../../platform/lists"
import { SymbolFlag, USE_RULE_SHIFT, UseFlag, UseRole, UseStatus } from "../../store/model"
import type { Snapshot } from "../../store/snapshot"
import { type SymbolRow, symbolsNamed } from "../../store/symbols"
import type { StoredUse, UseList } from "../../store/use-list"
import { usesInFile } from "../../store/uses"
import { compilePattern, type Pattern } from "../search/pattern"
import { type Hit, hitsByChunk } from "../search/text-search"
import type { SiteFilter } from "../site-filter"
import { FileLayout } from "./layout"

/** A line that has the name more than once takes the first of these that fits. */
const STANDINGS = ["here", "unexplained", "elsewhere", "external", "string", "comment", "document"] as const
export type Standing = (typeof STANDINGS)[number]

/** What is asked about. */
export interface Subject {
  name: string
  /** None for a library's symbol. */
  declarations: SymbolRow[]
  isMeantBy(use: StoredUse): boolean
  /** The name is a word of a route's path, which code writes in strings. */
  isRoute?: boolean
}

export interface NamingLine extends Hit {
  standing: Standing
}

export function subjectOf(name: string, declarations: SymbolRow[]): Subject {
  const keys = new Set(declarations.map(({ key }) => key))
  return { name, declarations, isMeantBy: ({ key }) => keys.has(key) }
}

/** Production code first, then by place. They are found as they are asked for. */
export function* linesNaming(snapshot: Snapshot, subject: Subject, filter: SiteFilter): Generator<NamingLine> {
  const pattern = compilePattern(subject.name, { word: true })
  const reader = new NameReader(snapshot, subject, pattern)
  for (const hits of hitsByChunk(snapshot, pattern, filter)) {
    for (const hit of hits) yield Object.assign(hit, { standing: reader.standingOf(hit) })
  }
}

class NameReader {
  private file: OpenFile | undefined
  private namesakes: Set<number> | undefined
  private readonly declared: Set<number>

  constructor(
    private readonly snapshot: Snapshot,
    private readonly subject: Subject,
    private readonly word: Pattern,
  ) {
    this.declared = new Set(subject.declarations.map(placeOf))
  }

  standingOf(hit: Hit): Standing {
    if (this.declared.has(placeOf(hit))) return "here"
    if (this.file?.id !== hit.fileId) this.file = new OpenFile(this.snapshot, hit)
    const { file } = this
    if (file.isDocument) return "document"
    const ofRoute = this.subject.isRoute ? this.standingOfPath(file, hit) : undefined
    if (ofRoute) return ofRoute
    const found = this.word.columnsIn(hit.text).map((column) => this.standingAt(file, hit, column))
    return onlyItem(found) ?? STANDINGS.find((standing) => found.includes(standing)) ?? "unexplained"
  }

  /** A request has no name, so it is known by its line. Any other string with such a path may be one too. */
  private standingOfPath(file: OpenFile, { line, text }: Hit): Standing | undefined {
    const uses = file.uses?.between(line, line) ?? []
    if (uses.some(this.subject.isMeantBy)) return "here"
    if (uses.some(({ flags }) => flags >> USE_RULE_SHIFT)) return "elsewhere"
    const isImport = uses.some(({ role }) => role === UseRole.import)
    const isInPath = (column: number): boolean =>
      (text[column - 1] === "/" || PARAMETER_FOLLOWS.test(text.slice(column + this.subject.name.length))) &&
      file.layout.spanAt({ line, column })?.kind === "string"
    return !isImport && this.word.columnsIn(text).some(isInPath) ? "unexplained" : undefined
  }

  private standingAt(file: OpenFile, hit: Hit, column: number): Standing {
    const uses = file.uses?.at(hit.line, column).filter(isWritten) ?? []
    if (uses.some(this.subject.isMeantBy)) return "here"
    if (uses.some(isOfSomethingElse)) return "elsewhere"
    if (uses.length > 0 && uses.every(({ status }) => status === UseStatus.external)) return "external"
    if (uses.length > 0) return this.isOutOfReach(hit, uses) ? "elsewhere" : "unexplained"
    const { line, text } = hit
    const hasSigil = SIGILS.includes(text[column - 1] ?? " ")
    if (file.layout.hasLocalAt({ line, column })) return "elsewhere"
    if (hasSigil && file.layout.hasLocalAt({ line, column: column - 1 })) return "elsewhere"
    const span = file.layout.spanAt({ line, column })
    if (span?.kind === "comment") return "comment"
    if (span) return holdsOnly(span, text, this.subject.name) ? "unexplained" : "string"
    return this.declaresNamesake(hit) || this.isOutOfReach(hit, []) ? "elsewhere" : "unexplained"
  }

  /** Whether a name that was not resolved is still sure not to be the subject. */
  private isOutOfReach({ language, fileId }: Hit, uses: StoredUse[]): boolean {
    const { declarations } = this.subject
    const isHidden = (symbol: SymbolRow): boolean => {
      if (language !== null && cannotName(language, symbol.language)) return true
      const isBare = uses.length > 0 && uses.every(({ flags }) => !(flags & UseFlag.qualified))
      return isBare && symbol.fileId !== fileId && (symbol.flags & SymbolFlag.local) !== 0
    }
    return declarations.length > 0 && declarations.every(isHidden)
  }

  /** Languages that are only outlined have declarations, and no uses to mark them. */
  private declaresNamesake(hit: Hit): boolean {
    this.namesakes ??= new Set(symbolsNamed(this.snapshot, this.subject.name).map(placeOf))
    return this.namesakes.has(placeOf(hit))
  }
}

/** Most lines are explained by their uses, so the layout is unpacked only for the rest. */
class OpenFile {
  readonly id: number
  readonly isDocument: boolean
  readonly uses: UseList | undefined
  private unpacked: FileLayout | undefined

  constructor(
    private readonly snapshot: Snapshot,
    { fileId, language }: Hit,
  ) {
    this.id = fileId
    this.isDocument = language === null || languageNamed(language)?.isProse === true
    this.uses = this.isDocument ? undefined : usesInFile(snapshot, fileId)?.list
  }

  get layout(): FileLayout {
    this.unpacked ??= FileLayout.of(this.snapshot, this.id)
    return this.unpacked
  }
}

/** Only parameters follow a route's last word, so `application/json` is no path to `/application/:id`. */
const PARAMETER_FOLLOWS = /^\/(?![a-z])/i
const SIGILS = "$@%&'#"

/** More than a file within the size limit has lines. */
const LINES_PER_FILE = 2 ** 27

const placeOf = ({ fileId, line }: { fileId: number; line: number }): number => fileId * LINES_PER_FILE + line

function isWritten({ flags }: StoredUse): boolean {
  return !(flags & UseFlag.implicit) || (flags & UseFlag.local) !== 0
}

/** A guess at a namesake leaves room for the subject, so it explains nothing. */
function isOfSomethingElse({ status, flags }: StoredUse): boolean {
  return status === UseStatus.certain || status === UseStatus.local || (flags & UseFlag.local) !== 0
}

/** A string that is just the name may be how reflection or a framework finds it. */
function holdsOnly({ start, end }: Span, text: string, name: string): boolean {
  if (start.line !== end.line) return false
  return text.slice(start.column, end.column).replace(/^\w{0,2}["'`]+|^:|["'`]+$/g, "") === name
}
