import { declared, type Expr, goesThroughSuper } from "../ir/expr"
import { type Binding, type Decl, type Declared, type Facts, Flag, type Import, type SymbolKind } from "../ir/facts"
import {
  comparePositions,
  type Occurrence,
  OccurrenceFlag,
  type OccurrenceRole,
  type Position,
  type Span,
} from "../ir/occurrence"
import type { Extent } from "../ir/terms"
import type { Wiring } from "../ir/wiring"
import { Lines } from "../platform/lines"
import type { SyntaxNode } from "../syntax/node"
import { isInterpolated } from "../syntax/strings"
import { docComment, signatureOf } from "../syntax/summary"
import type { Notes } from "./notes"

export interface DeclareOptions extends Partial<Decl> {
  /** The node that carries its doc comment and first line, where that wraps the declaration. */
  outer?: SyntaxNode
  /** Where its signature ends; by default at its `body` field. */
  body?: SyntaxNode
  signature?: string
  doc?: string
  /** It has no name of its own, so the node that stands for one declares nothing. */
  isUnnamed?: boolean
}

/** What is written in place of a name may be a whole expression. */
const MAX_NAME = 200

/** Collects a file's facts. It knows positions, and nothing of scopes but the declaration that is being walked. */
export class FactsBuilder {
  readonly decls: Declared[] = []
  readonly bindings: Binding[] = []
  readonly occurrences: Occurrence[] = []
  readonly imports: Import[] = []
  readonly spaces: string[] = []
  readonly lines: Lines
  /** The index of the declaration that is being walked, or -1. */
  scope = -1
  wiring: Wiring | undefined
  private readonly localPositions: Position[] = []
  private readonly spans: Span[] = []

  constructor(
    readonly path: string,
    readonly source: string,
    /** Only in a file that a framework will read. */
    readonly notes?: Notes,
  ) {
    this.lines = new Lines(source)
  }

  /** Declares `node` under the text of `name`, inside the current declaration. */
  declare(node: SyntaxNode, name: SyntaxNode, kind: SymbolKind, options: DeclareOptions = {}): Declared {
    const outer = options.outer ?? node
    const comment = docComment(outer, this.source)
    const decl: Declared = {
      name: options.name ?? name.text,
      kind,
      parent: options.parent ?? this.scope,
      flags: (options.flags ?? 0) | ((this.decls[this.scope]?.flags ?? 0) & Flag.test),
      type: options.type,
      params: options.params,
      required: options.required,
      labels: options.labels,
      typeParams: options.typeParams,
      bases: options.bases,
      space: options.space,
      opens: options.opens,
      owner: options.owner,
      container: options.container,
      text: options.text,
      index: this.decls.length,
      line: name.line,
      startLine: Math.min(outer.line, name.line),
      endLine: Math.max(outer.endLine, name.line),
      start: comment?.start ?? outer.start,
      end: outer.end,
      signature: options.signature ?? signatureOf(this.source, node, name, options.body ?? node.field("body")),
      doc: options.doc ?? comment?.text,
    }
    this.decls.push(decl)
    if (!options.isUnnamed && (name !== node || node.children.length === 0))
      this.occur(name, "declare", declared(decl.index))
    return decl
  }

  /** Declares something that the language itself does not, such as a route. Its name is on the line of `at`. */
  declareOver({ start, end, line, endLine }: Extent, at: Extent, decl: Decl): Declared {
    const signature =
      this.source
        .slice(start, Math.min(end, start + MAX_NAME))
        .split("\n", 1)[0]
        ?.toWellFormed() ?? ""
    const index = this.decls.length
    const declared = { ...decl, index, line: at.line, startLine: line, endLine, start, end, signature, doc: undefined }
    this.decls.push(declared)
    return declared
  }

  /** Records that the name at `at` means `target`. */
  occur(at: Extent, role: OccurrenceRole, target: Expr, flags = 0): Occurrence {
    const { line, start, end } = at
    const occurrence: Occurrence = {
      line,
      column: Math.max(0, start - this.lines.startOf(line)),
      name: end - start > MAX_NAME || at.endLine > line ? "" : this.source.slice(start, end),
      role,
      flags: goesThroughSuper(target) ? flags | OccurrenceFlag.super : flags,
      source: this.scope,
      target,
      literals: undefined,
    }
    this.occurrences.push(occurrence)
    this.notes?.occurrences.set(at, occurrence)
    return occurrence
  }

  /** Records that the name at `at` is a local's. */
  markLocal(at: SyntaxNode): void {
    this.localPositions.push(this.lines.positionOf(at.start, at.line))
  }

  /** Records that the file imports `target`, which is usually a `module`. */
  import(at: SyntaxNode, target: Expr): Expr {
    this.imports.push({ line: at.line, source: this.scope, target })
    return target
  }

  /** Records the text between two offsets as a comment or a string. */
  markSpan(kind: Span["kind"], start: number, end: number): void {
    if (end > start) this.spans.push({ kind, start: this.lines.positionOf(start), end: this.lines.positionOf(end) })
  }

  /** Records a string, less the code that is interpolated in it. */
  markString(node: SyntaxNode): void {
    let { start } = node
    for (const part of node.children) {
      if (!isInterpolated(part)) continue
      this.markSpan("string", start, part.start)
      start = part.end
    }
    this.markSpan("string", start, node.end)
  }

  finish(language: string): Facts {
    const { decls, bindings, imports, spaces, wiring } = this
    const spans = this.spans.sort((one, other) => comparePositions(one.start, other.start))
    return {
      language,
      decls,
      bindings,
      spaces,
      wiring,
      imports,
      occurrences: this.occurrences.sort(comparePositions),
      lines: decls.map(({ line }) => line),
      layout: { locals: this.localPositions.sort(comparePositions), spans },
    }
  }
}

/** Makes a declaration's text reach to the end of `last`. */
export function extendOver(decl: Declared, last: SyntaxNode): void {
  decl.end = Math.max(decl.end, last.end)
  decl.endLine = Math.max(decl.endLine, last.endLine)
}
