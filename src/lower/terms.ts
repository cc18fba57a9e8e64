// Makes the IR's terms from the walk's notes. Each part of a term is worked out when it is asked for.
import { type Expr, UNKNOWN } from "../ir/expr"
import { has } from "../ir/facts"
import { type Occurrence, OccurrenceFlag } from "../ir/occurrence"
import type { Assignment, Extent, Invocation, Loop, ParameterTerm, Term, Terms, Values } from "../ir/terms"
import type { Text } from "../ir/wiring"
import { SyntaxNode } from "../syntax/node"
import {
  addends,
  callAround,
  isFunction,
  isName,
  isSymbol,
  itemsOf,
  loopParts,
  memberParts,
  pairParts,
  pairsOf,
  unwrap,
} from "../syntax/shapes"
import { computedText } from "./computed-texts"
import type { NotedCall, Notes, Origin } from "./notes"

/** How many names are followed to what they were given. */
const MAX_FOLLOWED = 8
/** A longer text is no path, and strings that are joined to themselves would double at each step. */
const MAX_TEXT_PARTS = 32
/** Each row makes a route of each call in the loop. */
const MAX_ROWS = 256
const EACH = /^(forEach|each)$/

export class NotedTerms implements Terms {
  readonly parameters: ParameterTerm[]
  private readonly terms = new Map<SyntaxNode, Term>()
  private readonly invocations = new Map<NotedCall, Invocation>()
  private readonly rows = new Map<Term, Term[] | undefined>()
  private callNames: string[] | undefined
  private callsByNode: Map<SyntaxNode, NotedCall> | undefined
  private knownAssignments: Assignment[] | undefined
  private knownVariables: Map<string, SyntaxNode | undefined> | undefined

  constructor(readonly notes: Notes) {
    this.parameters = notes.parameters
  }

  calls(names?: RegExp): Invocation[] {
    const { calls } = this.notes
    this.callNames ??= [...new Set(calls.map(({ occurrence }) => occurrence.name))]
    const fitting = new Set(this.callNames.filter((name) => names?.test(name) ?? true))
    if (fitting.size === 0) return []
    return calls.filter(({ occurrence }) => fitting.has(occurrence.name)).map((noted) => this.invocationOf(noted))
  }

  get assignments(): Assignment[] {
    this.knownAssignments ??= this.notes.assignments.map((noted) => ({
      name: noted.into instanceof SyntaxNode ? this.termAt(noted.into).name : noted.into.name,
      into: this.notes.targetOf(noted),
      value: this.termAt(noted.value),
    }))
    return this.knownAssignments
  }

  /** What each variable of the file's top level is given, or undefined if that happens more than once. */
  private get variables(): Map<string, SyntaxNode | undefined> {
    if (this.knownVariables) return this.knownVariables
    this.knownVariables = new Map()
    for (const { into, value } of this.notes.assignments) {
      const occurrence = into instanceof SyntaxNode && isName(into) ? this.notes.occurrences.get(into) : undefined
      if (occurrence?.source === -1)
        this.knownVariables.set(occurrence.name, occurrence.role === "declare" ? value : undefined)
    }
    return this.knownVariables
  }

  /** The items of a list that a loop goes over, which each call in that loop asks for. */
  rowsOf(list: Term): Term[] | undefined {
    const rows = this.rows.getOrInsertComputed(list, () => list.items)
    return rows && rows.length <= MAX_ROWS ? rows : undefined
  }

  private invocationOf(noted: NotedCall): Invocation {
    return this.invocations.get(noted) ?? this.invocations.getOrInsert(noted, new NotedInvocation(this, noted))
  }

  termAt(written: SyntaxNode): Term {
    const node = unwrap(written)
    return this.terms.get(node) ?? this.terms.getOrInsert(node, new NotedTerm(this, node))
  }

  callAt(node: SyntaxNode | undefined): Invocation | undefined {
    this.callsByNode ??= new Map(this.notes.calls.map((noted) => [callAround(noted.at), noted]))
    const noted = node && this.callsByNode.get(node)
    return noted && this.invocationOf(noted)
  }

  /** What a name was last given, or else the node itself. */
  originOf(start: SyntaxNode): Origin {
    let node = start
    for (let followed = 0; followed < MAX_FOLLOWED && isName(node); followed++) {
      const isVariable = this.notes.occurrences.get(node)?.target.k === "name"
      const origin = isVariable ? this.variables.get(node.text) : this.notes.origins.get(node)
      if (!(origin instanceof SyntaxNode)) return origin ?? node
      node = unwrap(origin)
    }
    return node
  }
}

class Written implements Extent {
  readonly start: number
  readonly end: number
  readonly line: number
  readonly endLine: number

  constructor(
    protected readonly file: NotedTerms,
    protected readonly node: SyntaxNode,
  ) {
    this.start = node.start
    this.end = node.end
    this.line = node.line
    this.endLine = node.endLine
  }
}

class NotedTerm extends Written implements Term {
  private known: { text: Text | undefined } | undefined

  private get nameNode(): SyntaxNode | undefined {
    return isName(this.node) ? this.node : memberParts(this.node)?.name
  }

  private get origin(): SyntaxNode {
    const origin = this.file.originOf(this.node)
    return origin instanceof SyntaxNode ? origin : this.node
  }

  get name(): string {
    return this.nameNode?.text ?? ""
  }

  get occurrence(): Occurrence | undefined {
    const { nameNode } = this
    return nameNode && this.file.notes.occurrences.get(nameNode)
  }

  get value(): Expr {
    return this.occurrence?.target ?? this.file.notes.values.get(this.node) ?? UNKNOWN
  }

  get holder(): Term | undefined {
    const holder = memberParts(this.node)?.holder
    return holder && this.file.termAt(holder)
  }

  get text(): Text | undefined {
    if (this.known) return this.known.text
    this.known = { text: undefined } // what a text that is made of itself comes to
    const text = computedText(this.origin, this.call, (part) => this.file.termAt(part))
    const isText = text && text.length <= MAX_TEXT_PARTS && !this.items
    this.known = { text: isText ? text : undefined }
    return this.known.text
  }

  get string(): string | undefined {
    const { text } = this
    return text?.every((part) => typeof part === "string") ? text.join("") : undefined
  }

  get isSymbol(): boolean {
    return isSymbol(this.node)
  }

  get isNothing(): boolean {
    return /^(none|nil|null)$/.test(this.node.type)
  }

  get truth(): boolean | undefined {
    const { type } = this.node
    return type === "true" || type === "false" ? type === "true" : undefined
  }

  get items(): Term[] | undefined {
    const { origin, file } = this
    const parts = addends(origin)
    if (!parts) return itemsOf(origin)?.map((item) => file.termAt(item))
    const lists = parts.map((part) => (isName(part) ? undefined : file.termAt(part).items))
    return lists.some(Boolean) ? parts.flatMap((part, at) => lists[at] ?? file.termAt(part)) : undefined
  }

  get entries(): Map<string, Term> | undefined {
    const pairs = pairsOf(this.origin)
    return pairs && new Map(pairs.map(([key, value]) => [keyOf(this.file, key), this.file.termAt(value)]))
  }

  get call(): Invocation | undefined {
    return this.file.callAt(this.origin)
  }

  get function(): Extent | undefined {
    return isFunction(this.node) || this.node.type === "method_definition" ? this.node : undefined
  }

  get parameter(): ParameterTerm | undefined {
    const origin = this.file.originOf(this.node)
    return origin instanceof SyntaxNode ? undefined : origin
  }

  get mentions(): Occurrence[] {
    const { occurrences } = this.file.notes
    const nodes = [this.origin]
    for (const node of nodes) for (const child of node.children) nodes.push(child)
    return nodes.flatMap((node) => occurrences.get(node) ?? [])
  }

  given(values: Values): Term {
    const { file, node } = this
    if (isName(node)) return values.get(node.text) ?? this
    if (!this.text || this.string !== undefined) return this
    const filled = new NotedTerm(file, node)
    filled.known = { text: computedText(node, this.call, (part) => file.termAt(part).given(values)) }
    return filled
  }
}

class NotedInvocation extends Written implements Invocation {
  readonly name: string
  readonly at: SyntaxNode
  readonly occurrence: Occurrence
  readonly callee: Expr
  readonly result: Expr

  constructor(
    file: NotedTerms,
    private readonly noted: NotedCall,
    private readonly values?: Values,
  ) {
    super(file, callAround(noted.at))
    this.at = noted.at
    this.name = noted.occurrence.name
    this.occurrence = noted.occurrence
    this.callee = noted.callee
    this.result = noted.result
  }

  get receiver(): Term | undefined {
    const name = this.at.parent?.type === "generic_name" ? this.at.parent : this.at
    const first = name.parent?.children[0]
    const isQualified = has(this.occurrence, OccurrenceFlag.qualified) && first && first !== name
    return isQualified ? this.file.termAt(first) : undefined
  }

  get args(): Term[] {
    const args: Term[] = []
    for (const { value, label } of this.noted.args)
      if (value && !label && !pairParts(value)) args.push(this.argumentAt(value))
    return args
  }

  get options(): Map<string, Term> {
    const options = new Map<string, Term>()
    for (const argument of this.noted.args) {
      const [key, value] = (argument.value && pairParts(argument.value)) ?? [argument.label, argument.value]
      if (key && value) options.set(keyOf(this.file, key), this.argumentAt(value))
    }
    return options
  }

  get mentions(): Occurrence[] {
    return this.file.termAt(this.node).mentions
  }

  get block(): Term | undefined {
    const block = this.node.field("block")
    return block && this.file.termAt(block)
  }

  get next(): Invocation | undefined {
    const { parent } = this.node
    const next = this.file.callAt(parent) ?? this.file.callAt(parent?.parent)
    return next?.receiver?.call === this ? next : undefined
  }

  get around(): Invocation | undefined {
    let isInFunction = false
    for (let node = this.node.parent; node; node = node.parent) {
      const call = isInFunction ? this.file.callAt(node) : undefined
      if (call) return call
      isInFunction ||= isFunction(node)
    }
    return undefined
  }

  get loop(): Loop | undefined {
    let node = this.node.parent
    while (node && !isFunction(node) && !loopParts(node)) node = node.parent
    const parts = node && loopParts(node)
    const around = parts ? undefined : this.around
    const each = around && EACH.test(around.name) ? around : undefined
    const list = parts ? this.file.termAt(parts.list) : each?.receiver
    const rows = list && this.file.rowsOf(list)
    const pattern = parts?.pattern ?? node?.field("parameter") ?? node?.field("parameters")?.children[0]
    return rows && pattern && { variables: pattern.text.match(/[\w$]+/g) ?? [], rows }
  }

  given(values: Values): Invocation {
    return values.size > 0 ? new NotedInvocation(this.file, this.noted, values) : this
  }

  private argumentAt(node: SyntaxNode): Term {
    const term = this.file.termAt(node)
    return this.values ? term.given(this.values) : term
  }
}

const keyOf = (file: NotedTerms, key: SyntaxNode): string =>
  isName(key) ? key.text : (file.termAt(key).string ?? key.text)
